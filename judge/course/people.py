"""A course's accounts: made from a roster, and kept in step with a newer one."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from judge.classroom.intake.names import words
from judge.classroom.intake.roster import Member, Roster
from judge.course.course import Course
from judge.course.members import members_of
from judge.course.records import ASSISTANT, ROLES, STUDENT, TEACHER, CourseAccount, LogEntry
from judge.course.standings import Standings
from judge.files.table import csv_bytes, heading_key
from judge.model.errors import InputError
from judge.service.accounts.names import NAME_LENGTH, checked_name, checked_username
from judge.service.accounts.passwords import hashed, new_password
from judge.service.accounts.slips import MAX_ACCOUNTS, Slip
from judge.service.refusals import NotAllowed, NotSaved

_ROLES = {
    **dict.fromkeys(("teacher", "instructor", "lecturer", "professor"), TEACHER),
    **dict.fromkeys(
        ("assistant", "ta", "teachingassistant", "tutor", "marker", "grader"), ASSISTANT
    ),
}
Issued = tuple[CourseAccount, Slip]


@dataclass
class RosterChanges:
    added: list[Issued] = field(default_factory=list)
    dropped: list[CourseAccount] = field(default_factory=list)
    returned: list[CourseAccount] = field(default_factory=list)
    updated: list[CourseAccount] = field(default_factory=list)

    @property
    def accounts(self) -> list[CourseAccount]:
        return [*(each for each, _ in self.added), *self.dropped, *self.returned, *self.updated]


def changes_for(roster: Roster, accounts: Sequence[CourseAccount]) -> RosterChanges:
    """It hashes a password for each newcomer, so call it off a server's event loop."""
    if len(roster.members) > MAX_ACCOUNTS:
        raise InputError(f"{roster.table.name}: more than {MAX_ACCOUNTS:,} people; remove some")
    changes, rows = RosterChanges(), members_of(roster, accounts)
    for account in accounts:
        if row := rows.get(account.username):
            new = replace(
                _as_listed(account, row), dropped=account.dropped and account.role != STUDENT
            )
            if new != account:
                (changes.updated if new.dropped == account.dropped else changes.returned).append(
                    new
                )
        elif account.rostered and account.has_role(STUDENT):
            changes.dropped.append(replace(account, dropped=True))
    known, column = {row.row.line for row in rows.values()}, roster.table.column("role")
    newcomers = [row for row in roster.members if row.row.line not in known]
    usernames = _usernames(newcomers, {account.username.lower() for account in accounts})
    for row in newcomers:
        role = "" if column is None else heading_key(row.row.cells[column])
        account, slip = issue(usernames[row.row.line], "", _ROLES.get(role, STUDENT))
        account = _as_listed(account, row)
        changes.added.append((account, replace(slip, name=account.name)))
    return changes


def _as_listed(account: CourseAccount, row: Member) -> CourseAccount:
    name = account.name if account.name and not row.has_name else row.name
    return replace(
        account,
        name=checked_name(name[:NAME_LENGTH] if words(name) else account.username, account.role),
        student_id=row.id,
        # A list from elsewhere may lack what the next one is matched by.
        numbers=row.numbers or account.numbers,
        logins=tuple(dict.fromkeys(row.logins + account.logins)),
        rostered=True,
    )


def _usernames(rows: Sequence[Member], taken: set[str]) -> dict[int, str]:
    """By line. Those whom the roster gives a username come first, so that each gets their own."""
    found = {}
    for row in sorted(rows, key=lambda row: all("@" in login for login in row.logins)):
        logins = sorted(row.logins, key=lambda login: "@" in login)
        wanted = [*(login.partition("@")[0] for login in logins), row.id, ".".join(words(row.name))]
        stems = (
            re.sub(r"[^A-Za-z0-9_.-]", "", each)[:36].strip(".").lstrip("-.") for each in wanted
        )
        found[row.row.line] = name = free_username(next(filter(None, stems), STUDENT), taken)
        taken.add(name.lower())
    return found


def free_username(stem: str, taken: Collection[str]) -> str:
    names = (f"{stem[:31]}{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name.lower() not in taken)


def issue(username: str, name: str, role: str) -> Issued:
    password = new_password()
    return CourseAccount(username, name, role, hashed(password)), Slip(
        username, password, role, name
    )


def adopt_roster(
    standings: Standings, roster: Roster, content: bytes, changes: RosterChanges, *, is_sure: bool
) -> None:
    course = standings.course
    if not is_sure and 2 * len(changes.dropped) > len(course.students) > 1:
        raise NotAllowed(
            f"{roster.table.name} would drop {len(changes.dropped)} of {len(course.students)} "
            "students, so nothing was changed; if that is meant, tick the box and send it again"
        )
    _require_clear(course, changes.accounts, roster)
    before = _arranged_marks(standings)
    course.store.save_roster(Path(roster.table.name).name, content, changes.accounts)
    course.roster = roster
    course.accounts.follow(changes.accounts)
    course.count_class()
    log = [
        LogEntry(course.now(), *whose, "a newer roster", "changed", before[whose], mark)
        for whose, mark in _arranged_marks(standings).items()
        if before.get(whose, mark) != mark
    ]
    with suppress(NotSaved):
        course.store.save(log)


def _arranged_marks(standings: Standings) -> dict[tuple[str, str], float | None]:
    """By assignment and student. What an assignment arranges for a group goes by the roster."""
    return {
        (id, each.username): each.mark.score
        for id, served in standings.course.assignments.items()
        if served.assignment.arrangements
        for each in standings.of_class(served)
    }


def add_person(course: Course, name: str, username: str, role: str) -> Slip:
    if role not in ROLES:
        raise InputError(f"the role must be {' or '.join(ROLES)}")
    if len(course.accounts) >= MAX_ACCOUNTS:
        raise InputError(f"a course may have up to {MAX_ACCOUNTS:,} accounts")
    username = checked_username(username.strip())
    if username.lower() in course.accounts:
        raise InputError(f"the username {username!r} is taken; choose another")
    account, slip = issue(username, checked_name(name, role), role)
    _save(course, account)
    return slip


def set_dropped(course: Course, by: CourseAccount, account: CourseAccount, dropped: bool) -> None:
    if account.username == by.username:
        raise NotAllowed("you cannot drop yourself")
    _save(course, replace(account, dropped=dropped))


def _save(course: Course, account: CourseAccount) -> None:
    _require_clear(course, [account], course.roster)
    course.accounts.save([account])
    course.count_class()


def _require_clear(course: Course, changed: Sequence[CourseAccount], roster: Roster | None) -> None:
    """That no assignment file then names someone who could be either of two."""
    accounts = {each.username: each for each in (*course.accounts.values(), *changed)}
    for served in course.assignments.values():
        course.arrange(served, accounts.values(), roster)


def mail_merge(issued: Iterable[Issued]) -> bytes:
    rows = [[a.email, a.name, a.username, slip.password, a.role] for a, slip in issued]
    return csv_bytes([["Email", "Name", "Username", "Password", "Role"], *rows])
