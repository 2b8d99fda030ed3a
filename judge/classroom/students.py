"""Joins the hand-ins to the roster. Nobody is dropped, and nobody is joined on a guess."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from judge.classroom.handins import HandIn
from judge.classroom.names import resemble, spellings, squashed
from judge.classroom.roster import Member, Roster
from judge.classroom.sites import Site
from judge.classroom.terms import Arrangement
from judge.model.errors import InputError, did_you_mean

# These sites put a number of their own in a file's name, which is no student number.
_OWN_NUMBERS = (Site.CANVAS, Site.MOODLE, Site.BRIGHTSPACE)


@dataclass(frozen=True)
class Student:
    id: str
    """Unique in the class."""
    name: str
    hand_in: HandIn | None = None
    member: Member | None = None
    doubt: str | None = None
    """Why it is not known whose this work is, or which work is this student's."""


def enrol(hand_ins: Sequence[HandIn], roster: Roster | None) -> list[Student]:
    students = _joined(hand_ins, roster) if roster else [Student(h.id, h.name, h) for h in hand_ins]
    taken, seen = {student.id for student in students}, set()
    unique = []
    for student in students:
        own_id, count = student.id, 1
        while own_id in seen or (count > 1 and own_id in taken):
            count += 1
            own_id = f"{student.id} ({count})"
        seen.add(own_id)
        unique.append(replace(student, id=own_id))
    return sorted(unique, key=lambda student: (squashed(student.name), student.id))


def arrangements_for(
    students: Sequence[Student], written: Mapping[str, Arrangement]
) -> tuple[dict[str, Arrangement], list[str]]:
    """The arrangements by student id, and a warning for each that is for nobody in the class."""
    own = {student.id.casefold(): {student.id} for student in students}
    by_id, by_name = defaultdict(set), defaultdict(set)
    for student in students:
        member, hand_in = student.member, student.hand_in
        ids = [
            *(member.numbers + member.logins if member else ()),
            *([hand_in.id] if hand_in else ()),
        ]
        for key in ids:
            by_id[key.casefold()].add(student.id)
        for key in spellings(student.name):
            by_name[key].add(student.id)
    found: dict[str, Arrangement] = {}
    warnings = []
    for who, arrangement in written.items():
        meant = own.get(who.casefold()) or by_id[who.casefold()] or by_name[squashed(who)]
        if not meant:
            hint = did_you_mean(who, (key for s in students for key in (s.id, s.name)))
            warnings.append(f"{arrangement.place}: nobody in the class is {who!r}{hint}")
        elif len(meant) > 1:
            ids_meant = " or ".join(sorted(meant))
            raise InputError(f"{arrangement.place}: {who!r} could be {ids_meant}; write the id")
        elif (earlier := found.setdefault(min(meant), arrangement)) is not arrangement:
            raise InputError(
                f"{arrangement.place}: {who!r} already has an entry at {earlier.place}; merge them"
            )
    return found, warnings


def _joined(hand_ins: Sequence[HandIn], roster: Roster) -> list[Student]:
    members = roster.members
    owners: dict[int, int] = {}
    claims: dict[int, set[int]] = {}
    for matches in (_by_id(roster), _by_name(roster)):
        free = set(range(len(members))) - set(owners.values())
        found = {i: matches(h) & free for i, h in enumerate(hand_ins) if i not in owners}
        for index, own in found.items():
            # A name can narrow down the rows that an id pointed to, and cannot overrule them.
            if earlier := claims.get(index, set()) & free:
                found[index] = (own & earlier) or earlier
        wanted = Counter(member for own in found.values() for member in own)
        for index, own in found.items():
            if len(own) == 1 and wanted[min(own)] == 1:
                owners[index] = min(own)
            claims[index] = own

    hand_in_of = {member: hand_ins[index] for index, member in owners.items()}
    rivals: dict[int, list[str]] = defaultdict(list)
    students = []
    for index, hand_in in enumerate(hand_ins):
        if index in owners:
            continue
        open_claims = sorted(claims[index] - hand_in_of.keys())
        for member in open_claims:
            rivals[member].append(hand_in.id)
        lines = " or ".join(str(members[member].row.line) for member in open_claims)
        doubt = (
            f"may be the student on line {lines} of the roster" if lines else "not on the roster"
        )
        students.append(Student(hand_in.id, hand_in.name, hand_in, doubt=doubt))
    for index, person in enumerate(members):
        work = hand_in_of.get(index)
        own_id = person.id or (work.id if work else person.name)
        student = Student(own_id, person.name, work, person)
        if index in rivals:
            whose = " or ".join(rivals[index])
            student = replace(student, doubt=f"the hand-in {whose} may be theirs, or a namesake's")
        students.append(student)
    return sorted(students, key=lambda student: student.member is None)


def _by_id(roster: Roster) -> Callable[[HandIn], set[int]]:
    own, exact, loose = defaultdict(set), defaultdict(set), defaultdict(set)
    for index, member in enumerate(roster.members):
        own[member.id.casefold()].add(index)
        for key in map(str.casefold, member.numbers + member.logins):
            exact[key].add(index)
            # A spreadsheet drops leading zeros, and a login is often the start of an address.
            loose[key.partition("@")[0].lstrip("0")].add(index)

    def matches(hand_in: HandIn) -> set[int]:
        key = hand_in.id.casefold()
        if _shares_ids(hand_in, roster):
            return own[key] or (loose[key.lstrip("0")] if key.isdigit() else set())
        parts = hand_in.folder.casefold().split("-")
        endings = ["-".join(parts[start:]) for start in range(1, len(parts))]
        longer = [ending for ending in endings if len(ending) > len(key)]
        found = next((exact[each] for each in (*longer, key) if exact[each]), None)
        found = found or loose[key.lstrip("0")]
        if hand_in.site not in _OWN_NUMBERS:
            return found
        if hand_in.site is Site.BRIGHTSPACE:  # Some schools put a login or a number in the name.
            fields = hand_in.name.casefold().split()
            found = found.union(*(exact[field] for field in fields if len(fields) > 2))
        people = {index: roster.members[index] for index in found}
        return {i for i, m in people.items() if m.name == m.id or resemble(m.name, hand_in.name)}

    return matches


def _by_name(roster: Roster) -> Callable[[HandIn], set[int]]:
    named = defaultdict(set)
    for index, member in enumerate(roster.members):
        for spelling in spellings(member.name):
            named[spelling].add(index)

    def matches(hand_in: HandIn) -> set[int]:
        # If the site's own list lacks this id, the same name on it is someone else's.
        return set() if _shares_ids(hand_in, roster) else named[squashed(hand_in.name)]

    return matches


def _shares_ids(hand_in: HandIn, roster: Roster) -> bool:
    return hand_in.site is roster.site and roster.site not in (None, Site.BRIGHTSPACE)
