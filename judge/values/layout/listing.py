"""Telling a repeat that lists the items of one test from one whose rounds are large tests."""

import math
from collections.abc import Sequence
from contextlib import suppress

from judge.values.bounds import Expression, Range, Unknowable, evaluate, names_in
from judge.values.layout.layout import Layer, Layout, LayoutStep, every_step, innermost
from judge.values.sampling.domain import rules_for

_LARGEST_ITEM = 200
"""In values or characters. A round that can be no larger is no large case by itself."""


def is_list(layout: Layout, layers: Sequence[Layer], repeat: LayoutStep, has_total: bool) -> bool:
    """Whether the input is large only when the rounds are many."""
    if _has_bulk_beside(layout, repeat):
        return True
    within = list(every_step((repeat,)))
    own = {name for step in within for name in step.names}

    def room(*sizes: Range | None) -> float:
        # A size that comes from outside, such as a grid's width, is the same in every round.
        drawn = (size for size in sizes if size and (own & size.names or not size.names))
        return math.prod(_most(size.high, layers) for size in drawn)

    variables = ((layers[0][name], layout.variables[name]) for name in own)
    largest = max((room(*v.dimensions, innermost(r, v).length) for r, v in variables), default=1)
    return not has_total and largest * room(*(step.times for step in within[1:])) <= _LARGEST_ITEM


def _has_bulk_beside(layout: Layout, repeat: LayoutStep) -> bool:
    """As queries have the array that they are about."""
    bodies = [layout.steps, *(body for step in every_step(layout.steps) for body in step.options)]
    beside = [step for body in bodies if repeat in body for step in body if step != repeat]
    variables = (layout.variables[name] for step in beside for name in step.names)
    return any(step.options for step in beside) or any(each.dimensions for each in variables)


def _most(size: Expression, layers: Sequence[Layer], depth: int = 0) -> float:
    """With each value that it names at its own upper end."""
    known = {}
    for name in names_in(size) if depth < 4 else ():
        highs = (rule.range.high for rule in rules_for(name, layers) if rule.range)
        known[name] = min((_most(high, layers, depth + 1) for high in highs), default=math.inf)
    with suppress(Unknowable):
        if (most := evaluate(size, known)) is not None:
            return most
    return math.inf
