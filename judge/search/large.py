"""Looking among large inputs for one that a suspect fails: by being wrong, or by being slow."""

import time
from collections.abc import Collection, Iterator

from judge.engine.checking import CaseRun
from judge.engine.retries import attempt
from judge.engine.workbench import Workbench
from judge.languages.program import Program
from judge.model.case import Case
from judge.model.judgement import Verdict
from judge.problem.problem import Problem
from judge.search.growth import Stopwatch
from judge.search.ladder import Ladder
from judge.search.space import Space
from judge.values.rng import Rng
from judge.values.sampling.varying import at_ends, varied

_SECONDS_AT_MOST = 40.0
_VARIANTS = 24
_ROUNDS = 5
_TRIED_WHOLE = 3
_SIZES = (*(3, 30, 300, 30, 300, 300, 3000) * 4, None) * 15
"""The cheap ones most often, but none so late that time may be up."""


def large_failure(
    bench: Workbench, problem: Problem, program: Program, should_be: Collection[Verdict]
) -> tuple[Case, CaseRun] | None:
    """In the last group, which is as a rule the one with the widest constraints."""
    whole = Space.of(bench, problem)
    searches = [_wrong] * any(each is not Verdict.TLE for each in should_be)
    for search in searches + [_slowest] * (Verdict.TLE in should_be):
        deadline = time.monotonic() + _SECONDS_AT_MOST
        for space in whole.open_parts or [whole]:
            if not (space.drawer and space.answerable):
                continue
            ladder = Ladder(space, space.problem.groups[-1].name, is_strong=True)
            for input in filter(None, search(ladder, program, deadline)):
                case = space.answered(input, ladder.group)
                if (result := attempt(space.jury, program, case)).verdict is not Verdict.AC:
                    return case, result
                if time.monotonic() > deadline:
                    break
    return None


def _slowest(ladder: Ladder, program: Program, deadline: float) -> Iterator[bytes | None]:
    """Styles compete at a small size, and the slowest are varied and compete again."""
    watch, rng = Stopwatch(ladder, program), Rng(0)
    field, tried = [styles for _, styles in ladder.plan], []
    for _ in range(_ROUNDS):
        best = watch.slowest(field, deadline)[:_TRIED_WHOLE]
        yield from (ladder.input(styles, None) for styles in best if styles not in tried)
        tried += best
        field = [best[0], *(varied(rng, rng.choice(best)) for _ in range(_VARIANTS))]


def _wrong(ladder: Ladder, program: Program, deadline: float) -> Iterator[bytes | None]:
    """The plan's styles with their values at their ends, or varied."""
    rng = Rng(0)
    for size in _SIZES:
        change = rng.choice((at_ends, varied))
        yield ladder.input(change(rng, rng.choice(ladder.plan)[1]), size, rng.int(0, 1 << 30))
