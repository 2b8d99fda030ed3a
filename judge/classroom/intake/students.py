"""A student of the class, and what the teacher has arranged for each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.classroom.assignment.arrangement import Arrangement
from judge.classroom.intake.handins import HandIn
from judge.classroom.intake.names import spellings, squashed
from judge.classroom.intake.roster import Member
from judge.model.errors import InputError, did_you_mean


@dataclass(frozen=True)
class Student:
    id: str
    """Unique in the class."""
    name: str
    hand_in: HandIn | None = None
    member: Member | None = None
    doubt: str | None = None
    """Why it is not known whose this work is, or which work is this student's."""
    team: str = ""
    """The group whose hand-in it is."""


def arrangements_for(
    students: Sequence[Student], written: Mapping[str, Arrangement]
) -> tuple[dict[str, Arrangement], list[str]]:
    """The arrangements by student id, and a warning for each that is for nobody in the class.

    A group's holds for each member, but for what their own entry says.
    """
    by_exact_id = {student.id.casefold(): {student.id} for student in students}
    by_id, by_name, by_team = defaultdict(set), defaultdict(set), defaultdict(set)
    listed: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for student in students:
        member, hand_in = student.member, student.hand_in
        ids = [
            *(member.numbers + member.logins if member else ()),
            *([hand_in.id] if hand_in and not student.team else ()),
        ]
        for key in ids:
            by_id[key.casefold()].add(student.id)
        for key in spellings(student.name):
            by_name[key].add(student.id)
        if student.team:
            by_team[squashed(student.team)].add(student.id)
        for title, name in member.groups if member else ():
            listed[squashed(name)][title].add(student.id)
    # A group that handed in nothing is known from the roster, if only one column has it.
    for key, columns in listed.items():
        if key not in by_team and len(columns) == 1:
            [by_team[key]] = columns.values()
    found: dict[str, Arrangement] = {}
    shared: dict[str, Arrangement] = {}
    warnings = []
    for who, arrangement in written.items():
        meant = by_exact_id.get(who.casefold()) or by_id[who.casefold()] or by_name[squashed(who)]
        if not meant and (team := by_team[squashed(who)]):
            shared |= dict.fromkeys(team, arrangement)
        elif not meant:
            hint = did_you_mean(who, (key for s in students for key in (s.id, s.name)))
            warnings.append(f"{arrangement.place}: nobody in the class is {who!r}{hint}")
        elif len(meant) > 1:
            ids_meant = " or ".join(sorted(meant))
            raise InputError(f"{arrangement.place}: {who!r} could be {ids_meant}; write the id")
        elif (earlier := found.setdefault(min(meant), arrangement)) is not arrangement:
            raise InputError(
                f"{arrangement.place}: {who!r} already has an entry at {earlier.place}; merge them"
            )
    merged = {who: found[who].over(shared[who]) for who in found.keys() & shared.keys()}
    return shared | found | merged, warnings
