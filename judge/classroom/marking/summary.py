"""The class as a whole: the spread of its marks, its pass rates, and its mistakes."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.intake.students import Student
from judge.classroom.marking.judging import Result, compile_error_kind
from judge.classroom.marking.marks import Mark
from judge.model.judgement import Failure, Judgement, Verdict
from judge.problem.problem import Problem

_BINS = 10


@dataclass(frozen=True)
class Spread:
    median: float | None
    mean: float | None
    full: int
    bins: list[tuple[str, int]]
    """Tenths of the maximum, and then the maximum itself."""

    @property
    def tallest(self) -> int:
        return max(1, *(count for _, count in self.bins))


@dataclass(frozen=True)
class Mistake:
    problem: Problem
    verdict: Verdict
    students: tuple[Student, ...]
    groups: tuple[str, ...]
    message: str
    failure: Failure | None
    """An input on which every one of these students was seen to fail."""
    line: str = ""
    """Of a compile error, in the first student's source."""
    saw_this: int = 0
    saw_another: int = 0
    """How many of their feedback pages show that input, and how many show a different one."""


def spread(marks: Sequence[Mark], max_score: float) -> Spread:
    scores = [mark.score for mark in marks if mark.score is not None]
    counts = Counter(min(_BINS, int(round(score * _BINS / max_score, 6))) for score in scores)
    labels = [
        f"{max_score * tenth / _BINS:.4g}{'+' * (tenth < _BINS)}" for tenth in range(_BINS + 1)
    ]
    return Spread(
        statistics.median(scores) if scores else None,
        round(statistics.fmean(scores), 1) if scores else None,
        counts[_BINS],
        [(label, counts[tenth]) for tenth, label in enumerate(labels)],
    )


def pass_rates(marks: Sequence[Mark], problem: Problem) -> list[tuple[str, int, int]]:
    """For each group, how many passed it, of those whose work on this problem was judged."""
    results = [result for _, result in _judged(marks, problem)]
    passes = Counter(name for result in results for name in result.passed_groups)
    groups = (group for group in problem.groups if group.points or group.cases or group.calls)
    return [(_title(problem, group.name), passes[group.name], len(results)) for group in groups]


def _title(problem: Problem, group: str) -> str:
    """The teacher knows a hidden test by its own name."""
    return problem.group(group).cases[0].name if problem.suite else group


def mistakes(
    marks: Sequence[Mark], assignment: Assignment, judgement_of: Callable[[str], Judgement]
) -> list[Mistake]:
    """The students who fail on the same cases in the same way, the most common way first."""
    return [mistake_of(assignment, *each, judgement_of) for each in by_mistake(marks, assignment)]


def by_mistake(
    marks: Sequence[Mark], assignment: Assignment
) -> list[tuple[Problem, list[tuple[Student, Result]]]]:
    found = []
    for exercise in assignment.exercises:
        alike: dict[str, list[tuple[Student, Result]]] = defaultdict(list)
        for student, result in _judged(marks, exercise.problem):
            if result.verdict is not Verdict.AC:
                alike[result.behaviour].append((student, result))
        found += [(exercise.problem, makers) for makers in alike.values()]
    return sorted(found, key=lambda each: -len(each[1]))


def mistake_of(
    assignment: Assignment,
    problem: Problem,
    members: Sequence[tuple[Student, Result]],
    judgement_of: Callable[[str], Judgement],
) -> Mistake:
    students, results = zip(*members, strict=True)
    first = judgement_of(results[0].key)
    common = (
        problem,
        first.verdict,
        students,
        tuple(_title(problem, g) for g in results[0].failed_groups),
    )
    is_shared = len({result.counterexample for result in results}) == 1
    if (failure := (first.counterexample if is_shared else None) or first.failure) is None:
        line = first.frames[-1].text if first.frames else ""
        return Mistake(*common, compile_error_kind(first), None, line)
    pages = (assignment.shown_to_student(judgement_of(each.key), problem) for each in results)
    shown = (page.counterexample or page.failure for page in pages)
    same = [each.args == failure.args for each in shown if each]
    return Mistake(*common, failure.message, failure, "", same.count(True), same.count(False))


def _judged(marks: Sequence[Mark], problem: Problem) -> list[tuple[Student, Result]]:
    return [
        (mark.student, part.result)
        for mark in marks
        for part in mark.parts
        if part.exercise.problem is problem and part.result and part.result.score is not None
    ]
