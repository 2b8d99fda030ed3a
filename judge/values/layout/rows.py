"""Drawing a flat repeat, such as a list of queries, a column at a time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress, cycle, islice
from operator import le
from typing import Any

from judge.values.bounds import Unknowable, evaluate_each, names_in
from judge.values.constraints import Constraint
from judge.values.layout.layout import Layer, Layout, LayoutStep, Scope, type_of
from judge.values.rng import Rng
from judge.values.sampling import bulk, domain
from judge.values.sampling.domain import Impossible, Rules
from judge.values.sampling.draw import rows_of_numbers
from judge.values.sampling.strong_draw import StrongDraw
from judge.values.sampling.style import Style, Styles
from judge.values.types.calls import Param
from judge.values.types.scalars import Integer

Columns = dict[str, list[Any]]
_AT_POSITIONS = {"first": "near-low", "last": "near-high"}


def sorts_of(rng: Rng, count: int, sorts: int, mix: str) -> list[int]:
    """Which option each round takes."""
    if mix == "phases":
        return [index * sorts // count for index in range(count)]
    pool = [*range(sorts), *[int(mix) % sorts] * 20 * sorts] if mix.isdigit() else range(sorts)
    return bulk.picks(rng, pool, count) if count else []


class RowSampler:
    def __init__(self, layout: Layout, line: LayoutStep, layers: Sequence[Layer]) -> None:
        params = [Param(n, type_of(layout.variables[n], layers[0][n])) for n in line.names]
        self._types = dict(params)
        self._rules = {name: domain.rules_for(name, layers) for name in self._types}
        self._order = domain.in_dependency_order(params, self._rules)
        ranges = [rule.range for rules in self._rules.values() for rule in rules if rule.range]
        self._floors = {name for each in ranges for name in names_in(each.low)} & self._types.keys()
        """The fields that are where another begins, as `l` is in `r: l..n`."""
        self._roofs = {name for each in ranges for name in names_in(each.high)} & self._types.keys()
        self.has_spans = bool(self._floors or self._roofs) or any(
            map(self._is_position, self._order)
        )

    def _is_position(self, name: str) -> bool:
        return any(rule.range and rule.range.names for rule in self._rules[name])

    def columns(self, rng: Rng, styles: Styles, known: Scope, count: int) -> Columns:
        columns: Columns = {}
        positions = 0
        for name in self._order:
            style, rules = styles[name], self._rules[name]
            is_tied = name in self._floors or name in self._roofs
            if any(rule.range and not rule.range.names.isdisjoint(columns) for rule in rules):
                columns = self._with_dependent(rng, name, style, known, columns)
            elif style.span == "sweep" and self._is_position(name):
                type: Any = self._types[name]
                low, high = map(int, domain.number_ends(type, rules, known))
                columns[name] = list(islice(cycle(range(low, min(high, low + count) + 1)), count))
            elif is_tied or self._is_position(name):
                is_end = name in self._roofs or (positions % 2 and name not in self._floors)
                widest = "near-high" if is_end else "near-low"
                usual = "random" if self._is_position(name) else style.values
                kind = widest if style.span == "widest" else _AT_POSITIONS.get(style.span, usual)
                columns[name] = self._plain(rng, name, Style(style.cap, values=kind), known, count)
                positions += 1
            else:
                columns[name] = self._plain(rng, name, style, known, count)
                self._echo(rng, name, style, known, columns[name])
            columns[name] = self._apart(name, known, columns)
        return columns

    def _plain(self, rng: Rng, name: str, style: Style, known: Scope, count: int) -> list[Any]:
        draw = StrongDraw(rng, style, dict(known), name, 0, {})
        return draw.column(self._types[name], self._rules[name], count)

    def _echo(self, rng: Rng, name: str, style: Style, known: Scope, column: list[Any]) -> None:
        """A query often asks about a value that is there, or nearly."""
        if style.pick != "related" or not isinstance(type := self._types[name], Integer):
            return
        low, high = domain.number_ends(type, self._rules[name], known)
        rows = (row for value in known.values() for row in rows_of_numbers(value))
        near = [n + step for row in rows for n in row[:200] for step in (0, 0, 0, 1, -1)]
        is_plain = all(rule == Constraint(rule.range) for rule in self._rules[name])
        if is_plain and (pool := [number for number in near if low <= number <= high]):
            column[::2] = bulk.picks(rng, pool, len(column[::2]))

    def _with_dependent(
        self, rng: Rng, name: str, style: Style, known: Scope, columns: Columns
    ) -> Columns:
        count = len(next(iter(columns.values())))
        lows, highs = (self._ends(name, side, known, columns, count) for side in (0, 1))
        if not all(fits := list(map(le, lows, highs))):
            if not any(fits):
                raise Impossible(f"no value of {name} lies in its range")
            kept = {n: list(islice(cycle(compress(c, fits)), count)) for n, c in columns.items()}
            return self._with_dependent(rng, name, style, known, kept)
        each = zip(lows, highs, bulk.raw(rng, count), strict=True)
        if not isinstance(self._types[name], Integer):
            return columns | {name: [low + (high - low) * (raw % 9) / 8 for low, high, raw in each]}
        is_after = any(
            r.range and not columns.keys().isdisjoint(names_in(r.range.low))
            for r in self._rules[name]
        )
        if style.span not in ("widest", "narrow"):
            drawn = [low + raw % (high - low + 1) for low, high, raw in each]
        elif (style.span == "widest") == is_after:
            drawn = [max(low, high - raw % 3) for low, high, raw in each]
        else:
            drawn = [min(high, low + raw % 3) for low, high, raw in each]
        return columns | {name: drawn}

    def _ends(self, name: str, side: int, known: Scope, columns: Columns, count: int) -> list[Any]:
        type: Any = self._types[name]
        rules: Rules = self._rules[name]
        ends = []
        for bound in (rule.range[side] for rule in rules if rule.range):
            with suppress(Unknowable):
                if bound is not None:
                    ends.append(list(islice(evaluate_each(bound, known, columns), count)))
        if not ends:
            return [domain.number_ends(type, rules, known)[side]] * count
        return list(map(min if side else max, *ends)) if ends[1:] else ends[0]

    def _apart(self, name: str, known: Scope, columns: Columns) -> list[Any]:
        """Moved off the value of another field, where it must differ from that."""
        column = columns[name]
        for gap in (rule.excluded for rule in self._rules[name] if rule.excluded):
            if not gap.names.isdisjoint(columns):
                highs = self._ends(name, 1, known, columns, len(column))
                each = zip(column, evaluate_each(gap.low, known, columns), highs, strict=False)
                column = [
                    x if x != not_ else x + 1 if x < high else x - 1 for x, not_, high in each
                ]
        return column
