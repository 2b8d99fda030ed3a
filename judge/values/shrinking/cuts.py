"""Cutting a span out of an input, and refitting the arguments that depend on what was cut."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from judge.values.sampling import domain
from judge.values.sampling.domain import Impossible, Rules
from judge.values.sampling.sampler import Sampler
from judge.values.sampling.scalars import clamp
from judge.values.shrinking.shapes import reshaped
from judge.values.shrinking.spans import SPANS_AT_MOST, Span, spans
from judge.values.signature import Args
from judge.values.types.base import Type
from judge.values.types.records import Tuple
from judge.values.types.scalars import Int, Integer
from judge.values.types.sequences import Sequence

Axis = tuple[str, int]
"""A parameter, and 0 for its own length (or its value, if it is a size) or 1 for its rows'."""

_GONE = object()


def axes_of(sampler: Sampler, args: Args) -> dict[Axis, int]:
    """Each way in which the input has a length, and that length."""
    axes = {}
    for name, value in args.items():
        type = sampler.types[name]
        if (
            name in sampler.sizes
            and isinstance(value, int)
            and isinstance(type, Integer)
            and value > 0
        ):
            axes[name, 0] = value
        if not (isinstance(type, Sequence) and type.is_linear and value):
            continue
        if not any(rule.items for rule in sampler.rules[name]):
            axes[name, 0] = len(value)
        if type.has_rows:
            widths = {len(row or ()) for row in value}
            if len(widths) == 1 and not any(
                r.items for r in domain.inner_rules(sampler.rules[name])
            ):
                axes[name, 1] = widths.pop()
    return {axis: length for axis, length in axes.items() if length}


def cuts(sampler: Sampler, args: Args, width: int) -> Iterator[Args]:
    axes = axes_of(sampler, args)
    for length in dict.fromkeys(axes.values()):
        together = [axis for axis in axes if axes[axis] == length]
        places = spans(length, width)
        plans = [dict.fromkeys(together, span) for span in places]
        if len(together) > 1:
            plans += [{axis: span} for axis in together for span in places]
            # A square may lose one span of its rows and another of its columns.
            some = places if length <= 8 else places[:2]
            plans += [
                {axis: columns if axis[1] else rows for axis in together}
                for rows, columns in product(some, some)
                if rows != columns and any(depth for _, depth in together)
            ]
        for plan in plans:
            shifted = cut(sampler, args, plan, shift=True)
            yield shifted
            if (clamped := cut(sampler, args, plan, shift=False)) != shifted:
                yield clamped


def cut(sampler: Sampler, args: Args, plan: dict[Axis, Span], shift: bool) -> Args:
    """With `shift`, a number that points into what was cut goes on pointing at the same item."""
    new = dict(args)
    for (name, depth), (start, stop) in plan.items():
        value = new[name]
        if isinstance(value, int):
            new[name] = value - (stop - start)
        elif depth:
            new[name] = [row[:start] + row[stop:] for row in value]
        else:
            new[name] = value[:start] + value[stop:]
    span = next(iter(plan.values())) if shift else None
    for name in sampler.order:
        value, rules = new[name], sampler.rules[name]
        new[name] = _refit(value, sampler.types[name], rules, args, new, span, 0)
        for rule in (rule for rule in rules if rule.shape and value):
            new[name] = reshaped(value[: len(new[name])], rule) or new[name]
    return new


def growths(sampler: Sampler, args: Args) -> Iterator[Args]:
    """The input with its last item, row or column repeated."""
    axes = axes_of(sampler, args)
    for axis in axes:
        together = tuple(each for each in axes if axes[each] == axes[axis])
        for plan in dict.fromkeys([(axis,), together]):
            new = dict(args)
            for name, depth in plan:
                value = new[name]
                if isinstance(value, int):
                    new[name] = value + 1
                else:
                    new[name] = [row + row[-1:] for row in value] if depth else value + value[-1:]
            yield new


def _refit(
    value: Any, type: Type, rules: Rules, old: Args, new: Args, span: Span | None, depth: int
) -> Any:
    if value is None or not any(rule.names for rule in rules):
        return value
    try:
        if isinstance(type, Integer) and isinstance(value, int):
            low, high = domain.number_ends(type, rules, new)
            if span and high < domain.number_ends(type, rules, old)[1] and value - low >= span[0]:
                if value - low < span[1] and depth > 1:
                    return _GONE
                value = max(low + span[0], value - (span[1] - span[0]))
            return clamp(value, low, high)
        if isinstance(type, Tuple):
            kept = value
            value = [
                _refit(item, part, domain.inner_rules(rules, index), old, new, span, depth + 1)
                for index, (item, part) in enumerate(zip(value, type.parts, strict=True))
            ]
            return value if _GONE not in value else _GONE if depth else kept
        if not (isinstance(type, Sequence) and type.is_linear):
            return value
        if isinstance(value, list):
            value = [
                _refit(item, type.item, domain.inner_rules(rules, index), old, new, span, depth + 1)
                for index, item in enumerate(value)
            ]
            # A row that names a node that is gone, such as an edge, goes with it.
            if _GONE in value and depth:
                return _GONE
            value = [item for item in value if item is not _GONE]
        bounded = any(rule.length and rule.length.names for rule in rules)
        return value[: domain.length_ends(rules, new)[1]] if bounded else value
    except Impossible:
        return value


def contractions(sampler: Sampler, args: Args) -> Iterator[Args]:
    """For a graph: the two ends of an edge become one node."""
    for name, rows in args.items():
        sizes = {n for rule in sampler.rules[name] for n in rule.names if type(args[n]) is int}
        if len(sizes) != 1 or not _has_rows_of_ints(sampler.types[name]):
            continue
        if not (isinstance(rows, list) and all(isinstance(r, list) and len(r) > 1 for r in rows)):
            continue
        for index, (kept, lost, *_) in enumerate(rows[: 4 * SPANS_AT_MOST]):
            others = rows[:index] + rows[index + 1 :]
            merged = [[kept if end == lost else end for end in row[:2]] + row[2:] for row in others]
            renumbered = [[end - (end > lost) for end in row[:2]] + row[2:] for row in merged]
            yield args | {name: renumbered} | {size: args[size] - 1 for size in sizes}


def _has_rows_of_ints(type: Type) -> bool:
    row = type.item if isinstance(type, Sequence) else None
    return isinstance(row, Sequence) and row.item == Int()
