"""Where a class stands on an assignment, for its staff."""

from collections import Counter
from collections.abc import Callable

from judge.course.assignments import ServedAssignment
from judge.course.publishing import outdated
from judge.course.standings import Standing, Standings

VIEWS: dict[str, tuple[str, Callable[[Standing], bool]]] = {
    "all": ("Students", lambda each: True),
    "absent": ("Not started", lambda each: not each.hand_ins),
    "stuck": ("Stuck", lambda each: each.is_stuck),
    "late": ("Late", lambda each: bool(each.mark.late)),
    "unmarked": ("To mark", lambda each: each.mark.awaits_rubric or each.was_remade),
    "doubtful": ("Need a look", lambda each: each.needs_a_look),
}


def counts(standings: list[Standing]) -> dict[str, int]:
    return {name: sum(map(test, standings)) for name, (_, test) in VIEWS.items()}


def cautions(standings: Standings, served: ServedAssignment) -> list[str]:
    """What the staff should know before they trust its marks."""
    course, keys = standings.course, {entry.id for entry in served.entries}
    found = list(course.arranged[served.id][1])
    if old := len(outdated(course, served)):
        found.append(f"older tests judged {old} of the attempts, which need a rejudge")
    if waiting := sum(each.is_waiting for each in standings.of_class(served)):
        found.append(f"the work of {waiting} of the students is not judged yet, and is left blank")
    if course.roster and course.roster.site and not served.assignment.roster:
        found += [
            f"{each.name} is not on the roster, so the gradebook file lacks their mark"
            for each in course.students
            if not each.rostered and course.attempts_of(served, each.username)
        ]
    attempts = (each for own in course.attempts[served.id].values() for each in own)
    for key, count in Counter(a.problem for a in attempts if a.problem not in keys).items():
        name = key.rpartition("/")[2]
        found.append(
            f"{name} is no longer one of its problems, so {count} of the attempts do not count"
        )
    names = {criterion.name for criterion in served.assignment.rubric}
    items = (each for each in course.items.values() if each.assignment == served.id)
    for name in sorted(
        {i.criterion for i in items if i.criterion and i.points and not i.deleted} - names
    ):
        found.append(f"the rubric no longer has {name}, so the points of its items do not count")
    return found
