"""The class as a whole: the spread of its marks, its pass rates, and its mistakes."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.classroom.judging import Result
from judge.classroom.marks import Mark
from judge.classroom.students import Student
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
    key: str
    """Of one of its judgements."""
    shares_counterexample: bool

    def failure(self, judgement_of: Callable[[str], Judgement]) -> Failure | None:
        """An input on which every one of these students was seen to fail."""
        judgement = judgement_of(self.key)
        smallest = judgement.counterexample if self.shares_counterexample else None
        return smallest or judgement.failure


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
    return [(group.name, passes[group.name], len(results)) for group in groups]


def mistakes(marks: Sequence[Mark], problems: Sequence[Problem]) -> list[Mistake]:
    """The students who fail on the same cases in the same way, the most common way first."""
    found = []
    for problem in problems:
        alike: dict[str, list[tuple[Student, Result]]] = defaultdict(list)
        for student, result in _judged(marks, problem):
            if result.verdict is not Verdict.AC:
                alike[result.behaviour].append((student, result))
        for members in alike.values():
            students, first = tuple(student for student, _ in members), members[0][1]
            shared = len({result.counterexample for _, result in members}) == 1
            found.append(
                Mistake(problem, first.verdict, students, first.failed_groups, first.key, shared)
            )
    return sorted(found, key=lambda mistake: -len(mistake.students))


def _judged(marks: Sequence[Mark], problem: Problem) -> list[tuple[Student, Result]]:
    return [
        (mark.student, part.result)
        for mark in marks
        for part in mark.parts
        if part.exercise.problem is problem and part.result and part.result.score is not None
    ]
