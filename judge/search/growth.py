"""How a slow solution's time grows with its input, beside the reference's."""

import math
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from msgspec.structs import replace

from judge.engine.workbench import Workbench
from judge.languages.program import Program
from judge.languages.running.streams import StreamProgram
from judge.model.case import Case, blob_size
from judge.model.judgement import Growth
from judge.problem.problem import Problem
from judge.search.ladder import Ladder
from judge.search.space import Space
from judge.values.sampling.style import Styles

Point = tuple[int, float]
"""A size, and the seconds of CPU that it takes beyond those of the smallest input."""

_SMALLEST = 4
_NOISE = 0.002
_REFERENCE_NOISE = 0.0003
_ENOUGH = 0.12
"""Seconds. A run this long is far above the noise, and the next might take eight times that."""
_LONGEST_RUN = 2.5
_SECONDS_AT_MOST = 20.0
_POINTS = 4
_SLOW_START, _STEEP = 0.015, 1.7
_MOST_SCATTER = 1.6
"""Between the time that is farthest above the line and the one that is farthest below."""
_LEAST_SHARE = 0.1
"""Of the time limit. It is low, since a larger input also misses the caches more."""


class Stopwatch:
    def __init__(self, ladder: Ladder, program: Program) -> None:
        self.ladder, self._program = ladder, program
        self.base = 0.0
        smallest = (ladder.input(styles, _SMALLEST) for _, styles in ladder.plan)
        first = next(filter(None, smallest), None)
        self.base = (first and self.seconds(first, runs=3)) or 0.0

    def seconds(self, input: bytes, runs: int = 1) -> float | None:
        """The least of several runs. None if it does not come to an end."""
        least = math.inf
        for _ in range(runs):
            with self.ladder.space.jury.machine.shared():
                outcome = self._program.run(input)
            if outcome.verdict:
                self._program.restart()
                return None
            least = min(least, outcome.cpu)
        return least - self.base

    def slowest(self, choices: Sequence[Styles], deadline: float) -> list[Styles]:
        """The choices, slowest first, at the least size that tells them apart."""
        ranked, size, before = list(choices), 64, None
        while time.monotonic() < deadline:
            inputs = [self.ladder.input(styles, size) for styles in ranked]
            if (length := sum(len(each or b"") for each in inputs)) == before:
                break
            times = [each and self.seconds(each) for each in inputs]
            scores = [
                math.inf if t is None and i else t or 0.0
                for t, i in zip(times, inputs, strict=True)
            ]
            ranked = [ranked[i] for i in sorted(range(len(ranked)), key=lambda i: -scores[i])]
            if max(scores) > 5 * _NOISE + self.base / 2:
                break
            size, before = size * (30 if self.ladder.is_of_numbers else 4), length
        return ranked

    def climb(self, styles: Styles, deadline: float, noise: float) -> Iterator[Point]:
        """At each doubling of the size, for as long as the input grows and the runs stay short."""
        size, before, noise = 2 * _SMALLEST, b"", noise + self.base / 6
        while time.monotonic() < deadline:
            input = self.ladder.input(styles, size)
            is_numeric = self.ladder.is_of_numbers
            if (
                input
                and before
                and (input == before if is_numeric else len(input) < 1.7 * len(before) > 2000)
            ):
                return
            if input:
                if (taken := self.seconds(input)) is None:
                    return
                if taken > noise:
                    taken = min(taken, self.seconds(input, 2 if taken < _ENOUGH else 1) or taken)
                if taken > noise:
                    yield size, taken
                before = input
            if size > 1 << 70:
                return
            size *= 2


def growth_of(bench: Workbench, problem: Problem, program: Program, case: Case) -> Growth | None:
    """None unless the times lie near a straight line, on logarithmic axes."""
    space = Space.of(bench, problem).around(case.input)
    has_group = any(group.name == case.group for group in space.problem.groups)
    if not (space.drawer and has_group and problem.references and problem.kind.traits.has_answers):
        return None
    ladder, limits = Ladder(space, case.group), program.limits
    deadline = time.monotonic() + _SECONDS_AT_MOST
    program.limits = replace(limits, time=min(limits.time, _LONGEST_RUN))
    try:
        watch, choices = Stopwatch(ladder, program), ladder.like(case.name)
        styles = watch.slowest(choices, deadline)[0] if choices[1:] else choices[0]
        points = []
        for point in watch.climb(styles, deadline, _NOISE):
            points.append(point)
            if point[1] > _ENOUGH + 2 * watch.base and len(points) >= _POINTS:
                break
    finally:
        program.limits = limits
    points = points[-_POINTS:]
    if len(points) < _POINTS - 1 or (exponent := _exponent(points)) < 0.5:
        return None
    # While a runtime warms up it gets quicker, which makes a steep cost look like a gentle one.
    if watch.base > _SLOW_START and exponent < _STEEP:
        return None
    factors = [seconds / size**exponent for size, seconds in points]
    if max(factors) > _MOST_SCATTER * min(factors):
        return None
    if not _accounts_for(ladder, styles, points, case, limits.time):
        return None
    known = bench.derived(problem, _reference_points)
    if (key := (case.group, repr(styles))) not in known:
        with closing(bench.program(problem, problem.references[0])) as reference:
            climb = Stopwatch(ladder, reference).climb(styles, math.inf, _REFERENCE_NOISE)
            known[key] = list(_until_enough(climb))[-_POINTS:]
    theirs = known[key]
    # A whole program reads all its input. It seems to do less only while it touches new memory.
    least = 0.0 if ladder.is_of_numbers or not isinstance(program, StreamProgram) else 1.0
    return Growth(
        round(exponent, 1),
        round(max(least, _exponent(theirs)), 1) if theirs[1:] else 0.0,
        _in_milliseconds(points),
        _in_milliseconds(theirs),
    )


def _accounts_for(
    ladder: Ladder, styles: Styles, points: Sequence[Point], case: Case, limit: float
) -> bool:
    """Whether the trend would come near the limit on that case, and so is the cause."""
    if ladder.is_of_numbers:
        return True
    (few, soon), (many, late) = (
        (len(ladder.input(styles, size) or b" "), seconds)
        for size, seconds in (points[0], points[-1])
    )
    if many <= few:
        return True
    further = math.log(max(1, blob_size(case.input)) / many) / math.log(many / few)
    return math.log(late) + further * math.log(late / soon) >= math.log(limit * _LEAST_SHARE)


def _reference_points(bench: Workbench, problem: Problem) -> dict[object, list[Point]]:
    return {}


def _until_enough(points: Iterator[Point]) -> Iterator[Point]:
    for count, point in enumerate(points, 1):
        yield point
        if count >= _POINTS and point[1] > 5 * _NOISE:
            return


def _exponent(points: Sequence[Point]) -> float:
    sizes, times = ([math.log(value) for value in axis] for axis in zip(*points, strict=True))
    return statistics.linear_regression(sizes, times).slope


def _in_milliseconds(points: Sequence[Point]) -> tuple[tuple[int, float], ...]:
    return tuple((size, round(1000 * seconds, 2)) for size, seconds in points)
