"""What a teacher should know about a grading as a whole, before its marks go anywhere."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.intake.roster import Roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.works import Intake
from judge.classroom.marking.marks import Mark, lacks_a_time
from judge.classroom.output.gradebook import Gradebook
from judge.classroom.output.suite_warnings import suite_warnings

_FEWEST_TO_SUSPECT = 3
_ANONYMOUS = (
    "Canvas's anonymous marking is on, so the download does not say whose each file is, and no "
    "marks can be imported; turn it off and download again, or give each student's id from the "
    "file names in a column Anonymous ID of the roster"
)
_BEST_ROSTERS = {
    CourseSite.MOODLE: "its grading worksheet",
    CourseSite.CANVAS: "its export, or for group work its list of groups,",
    CourseSite.BLACKBOARD: "its export",
    CourseSite.BRIGHTSPACE: "its export",
}


def warnings_for(
    assignment: Assignment,
    intake: Intake,
    roster: Roster | None,
    marks: Sequence[Mark],
    book: Gradebook | None,
    unsafe: bool,
) -> list[str]:
    warnings = [*intake.warnings, *_joining(intake, roster, marks, book), *_results(marks)]
    for exercise in assignment.exercises:
        about = f"{exercise.problem.id}: " * (len(assignment.exercises) > 1)
        warnings += [about + said for said in suite_warnings(exercise.problem, intake, marks)]
    has_penalty = assignment.deadline and assignment.deadline.late
    if has_penalty and (untimed := list(filter(lacks_a_time, marks))):
        warnings.append(f"no time of handing in is known, so no late penalty: {_names(untimed)}")
    if unsafe:
        warnings.append("judged with --unsafe, in no sandbox")
    return warnings


def _joining(
    intake: Intake, roster: Roster | None, marks: Sequence[Mark], book: Gradebook | None
) -> Iterator[str]:
    unjoined = [mark for mark in marks if mark.student.hand_in and not mark.student.member]
    if any(mark.student.hand_in and mark.student.hand_in.is_anonymous for mark in unjoined):
        yield _ANONYMOUS
        return
    if roster and unjoined:
        yield f"graded, but not joined to a row of the roster: {_names(unjoined)}"
    listed = {name for member in (roster.members if roster else ()) for _, name in member.groups}
    if alone := [mark for mark in marks if mark.student.team and mark.student.team not in listed]:
        yield (
            "this looks like group work, and Canvas names only one member of each group: "
            f"{_names(alone)}; for the others to get the mark, give its list of groups as "
            "--roster, or add a column Group to the roster"
        )
    if book is None and intake.site and (best := _BEST_ROSTERS.get(intake.site)):
        yield f"for a file that {intake.site} imports, give {best} as --roster"


def _results(marks: Sequence[Mark]) -> Iterator[str]:
    if free := [mark for mark in marks if any(part.fails_for_free for part in mark.parts)]:
        yield f"full marks, though a case that carries no points fails: {_names(free)}"
    tricks: dict[str, list[Mark]] = {}
    for mark in marks:
        for trick in {each for part in mark.parts if part.result for each in part.result.tricks}:
            tricks.setdefault(trick, []).append(mark)
    for trick, theirs in sorted(tricks.items()):
        names = ", ".join(mark.student.name for mark in theirs)
        yield f"a known trick, or an honest slip, that earned nothing ({trick}): {names}"
    # One fault in the problem, the hand-out or the machine is likelier than the same in everyone.
    for parts in zip(*(mark.parts for mark in marks), strict=True):
        results = {part.result.key: part.result for part in parts if part.result}
        if len(results) >= _FEWEST_TO_SUSPECT and all(r.score == 0 for r in results.values()):
            [(verdict, _)] = Counter(result.verdict for result in results.values()).most_common(1)
            problem = parts[0].exercise.problem
            yield (
                f"nobody has a point on {problem.id}, most often with {verdict}; "
                "before you use these marks, check it with 'judge verify'"
            )


def _names(marks: Sequence[Mark]) -> str:
    more = f" and {len(marks) - 5} more" if len(marks) > 5 else ""
    return ", ".join(mark.student.name for mark in marks[:5]) + more
