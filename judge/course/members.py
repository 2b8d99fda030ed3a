"""Which account each row of a roster is. Nobody is given another's on a guess."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from judge.classroom.intake.names import agree, words
from judge.classroom.intake.roster import Member, Roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.students import Student
from judge.course.records import CourseAccount
from judge.files.table import Row


def members_of(roster: Roster, accounts: Iterable[CourseAccount]) -> dict[str, Member]:
    """By username. A login decides; then a number, if the names agree; then a name alone."""
    free, left = {each.username: each for each in accounts}, list(roster.members)
    found: dict[str, Member] = {}
    # Moodle numbers the participants of each assignment anew.
    numbers_last = roster.site is not CourseSite.MOODLE

    def join(
        keys_of: Callable[[CourseAccount | Member], Iterable[str]],
        may_be: Callable[[CourseAccount, Member], bool],
    ) -> None:
        index = defaultdict(set)
        for account in free.values():
            for key in keys_of(account):
                index[key].add(account.username)
        claims = [
            {name for key in keys_of(row) for name in index[key] if may_be(free[name], row)}
            for row in left
        ]
        wanted = Counter(name for names in claims for name in names)
        rows, left[:] = list(left), []
        for row, names in zip(rows, claims, strict=True):
            if len(names) == 1 and wanted[name := min(names)] == 1:
                found[name] = row
                del free[name]
            else:
                left.append(row)

    def has_no_other_id(account: CourseAccount, row: Member) -> bool:
        has_numbers = numbers_last and account.numbers and row.numbers
        return not (has_numbers or (account.email and any("@" in each for each in row.logins)))

    join(_logins, lambda account, row: True)
    join(_numbers, _may_share_a_name)
    join(lambda each: [" ".join(sorted(words(each.name)))], has_no_other_id)
    return found


def _logins(person: CourseAccount | Member) -> Iterator[str]:
    yield from map(str.casefold, person.logins)
    if isinstance(person, CourseAccount) and not person.rostered:
        yield person.username.casefold()


def _numbers(person: CourseAccount | Member) -> Iterator[str]:
    """A spreadsheet drops leading zeros."""
    return (number.casefold().lstrip("0") for number in person.numbers)


def _may_share_a_name(account: CourseAccount, row: Member) -> bool:
    is_nameless = not row.has_name or account.name == account.student_id
    return is_nameless or agree(account.name, row.name)


def student_of(account: CourseAccount) -> Student:
    return Student(account.student_id or account.username, account.name)


def with_all_ids(account: CourseAccount, row: Member | None) -> Student:
    """For finding whom an assignment file means."""
    student = student_of(account)
    logins, groups = (*account.logins, account.username), row.groups if row else frozenset()
    member = Member(student.id, student.name, account.numbers, logins, "", Row(0, ()), groups)
    return replace(student, member=member)
