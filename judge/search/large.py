"""Looking among large inputs for one that a suspect fails: by overflow, or by being slow."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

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
from judge.values.sampling.style import Styles, random_styles

_SECONDS_AT_MOST = 40.0
_VARIANTS = 16
_ROUNDS = 3
_TRIED_WHOLE = 3
_EXTREMES = ("high", "low", "near-high", "near-low", "extremes")
_SIZES = (*[3] * 50, *[30] * 40, *[1000] * 30, *[None] * 15)


def large_failure(
    bench: Workbench, problem: Problem, program: Program, is_slow: bool
) -> tuple[Case, CaseRun] | None:
    """In the last group, which is as a rule the one with the widest constraints."""
    whole, deadline = Space.of(bench, problem), time.monotonic() + _SECONDS_AT_MOST
    for space in whole.open_parts or [whole]:
        if not (space.drawer and space.answerable):
            continue
        ladder = Ladder(space, space.problem.groups[-1].name, is_strong=True)
        inputs = _slowest(ladder, program, deadline) if is_slow else _overflowing(ladder)
        for input in filter(None, inputs):
            case = space.answered(input, ladder.group)
            if (result := attempt(space.jury, program, case)).verdict is not Verdict.AC:
                return case, result
            if time.monotonic() > deadline:
                break
    return None


def _slowest(ladder: Ladder, program: Program, deadline: float) -> Iterator[bytes | None]:
    """Styles compete at a small size, and the slowest are varied and compete again."""
    watch, rng = Stopwatch(ladder, program), Rng(0)
    field = [styles for _, styles in ladder.plan]
    for _ in range(_ROUNDS):
        best = watch.slowest(field, deadline)[:_TRIED_WHOLE]
        yield from (ladder.input(styles, None) for styles in best)
        field = [best[0], *(_varied(rng, rng.choice(best)) for _ in range(_VARIANTS))]


def _varied(rng: Rng, styles: Styles) -> Styles:
    """With one trait of one value's style changed, or of all of them."""
    name = rng.choice(list(styles))
    trait = rng.choice(("values", "values", "order", "pick", "form"))
    change = {trait: getattr(random_styles(rng, [name], None)[name], trait)}
    names = list(styles) if rng.chance(0.3) else [name]
    return styles | {each: replace(styles[each], **change) for each in names}


def _overflowing(ladder: Ladder) -> Iterator[bytes | None]:
    """Each value at one of its ends, whatever the others are at. Small sizes come first."""
    rng = Rng(0)
    for size in _SIZES:
        base = rng.choice(ladder.plan)[1]
        ends = {name: rng.choice(_EXTREMES) for name in base}
        styles = {name: replace(base[name], values=end, pick=end) for name, end in ends.items()}
        yield ladder.input(styles, size, rng.int(0, 1 << 30))
