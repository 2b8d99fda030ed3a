"""The smaller and simpler neighbours of a declared input. Some are not valid."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from judge.values.bounds import Range, Unknowable
from judge.values.constraints import Constraint
from judge.values.layout.layout import OPTION, Layer, Layout, LayoutStep, Scope, innermost, names_of
from judge.values.layout.refitting import Cut, Refitter
from judge.values.layout.writing import Writer
from judge.values.shrinking.spans import spans
from judge.values.types.scalars import Double, Long

_MOST_SCOPES = 12
_MOST_VALUES = 60

_Rebuild = Callable[[Scope], Scope]
_Site = tuple[tuple[LayoutStep, ...], Scope, Scope, _Rebuild]
"""A scope's steps, the values around it, its own, and the whole input with another in its place."""


class Shrinker:
    def __init__(self, layout: Layout, constraints: Layer) -> None:
        self._layout, self._constraints = layout, constraints
        self._writer, self._refitter = Writer(layout, constraints), Refitter(layout, constraints)

    def longest_run(self, whole: Scope) -> int:
        return max(
            (n for site in self._sites(whole) for n in self._sizes(site).values()), default=0
        )

    def cuts(self, whole: Scope, width: int) -> Iterator[str]:
        """Without `width` of whatever one size counts."""
        for site in self._sites(whole):
            steps, outer, scope, rebuild = site
            for name, size in self._sizes(site).items():
                places = spans(size, width)
                for start, _ in places if size <= 12 else places[:5]:
                    for shifts in (True, False):
                        with suppress(Unknowable):
                            cut = Cut(name, start, width, shifts)
                            yield self._text(rebuild(self._refitter.cut(steps, outer, scope, cut)))

    def _sizes(self, site: _Site) -> dict[str, int]:
        steps, _, scope, _ = site
        sizes = {}
        for step in steps:
            if step.until is not None:
                sizes[step.key] = len(scope[step.key])
            for name in step.names:
                value, dimensions = scope[name], self._layout.variables[name].dimensions
                if name in self._refitter.sizes and isinstance(value, int):
                    sizes[name] = value
                elif isinstance(value, list | str) and not (
                    dimensions and _is_fixed(dimensions[0])
                ):
                    sizes[name] = len(value)
        return sizes

    def simplifications(self, whole: Scope) -> Iterator[str]:
        """All the values of one name at once, and then each alone."""
        for name in self._plain_names():
            for change in self._substitutions(name, whole):
                yield self._text(self._mapped(self._layout.steps, whole, name, change))
        for steps, outer, scope, rebuild in self._sites(whole, _MOST_VALUES):
            for name in (each for each in names_of(steps) if each not in self._refitter.sizes):
                for simpler in islice(self._simpler(name, scope[name], outer | scope), 400):
                    changed = scope | {name: simpler}
                    yield self._text(rebuild(changed))

    def _plain_names(self) -> list[str]:
        return [name for name in self._layout.variables if name not in self._refitter.sizes]

    def _substitutions(self, name: str, whole: Scope) -> Iterator[Callable[[Any], Any]]:
        variable, rule = self._layout.variables[name], self._constraints[name]
        values = list(self._values(self._layout.steps, whole, name))
        width = len(rule.each.items or ()) if variable.is_table and rule.each else 0
        width = width or (0 if variable.is_table else len(rule.items or ()))
        for place in range(2 if rule.nodes else 0, width) if width else [None] * (not rule.shape):
            kinds = sorted({leaf for v in values for leaf in _leaves(v, place)}, key=_rank)
            if not kinds:
                continue
            item = innermost(rule, variable, place or 0)
            tables: list[dict[Any, Any]] = [dict.fromkeys(kinds, kinds[0])]
            if isinstance(kinds[0], str):
                tables.insert(0, dict.fromkeys(kinds, (item.chars or kinds[0])[0]))
                tables += [{kind: kinds[0]} for kind in kinds[1:6]]
                tables.append(dict(zip(kinds, item.chars or "", strict=False)))
            else:
                rising, below = sorted(kinds), sum(kind < 0 for kind in kinds)
                tables = [dict.fromkeys(kinds, value) for value in (0, 1, kinds[0])]
                tables += [
                    {n: rank + start for rank, n in enumerate(rising)} for start in (1, 0, -below)
                ]
                tables += [
                    {n: int(n / by) or (n > 0) - (n < 0) for n in kinds} for by in (1000, 10, 2)
                ]
            for table in tables:
                if any(old != new for old, new in table.items()):
                    yield lambda value, t=table, p=place: _replaced(value, t, p)  # type: ignore[misc]

    def _simpler(self, name: str, value: Any, known: Scope, place: int = 0) -> Iterator[Any]:
        rule = innermost(self._constraints[name], self._layout.variables[name], place)
        if isinstance(value, list):
            for index, item in enumerate(value[:_MOST_VALUES]):
                for simpler in self._simpler(name, item, known, index):
                    yield [*value[:index], simpler, *value[index + 1 :]]
        elif rule.values:
            yield from rule.values[: min(2, rule.values.index(value))]
        elif isinstance(value, str):
            if self._layout.variables[name].dimensions and rule.length:
                yield from dict.fromkeys((value[:1], value[1:], value[:-1]))
            first = (rule.chars or "a")[0]
            places = (i for i, char in enumerate(value[:_MOST_VALUES]) if char != first)
            yield from (value[:i] + first + value[i + 1 :] for i in places)
        else:
            simpler = (Long() if isinstance(value, int) else Double()).simpler(
                value, _simplest(rule, known)
            )
            chosen = (
                simpler
                if len(simpler) < 12
                else [*simpler[:2], value // 1000, value // 10, *simpler[3:7]]
            )
            yield from (each for each in dict.fromkeys(chosen) if _rank(each) < _rank(value))

    def _values(self, steps: tuple[LayoutStep, ...], scope: Scope, name: str) -> Iterator[Any]:
        if name in scope:
            yield scope[name]
        for step in (each for each in steps if each.options):
            for each in scope[step.key]:
                yield from self._values(step.options[each[OPTION]], each, name)

    def _mapped(
        self, steps: tuple[LayoutStep, ...], scope: Scope, name: str, change: Callable[[Any], Any]
    ) -> Scope:
        new = scope | ({name: change(scope[name])} if name in scope else {})
        for step in (each for each in steps if each.options):
            rounds = scope[step.key]
            new[step.key] = [self._mapped(step.options[r[OPTION]], r, name, change) for r in rounds]
        return new

    def _sites(self, whole: Scope, most: int = _MOST_SCOPES) -> list[_Site]:
        """Outermost first."""
        sites: list[_Site] = [(self._layout.steps, {}, whole, lambda scope: scope)]
        for steps, outer, scope, rebuild in sites:
            for step in (each for each in steps if each.options):
                for index, each in enumerate(scope[step.key][: max(0, most - len(sites))]):
                    inner = _with_round(rebuild, scope, step.key, index)
                    sites.append((step.options[each[OPTION]], outer | scope, each, inner))
        return sites

    def _text(self, whole: Scope) -> str:
        return self._writer.steps(self._layout.steps, whole)


def _with_round(rebuild: _Rebuild, scope: Scope, key: str, index: int) -> _Rebuild:
    return lambda new: rebuild(scope | {key: [*scope[key][:index], new, *scope[key][index + 1 :]]})


def _is_fixed(size: Range) -> bool:
    return bool(size.low == size.high)


def _simplest(rule: Constraint, known: Scope) -> Any:
    with suppress(Unknowable):
        low, high = rule.range.ends(known) if rule.range else (None, None)
        return min(max(0, low or 0), math.inf if high is None else high)
    return 0


def _rank(leaf: Any) -> Any:
    return leaf if isinstance(leaf, str) else (abs(leaf), leaf < 0)


def _leaves(value: Any, place: int | None) -> Iterator[Any]:
    """With a `place`, only those at that place in their row."""
    if isinstance(value, list):
        is_row = place is not None and value and not isinstance(value[0], list)
        for item in value[place : place + 1] if place is not None and is_row else value:
            yield from _leaves(item, place)
    else:
        yield from value if isinstance(value, str) else (value,)


def _replaced(value: Any, table: dict[Any, Any], place: int | None) -> Any:
    if isinstance(value, str):
        return value.translate(str.maketrans(table))
    if not isinstance(value, list):
        return table.get(value, value)
    is_row = place is not None and value and not isinstance(value[0], list)
    return [x if is_row and i != place else _replaced(x, table, place) for i, x in enumerate(value)]
