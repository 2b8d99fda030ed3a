"""What a problem's and a group's constraints, taken together, allow for one value."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from judge.values.bounds import Expression, Range, Unknowable, evaluate
from judge.values.constraints import Constraint
from judge.values.types.base import Type
from judge.values.types.calls import Param
from judge.values.types.keyed import Keyed
from judge.values.types.scalars import Number, Scalar, Scale
from judge.values.types.sequences import Sequence

Rules = tuple[Constraint, ...]

# Where a constraint is silent we stay modest: the reference may not be ready for more.
_DEFAULT_LENGTHS = (1, 100)
_DEFAULT_REACH = 1000


class Impossible(Exception):
    """Nothing fits here, given the arguments that have been drawn so far."""


def rules_for(name: str, layers: Iterable[Mapping[str, Constraint]]) -> Rules:
    return tuple(layer[name] for layer in layers if name in layer)


def inner_rules(rules: Rules, index: int | None = None) -> Rules:
    """Those that bear on each item, or on the one at `index`. A string's items are characters."""
    inner = [rule.each for rule in rules if rule.each]
    inner += [Constraint(chars=rule.chars) for rule in rules if rule.chars]
    if index is not None:
        inner += [rule.items[index] for rule in rules if rule.items and index < len(rule.items)]
    return tuple(inner)


def in_dependency_order(params: Iterable[Param], rules: Mapping[str, Rules]) -> list[str]:
    """Each parameter after those that its bounds name; sets, maps and lists before the rest."""
    waiting = sorted(
        params, key=lambda p: (not isinstance(p.type, Keyed), not isinstance(p.type, Sequence))
    )
    needs = {p.name: {n for rule in rules[p.name] for n in rule.names} - {p.name} for p in waiting}
    needs = {name: wanted & needs.keys() for name, wanted in needs.items()}
    order: list[str] = []
    while needs:
        order.append(next((n for n in needs if needs[n] <= set(order)), next(iter(needs))))
        del needs[order[-1]]
    return order


def length_ends(rules: Rules, args: Mapping[str, Any]) -> tuple[int, int]:
    low, high = _ends([rule.length for rule in rules if rule.length], args)
    if fixed := [len(rule.items) for rule in rules if rule.items is not None]:
        return fixed[0], fixed[0]
    if low is None:
        low = _DEFAULT_LENGTHS[0] if high is None else min(_DEFAULT_LENGTHS[0], high)
    low, high = max(0, low), low + _DEFAULT_LENGTHS[1] - 1 if high is None else high
    if math.ceil(low) > math.floor(high):
        raise Impossible(f"no length lies in {low}..{high}")
    return math.ceil(low), math.floor(high)


def number_ends(type: Number, rules: Rules, args: Mapping[str, Any]) -> tuple[Any, Any]:
    low, high = _ends([rule.range for rule in rules if rule.range], args)
    low = min(0 if high is None else high, 0) - _DEFAULT_REACH if low is None else low
    high = max(low, 0) + _DEFAULT_REACH if high is None else high
    low, high = max(low, type.least), min(high, type.most)
    first, last = type.within(low, high)
    if first > last:
        raise Impossible(f"no value lies in {low}..{high}")
    return first, last


def without_gaps(low: int, high: int, rules: Rules, args: Mapping[str, Any]) -> Scale | None:
    """The whole numbers that `step` and `except` leave. None if those take none away."""
    step = math.lcm(*(rule.step for rule in rules))
    first, last, start, width = -(-low // step), high // step, 0, 0
    for gap in (rule.excluded for rule in rules if rule.excluded):
        with suppress(Unknowable):
            one, other = gap.ends(args)
            start = first if one is None else max(first, math.ceil(one / step))
            end = last if other is None else min(last, math.floor(other / step))
            width = max(0, end - start + 1)
    if first > last - width:
        raise Impossible(f"'step' and 'except' leave no value in {low}..{high}")
    if step == 1 and not width:
        return None
    return first, last - width, lambda index: step * (index + width * (index >= start))


def options_of(type: Type, rules: Rules) -> list[Any] | None:
    """Every value allowed, simplest first, for a scalar that has a short list of them."""
    lists: list[Any] = [rule.values for rule in rules if rule.values is not None]
    if isinstance(type, Scalar):
        lists += [rule.chars for rule in rules if rule.chars]
        lists = lists or [type.options] * bool(type.options)
    if not lists:
        return None
    if common := [value for value in lists[0] if all(value in other for other in lists)]:
        return common
    raise Impossible("the problem's and the group's constraints have no value in common")


def _ends(ranges: list[Range], args: Mapping[str, Any]) -> tuple[Any, Any]:
    lows, highs = _known((r.low for r in ranges), args), _known((r.high for r in ranges), args)
    return max(lows, default=None), min(highs, default=None)


def _known(bounds: Iterable[Expression], args: Mapping[str, Any]) -> Iterator[float]:
    for bound in bounds:
        try:
            if (value := evaluate(bound, args)) is not None:
                yield value
        except Unknowable:
            # It names something not drawn yet. The finished case is checked in full.
            continue
