"""A student's own page. It is made from their mark alone, so it can show nobody else's work."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.marking.marks import Mark, Part
from judge.classroom.output.grades_csv import explanation
from judge.model.judgement import CaseResult, Failure, GroupResult, Judgement, Verdict
from judge.model.source import Source
from judge.problem.problem import Group
from judge.reports.pages import render
from judge.reports.visibility import failing_lines


@dataclass(frozen=True)
class _Row:
    group: Group
    result: GroupResult
    points: float
    out_of: float
    """These two are in the assignment's points, not the problem's."""
    stopped_at: int | None
    failed: list[CaseResult]
    passed: list[CaseResult]
    """These two have the cases that may be shown."""


@dataclass(frozen=True)
class PartFeedback:
    part: Part
    points: float
    judgement: Judgement
    rows: list[_Row]
    failure: Failure | None
    files: list[tuple[str, str, set[int]]]
    """Each file's name, text and failing lines."""


def feedback_page(
    assignment: Assignment, mark: Mark, judgement_of: Callable[[str], Judgement]
) -> bytes:
    sections, before = [], 0.0
    for part in mark.parts:
        if part.solution.source and part.result and part.points is not None:
            shown = assignment.shown_to_student(
                judgement_of(part.result.key), part.exercise.problem
            )
            sections.append(part_feedback(part, part.solution.source, shown, before))
            before += part.points
    # Doubts about whose work it is name other students, so only those about files are shown.
    remarks = [part.solution.doubt for part in mark.parts if part.solution.doubt in mark.doubts]
    return render(
        "feedback.html",
        assignment=assignment,
        mark=mark,
        steps=steps_of(mark, before if sections else None),
        remarks=dict.fromkeys([*remarks, *mark.notes]),
        sections=sections,
    )


def steps_of(mark: Mark, earned: float | None) -> list[str]:
    """How the mark comes about, if it is not simply what the tests gave."""
    steps = explanation(mark)
    if mark.awaits_rubric:
        steps.insert(0, "the rubric is still to be marked")
    elif mark.awards and mark.arrangement.mark is None and mark.rubric_points is not None:
        steps.insert(0, f"{mark.rubric_points:g} from the rubric")
    if steps and earned is not None and not mark.doubts:
        steps.insert(0, f"{round(earned, 2):g} from the tests")
    return steps


def part_feedback(part: Part, source: Source, shown: Judgement, before: float = 0) -> PartFeedback:
    lines = failing_lines(shown)
    files = [
        (name, text, lines.get(name, set()))
        for name, text in {source.file_name: source.content, **dict(source.companions)}.items()
    ]
    [points] = _rounded([part.points or 0], before)
    failure = shown.counterexample or shown.failure
    return PartFeedback(part, points, shown, _rows(part, shown, before), failure, files)


def _rows(part: Part, shown: Judgement, before: float) -> list[_Row]:
    scale = part.exercise.points / (shown.max_score or 1)
    # With the passed groups first, each of them is rounded as its maximum is.
    ordered = sorted(shown.groups, key=lambda group: group.verdict is not Verdict.AC)
    points = _rounded((group.score * scale for group in ordered), before)
    most = _rounded((group.max_score * scale for group in ordered), before)
    if part.exercise.problem.suite:
        # Tests of equal worth should look it, even if they then do not add up exactly.
        points = [round(group.score * scale, 2) for group in ordered]
        most = [round(group.max_score * scale, 2) for group in ordered]
    rows = {}
    for result, earned, out_of in zip(ordered, points, most, strict=True):
        cases = [case for case in shown.cases if case.group == result.name]
        failed = [case for case in cases if case.verdict is not Verdict.AC]
        passed = [case for case in cases if case.verdict is Verdict.AC]
        stopped_at = len(cases) if 0 < len(cases) < result.total else None
        group = part.exercise.problem.group(result.name)
        rows[result.name] = _Row(group, result, earned, out_of, stopped_at, failed, passed)
    return [rows[result.name] for result in shown.groups]


def _rounded(values: Iterable[float], total: float) -> Sequence[float]:
    """To two places, such that they add up to what their sum rounds to."""
    rounded = []
    for value in values:
        rounded.append(round(round(total + value, 2) - round(total, 2), 2))
        total += value
    return rounded
