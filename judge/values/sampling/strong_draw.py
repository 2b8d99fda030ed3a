"""Drawing one argument with a `shape`, or at a size where each item must cost very little."""

import math
from itertools import accumulate, pairwise
from typing import Any

from msgspec.structs import replace

from judge.values.bounds import Range, Unknowable
from judge.values.constraints import Constraint
from judge.values.sampling import bulk, domain, graphs, scalars, shapes
from judge.values.sampling.domain import Impossible, Rules
from judge.values.sampling.draw import Draw
from judge.values.structures import BRACKETS
from judge.values.types.base import Type
from judge.values.types.calls import Call
from judge.values.types.records import Tuple
from judge.values.types.scalars import Integer, Scalar, Scale
from judge.values.types.sequences import Array, Sequence, String

_MANY = 300
_POOL = 2000
"""Rows that have to be drawn one by one are taken from among so many."""


def shape_of(rules: Rules) -> set[str]:
    return {name for rule in rules for name in rule.shape}


def between(low: int | None, high: int | None) -> Range:
    return Range(low, high, "..".join("" if end is None else str(end) for end in (low, high)))


class StrongDraw(Draw):
    _node_type = Integer

    def _value(
        self, type: Type, rules: Rules, depth: int, room: int, length: int | None = None
    ) -> Any:
        shape, style = shape_of(rules), self._style
        if "search-tree" in shape and isinstance(type, Sequence):
            in_order = (*rules, Constraint(sorted=True, distinct=True))
            items = self._items(type.drawn_item, in_order, depth, room, length)
            return type.assemble(items, self._rng, _binary_form(style.form), "sorted")
        if once := "".join(rule.once for rule in rules):
            plain = tuple(_without_chars(rule, once) for rule in rules)
            return self._with_once(self._value(type, plain, depth, room, length), once)
        if isinstance(type, Sequence) and not type.is_linear:
            self._style = replace(style, form=_binary_form(style.form))
        return super()._value(type, rules, depth, room, length)

    def _with_once(self, value: Any, chars: str) -> Any:
        """The first two go as far apart as they can, in a large case."""
        is_flat = isinstance(value, str)
        rows = [list(value)] if is_flat else [list(row) for row in value]
        size = sum(map(len, rows))
        if size < len(chars):
            raise Impossible(f"there is no room for one each of {chars}")
        places = self._rng.ints(len(chars), 0, size - 1, distinct=True)
        if self._style.span == "widest" or self._style.order == "snake":
            places = list(dict.fromkeys([0, size - 1, *places]))
        for char, place in zip(chars, places, strict=False):
            for row in rows:
                if 0 <= place < len(row):
                    row[place] = char
                place -= len(row)
        texts = is_flat or isinstance(value[0], str)
        whole = ["".join(row) for row in rows] if texts else rows
        return whole[0] if is_flat else whole

    def _items(
        self, item: Type, rules: Rules, depth: int, room: int, length: int | None
    ) -> list[Any]:
        shape = shape_of(rules)
        if not shape.isdisjoint(("permutation", "parents", "brackets")):
            low, high = domain.length_ends(rules, self._args)
            count = self._length(low, high, depth, room) if length is None else length
            return self._shaped_row(item, rules, count, low)
        if not any(rule.nodes for rule in rules):
            return super()._items(item, rules, depth, room, length)
        first, last = self._nodes(rules)
        size = last - first + 1
        fewest, most = graphs.fewest_edges(size, shape), graphs.most_edges(size, shape)
        fitting = Constraint(length=between(fewest, None if most == math.inf else int(most)))
        if any(rule.length for rule in rules):
            low, high = domain.length_ends(rules, self._args)
            if low > most or high < fewest:
                limit = f"at most {most}" if low > most else f"at least {fewest}"
                given = low if low > most else high
                raise Impossible(f"that shape on {size} nodes has {limit} edges, not {given}")
        low, high = domain.length_ends((*rules, fitting), self._args)
        count = self._length(low, high, depth, room)
        if self._style.density == "sparsest":
            count = scalars.clamp(size - 1, low, high)
        elif self._style.busy:
            count = scalars.clamp(size * self._rng.int(1, 3), low, high)
        return self._graph(item, rules, count, first, last)

    def _nodes(self, rules: Rules) -> tuple[int, int]:
        nodes = next(rule.nodes for rule in rules if rule.nodes)
        try:
            first, last = nodes.ends(self._args)
        except Unknowable:
            raise Impossible(f"the nodes {nodes.text} must be known before the edges") from None
        return int(first or 0), int(last or 0)

    def _shaped_row(self, item: Type, rules: Rules, count: int, fewest: int) -> list[Any]:
        rng, style, shape = self._rng, self._style, shape_of(rules)
        if "brackets" in shape:
            chars = set(domain.options_of(item, domain.inner_rules(rules)) or ())
            pairs = [pair for pair in BRACKETS if chars.issuperset(pair)] or ["()"]
            opening = {"nested": 1, "sorted": 1, "periodic": 0}.get(style.order)
            opening_chance = rng.choice((0.3, 0.5, 0.5, 0.9)) if opening is None else opening
            count += count % 2 * (1 if count == fewest else -1)
            return shapes.balanced(rng, count, pairs, opening_chance)
        first = int(next(rule.nodes.low for rule in rules if rule.nodes))
        if "parents" in shape:
            return [first + parent for parent in graphs.parents(rng, count + 1, style.form)]
        numbers = list(range(first, first + count))
        if style.order in ("periodic", "consecutive"):
            return numbers[1:] + numbers[:1]
        is_kept = style.order not in ("palindrome", "nested", "runs", "snake")
        return shapes.arrange(
            rng, bulk.shuffled(rng, numbers), style.order if is_kept else "as-drawn"
        )

    def _graph(self, row: Type, rules: Rules, count: int, first: int, last: int) -> list[Any]:
        rng, style, inner = self._rng, self._style, domain.inner_rules(rules)
        shape = shape_of(rules) | {"loopless" for rule in inner if rule.distinct}
        is_rising = any(rule.sorted for rule in inner)
        if any(rule.distinct for rule in rules):
            shape |= {"simple"} if is_rising or "simple" in shape else {"simple", "directed"}
        size = min(last - first + 1, 2 * count + 2)
        starts, ends = graphs.edges(rng, count, size, shape, style)
        width = (
            len(row.parts) if isinstance(row, Tuple) else domain.length_ends(inner, self._args)[0]
        )
        columns = [self._weights(row, inner, place, starts, ends) for place in range(2, width)]
        is_mixed = style.labels == "shuffled"
        if "acyclic" not in shape and (is_mixed or style.is_small):
            share = 0.5 if not style.is_small and "tree" in shape else rng.choice((0, 0.15, 0.5))
            starts, ends = graphs.turned(rng, (starts, ends), share)
        label = graphs.labels(rng, size, first, last, style.labels).__getitem__
        starts, ends = list(map(label, starts)), list(map(label, ends))
        if is_rising:
            starts, ends = list(map(min, starts, ends)), list(map(max, starts, ends))
        rows = list(map(list, zip(starts, ends, *columns, strict=True)))
        if any(rule.sorted for rule in rules):
            return sorted(rows)
        return (
            bulk.shuffled(rng, rows)
            if is_mixed
            else rows[:: -1 if style.order == "reversed" else 1]
        )

    def _weights(
        self, row: Type, inner: Rules, place: int, starts: list[int], ends: list[int]
    ) -> list[Any]:
        type, rules = _part(row, place), domain.inner_rules(inner, place)
        if self._style.form == "hub" and place == 2 and isinstance(type, Integer):
            low, high, value_of = self._scale(type, rules)
            return list(map(value_of, graphs.hub_weights((starts, ends), low, high)))
        if not (self._style.busy and place == 2 and isinstance(type, Integer)):
            return self.column(type, rules, len(starts))
        # Several short steps then cost less than one long one.
        low, high, value_of = self._scale(type, rules)
        base, unit = scalars.clamp(0, low, high), self._rng.choice((1, 2, 10))
        steps = zip(starts, ends, bulk.uniform(self._rng, len(starts), 0, unit), strict=True)
        return [value_of(min(high, base + (b - a) ** 2 * unit + noise)) for a, b, noise in steps]

    def column(self, type: Type, rules: Rules, count: int) -> list[Any]:
        if isinstance(type, Scalar):
            return self._row(type, rules, count, False, 1, None)
        return self._rows([None] * count, type, tuple(Constraint(each=r) for r in rules), 0, 10**6)

    def _row(
        self,
        type: Type,
        rules: Rules,
        count: int,
        distinct: bool,
        depth: int,
        lengths: tuple[int, int] | None,
    ) -> list[Any]:
        rng, style = self._rng, self._style
        if count < _MANY or type.nullable:
            return super()._row(type, rules, count, distinct, depth, lengths)
        low, high, value_of = self._scale(type, rules)
        if style.order == "consecutive" and count <= high - low + 1:
            start = scalars.clamp(0, low, high - count + 1)
            numbers = list(range(start, start + count))
        elif distinct:
            numbers = bulk.distinct_numbers(rng, style.values, count, low, high)
        else:
            numbers = bulk.numbers(rng, style.values, count, low, high)
        if style.order == "last-differs" and not distinct:
            numbers[-1] += 1 if numbers[-1] < high else -(low < high)
        elif not (distinct and style.order in ("palindrome", "nested", "periodic", "runs")):
            numbers = shapes.arrange(rng, numbers, style.order)
        return numbers if value_of is int else list(map(value_of, numbers))

    def _rows(self, items: list[Any], item: Type, rules: Rules, depth: int, room: int) -> list[Any]:
        count, inner, style = len(items), domain.inner_rules(rules), self._style
        if count >= _MANY and (nodes := self._node_range(item, inner)) and not _are_spans(inner):
            return self._graph(item, rules, count, *nodes)
        is_large = count >= _MANY or (count > 20 and not style.is_small)
        rows = self._many_rows(count, item, rules, depth, room) if is_large else None
        if rows is None:
            plain = items[:_POOL] if count > _POOL else items
            rows = super()._rows(plain, item, rules, depth, room)
            # As a graph they may come out too few.
            rows = rows + plain[len(rows) :]
            rows += bulk.picks(self._rng, rows, count - len(rows)) if count > _POOL else []
        if not any(rule.distinct for rule in rules):
            return rows
        found = {repr(row): row for row in rows}
        self._style = replace(
            style, size="random", values="random", order="as-drawn", span="random"
        )
        for _ in range(12):
            if lacking := count - len(found):
                more = self._many_rows(2 * lacking + 8, item, rules, depth, room) or super()._rows(
                    [None] * min(2 * lacking, _POOL), item, rules, depth, room
                )
                found = dict(list((found | {repr(row): row for row in more}).items())[:count])
        self._style = style
        return list(found.values())

    def _many_rows(
        self, count: int, row: Type, rules: Rules, depth: int, room: int
    ) -> list[Any] | None:
        """A column at a time, or as one long row that is cut up. None if neither will do."""
        inner, rng, style = domain.inner_rules(rules), self._rng, self._style
        if row.nullable or any(r.shape or r.once or r.values for r in inner):
            return None
        if any(self._name in rule.names for rule in inner):
            return None
        if isinstance(row, Tuple):
            low = high = len(row.parts)
        elif isinstance(row, Array | String) and isinstance(row.item, Scalar):
            low, high = domain.length_ends(inner, self._args)
        else:
            return None
        if (
            isinstance(row, Tuple)
            or any(r.items for r in inner)
            or (low == high <= 3 and isinstance(row, Array))
        ):
            rows = self._by_columns(count, row, inner, low)
        elif any(rule.distinct for rule in inner):
            return None
        else:
            width = self._length(low, high, depth + 1, room // count)
            is_table = any(rule.rectangular for rule in rules) or not any(r.length for r in inner)
            is_even = is_table or (style.size != "random" and style.values != "random")
            widths = [width] * count if is_even else bulk.uniform(rng, count, low, width)
            on_each = domain.inner_rules(inner)
            flat = self._row(row.item, on_each, sum(widths), False, depth + 1, None)
            if style.order == "snake" and width > 1:
                flat = self._snake(row.item, on_each, count, width)
            whole: Any = "".join(flat) if isinstance(row, String) else flat
            rows = [whole[a:b] for a, b in pairwise(accumulate(widths, initial=0))]
        if any(rule.sorted for rule in inner):
            rows = (
                ["".join(sorted(r)) for r in rows]
                if isinstance(row, String)
                else list(map(sorted, rows))
            )
        return rows

    def _by_columns(self, count: int, row: Type, inner: Rules, width: int) -> list[Any]:
        parts = [(_part(row, place), domain.inner_rules(inner, place)) for place in range(width)]
        columns = [self.column(type, rules, count) for type, rules in parts]
        if width >= 2 and parts[0] == parts[1] and isinstance(type := parts[0][0], Integer):
            low, high, value_of = self._scale(type, parts[0][1])
            is_distinct = any(rule.distinct for rule in inner)
            if _are_spans(inner) and self._style.span in ("widest", "narrow"):
                is_wide = self._style.span == "widest"
                starts = bulk.numbers(
                    self._rng, "near-low" if is_wide else "random", count, low, high
                )
                ends = bulk.numbers(self._rng, "near-high", count, low, high) if is_wide else starts
                columns[:2] = list(map(value_of, starts)), list(map(value_of, ends))
            if is_distinct and value_of is int:
                pairs = zip(*columns[:2], strict=True)
                columns[1] = [b if a != b else b + 1 if b < high else b - 1 for a, b in pairs]
        return list(map(list, zip(*columns, strict=True)))

    def _snake(self, cell: Type, rules: Rules, height: int, width: int) -> list[Any]:
        """One corridor that winds through the grid. The style says which value is its floor."""
        low, high, value_of = self._scale(cell, rules)
        floor, wall = map(
            value_of, (low, min(high, low + 1))[:: -1 if self._style.values == "high" else 1]
        )
        gate = [floor] + [wall] * (width - 1)
        period = [floor] * width + gate[::-1] + [floor] * width + gate
        return (period * (height // 4 + 1))[: height * width]

    def _call(self, type: Call, rules: Rules, depth: int) -> list[Any]:
        """A later call often names what an earlier one put in."""
        name, *values = call = super()._call(type, rules, depth)
        [method] = (each for each in type.methods if each.name == name)
        for param, value in zip(method.params, values, strict=True):
            if isinstance(param.type, String | Integer) and value is not None:
                self._keys.setdefault(param.type, []).append(value)
        return call

    def _scale(self, type: Type, rules: Rules) -> Scale:
        low, high, value_of = super()._scale(type, rules)
        if not isinstance(type, Integer) or domain.options_of(type, rules):
            return low, high, value_of
        return domain.without_gaps(low, high, rules, self._args) or (low, high, value_of)


def _part(row: Type, place: int) -> Type:
    assert isinstance(row, Tuple | Sequence)
    return row.parts[place] if isinstance(row, Tuple) else row.item


def _are_spans(rules: Rules) -> bool:
    return any(rule.sorted for rule in rules)


def _binary_form(form: str) -> str:
    return {"path": "left", "star": "right", "caterpillar": "zigzag"}.get(form, form)


def _without_chars(rule: Constraint, chars: str) -> Constraint:
    return rule._replace(
        once="",
        chars=rule.chars and "".join(char for char in rule.chars if char not in chars),
        each=rule.each and _without_chars(rule.each, chars),
    )
