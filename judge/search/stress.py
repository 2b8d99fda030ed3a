"""Looking for a failure beyond the test set, small cases first."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import count, takewhile
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from judge.engine.checking import failure_of
from judge.engine.pool.local import Pool
from judge.engine.retries import attempt
from judge.engine.testset.generation import seed_for
from judge.engine.testset.planning import random_input
from judge.engine.workbench import Workbench
from judge.model.case import Case
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Failure, Verdict
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.search.shrink import shrink
from judge.search.space import Space
from judge.values.rng import Rng
from judge.values.signature import Args

_FIRST_CAPS = (2, 3, 4, 5, 6, 8)
_LATER_CAPS = (4, 6, 5, 12, 8, 7, 25, 5, 10, None)
"""None lets sizes go as high as the problem does."""


def round_of_cases(space: Space, seed: int, number: int) -> Iterator[Case]:
    """One round's cases. They depend on the seed and the round's number, and on nothing else."""
    if space.parts:
        for part in space.open_parts:
            yield from round_of_cases(part, seed, number)
        return
    rng = Rng(seed_for("stress", seed, number))
    later = _LATER_CAPS[(number - len(_FIRST_CAPS)) % len(_LATER_CAPS)]
    cap = _FIRST_CAPS[number] if number < len(_FIRST_CAPS) else later
    is_costly = space.problem.kind.traits.process_per_case
    draws = 6 if cap is None else 40 if cap > 10 or is_costly else 160
    candidates: list[tuple[str, Args]] = []
    for _ in range(draws):
        by_generator = space.calls and (space.drawer is None or rng.chance(0.6))
        made = space.from_generator(rng, cap) if by_generator else []
        candidates += made or space.from_constraints(rng, cap)
    valid = list(space.valid(candidates))
    if space.sampler and valid:
        near = [space.neighbour(rng, *rng.choice(valid)[:2]) for _ in range(2 * draws)]
        valid += space.valid(near)
    groups = {input: group for group, _, input in valid}
    for input in sorted(groups, key=len):
        yield space.answered(input, groups[input])


class StressResult(Struct, frozen=True):
    tried: int
    case: Case | None = None
    failure: Failure | None = None


class _Round(Struct, frozen=True):
    problem: Problem
    source: Source
    seed: int
    number: int
    deadline: float

    def run(self, bench: Workbench) -> StressResult:
        if time.monotonic() > self.deadline:
            return StressResult(0)
        space, tried = Space.of(bench, self.problem), 0
        with closing(bench.program(self.problem, self.source, shares=True)) as program:
            for tried, case in enumerate(round_of_cases(space, self.seed, self.number), 1):
                if self.problem.isolate_cases:
                    program.restart()
                result = attempt(space.jury, program, case)
                if result.verdict in (Verdict.WA, Verdict.RTE):
                    smaller = shrink(
                        bench, self.problem, self.source.language, program, case, result
                    )
                    case, result = smaller or (case, result)
                if result.verdict is not Verdict.AC:
                    return StressResult(tried, case, failure_of(self.problem, case, result))
                if time.monotonic() > self.deadline:
                    break
        return StressResult(tried)

    def crashed(self, reason: str) -> NoReturn:
        raise JudgeError(reason)


def stress(
    pool: Pool,
    problem: Problem,
    source: Source,
    seed: int,
    seconds: float,
    progress: Callable[[int], None] = lambda tried: None,
) -> StressResult:
    """The first failure in the seed's order of cases, however many workers look."""
    space = Space.of(pool.bench, problem)
    if not space.answerable or not (space.calls or space.drawer):
        lacks = "a generator" if space.answerable else "'reference: solution.py'"
        raise InputError(f"{problem.path}: new cases cannot be made; add {lacks}")
    if space.parts and not space.open_parts:
        raise InputError(f"{problem.path}: new cases cannot be made; give a function 'constraints'")
    for part in space.open_parts or [space]:
        if not part.calls:
            # This says why, if the constraints or the validator leave nothing to try.
            random_input(part.jury, replace(part.problem.groups[-1], constraints={}), seed)
    deadline = time.monotonic() + seconds
    numbers = takewhile(lambda _: time.monotonic() < deadline, count())
    tried = 0
    rounds = (_Round(problem, source, seed, number, deadline) for number in numbers)
    for finding in pool.map(rounds, ahead=2):
        progress(tried := tried + finding.tried)
        if finding.failure:
            return replace(finding, tried=tried)
    return StressResult(tried)
