"""The sampler of `format: 2`: sizes that suit each other, and the lone numbers that matter."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from judge.values.bounds import Expression, Range, Unknowable, evaluate, names_in
from judge.values.constraints import Constraint
from judge.values.rng import Rng
from judge.values.sampling import domain, graphs, scalars
from judge.values.sampling.domain import Impossible, Rules
from judge.values.sampling.draw import LONGEST, Draw, Keys, rows_of_numbers
from judge.values.sampling.hurting import Features, hurting_plan
from judge.values.sampling.sampler import Plan, Sampler
from judge.values.sampling.strong_draw import StrongDraw, between, shape_of
from judge.values.sampling.style import Style, Styles
from judge.values.signature import Args
from judge.values.types.base import Type
from judge.values.types.calls import Param
from judge.values.types.scalars import Integer
from judge.values.types.sequences import Sequence

_MOST_CELLS = 10**7
_LEFT_OPEN: dict[str, dict[str, float]] = {
    "labels": {"shuffled": 4, "rising": 1, "falling": 1},
    "density": {"any": 5, "sparsest": 1},
    "rounds": {"one": 1, "few": 1, "many": 5},
    "span": {"random": 8, "widest": 1, "narrow": 1, "first": 0.5, "last": 0.5},
    "mix": {"even": 5, "phases": 1},
}


class Ceiling(NamedTuple):
    """An upper bound on arithmetic that grows with each of its values, such as `n*m`."""

    subject: Expression
    most: Expression


def room_for(rules: Rules, rounds: Expression = 1) -> Iterator[Ceiling]:
    """Where a size may be more than can be made, these hold it to the most that can."""
    for length in (rule.length.low for rule in rules if rule.length and rule.length.low):
        cells = ["Mult", rounds, length]
        yield Ceiling(length, LONGEST) if rounds == 1 else Ceiling(cells, _MOST_CELLS)
        yield from room_for(domain.inner_rules(rules), cells)


def settled(rng: Rng, styles: Styles) -> Styles:
    """With a choice for all that they leave open."""
    chosen: dict[str, Any] = {key: rng.choice(weights) for key, weights in _LEFT_OPEN.items()}
    form = rng.choice(graphs.FORMS[3:]) if rng.chance(0.5) else "random"

    def whole(style: Style) -> Style:
        style = replace(style, form=form) if style.is_small and style.form == "random" else style
        return replace(style, **{key: getattr(style, key) or chosen[key] for key in chosen})

    return {name: whole(style) for name, style in styles.items()}


class StrongSampler(Sampler):
    def __init__(
        self,
        params: tuple[Param, ...],
        *layers: Mapping[str, Constraint],
        sizes: Iterable[str] = (),
        ceilings: Iterable[Ceiling] = (),
    ) -> None:
        """`sizes` are further parameters that count something."""
        implied = _implied_by_shapes(params, layers)
        super().__init__(params, *layers, *implied)
        self._layers = layers
        self.sizes |= set(sizes)
        self.ceilings = [*ceilings, *(c for rules in self.rules.values() for c in room_for(rules))]
        every = [rule for rules in self.rules.values() for rule in rules]
        rows = (rule.each for rule in every if rule.each)
        self.widths = {name for row in rows if row.length for name in row.length.names}
        """The sizes that are a table's second."""
        self.graphs = [rules for rules in self.rules.values() if _is_graph(rules)]

    def sample(self, rng: Rng, styles: Styles) -> Args:
        return super().sample(rng, settled(rng, styles))

    def _draw(self, rng: Rng, style: Style, args: Args, name: str, turn: int, keys: Keys) -> Draw:
        draw = _Lone(rng, style, args, name, turn, keys)
        draw.sampler = self
        return draw

    def features(self) -> Features:
        parts = [part for type in self.types.values() for part in type.walk()]
        shapes = set[str]().union(*map(shape_of, self.rules.values()))
        lists = {name for name, type in self.types.items() if isinstance(type, Sequence)}
        rows = [domain.inner_rules(self.rules[name]) for name in lists]
        pairs = [row for row in rows if any(r.items or r.sorted or r.distinct for r in row)]
        tables = (name for name in lists if getattr(self.types[name], "has_rows", False))
        counted = lists | self._lengths()
        return Features(
            has_trees=bool(self.graphs or "parents" in shapes),
            has_graphs=any("tree" not in shape_of(rules) for rules in self.graphs),
            has_binary_trees=any(isinstance(p, Sequence) and not p.is_linear for p in parts),
            has_lists=bool(lists) and len(lists) > len(self.graphs),
            has_grids=any(_is_grid(self.rules[name]) for name in tables),
            has_spans=any(rule.sorted for row in pairs for rule in row),
            lone=tuple(name for name in self.types if name not in counted),
        )

    def _lengths(self) -> set[str]:
        rules = [rule for rules in self.rules.values() for rule in rules]
        ranges = (each for rule in rules for each in (rule.length, rule.nodes) if each)
        return self.widths.union(*(each.names for each in ranges))

    def large_plan(self) -> Plan:
        return hurting_plan(self.order, self.features())


class _Lone(StrongDraw):
    """Adds the drawing of a whole number that stands alone."""

    sampler: StrongSampler

    def argument(self, type: Type, rules: Rules, is_size: bool) -> Any:
        if not isinstance(type, Integer) or type.nullable or domain.options_of(type, rules):
            return super().argument(type, rules, is_size)
        low, high = domain.number_ends(type, rules, self._args)
        high = self._under_ceilings(low, high)
        scale = domain.without_gaps(low, high, rules, self._args)
        wanted = self._size(low, high) if is_size and low >= 0 else self._number(low, high)
        if wanted is None:
            wanted = super().argument(type, (*rules, Constraint(between(low, high))), is_size)
        if scale is None:
            return scalars.clamp(wanted, low, high)
        first, last, value_of = scale
        return value_of(_last_where(lambda index: value_of(index) <= wanted, first, last))

    def _under_ceilings(self, low: int, high: int) -> int:
        def fits(ceiling: Ceiling, value: int) -> bool:
            undrawn = value if self._style.size == "square" else 1
            known = dict.fromkeys(names_in(ceiling.subject), undrawn) | self._args
            known[self._name] = value
            with suppress(Unknowable):
                return (evaluate(ceiling.subject, known) or 0) <= (
                    evaluate(ceiling.most, known) or 0
                )
            return True

        for each in self.sampler.ceilings:
            if self._name in names_in(each.subject):
                high = _last_where(lambda value, ceiling=each: fits(ceiling, value), low, high)
        return high

    def _size(self, low: int, high: int) -> int | None:
        style, name = self._style, self._name
        for rules in self.sampler.graphs:
            nodes = next(rule.nodes for rule in rules if rule.nodes)
            if "tree" in shape_of(rules):
                continue
            if name in nodes.names and style.density == "densest":
                return self._nodes_of_densest(rules, high)
            if name not in nodes.names and any(r.length and r.length.high == name for r in rules):
                with suppress(Impossible):
                    first, last = self._nodes(rules)
                    if style.density == "sparsest":
                        return last - first
                    if style.is_small:
                        return self._rng.int(0, (last - first + 1) * self._rng.int(1, 3))
        high = min(high, style.cap or high)
        if style.size == "square":
            return high
        if style.size in ("wide", "tall") and self.sampler.widths:
            return self._length(low, high, name in self.sampler.widths, high)
        if style.size == "half":
            return (low + high) // 2
        return None

    def _nodes_of_densest(self, rules: Rules, most: int) -> int:
        known = self._args | {self._name: most}
        for name in self.sampler.order:
            if name not in known and isinstance(type := self.sampler.types[name], Integer):
                with suppress(Impossible):
                    known[name] = domain.number_ends(type, self.sampler.rules[name], known)[1]
        edges = domain.length_ends(rules, known)[1]
        return math.isqrt(2 * min(edges, self._style.cap or edges)) + 1

    def _number(self, low: int, high: int) -> int | None:
        rng, pick = self._rng, self._style.pick
        if pick == "half":
            return (low + high) // 2
        if pick in ("item", "pair"):
            rows = (row for value in self._args.values() for row in rows_of_numbers(value))
            row = next(rows, [high // 2])
            return row[len(row) // 2] + row[-1] * (pick == "pair")
        has_rows = any(isinstance(value, list) for value in self._args.values())
        is_plain = pick == "random" or (pick == "related" and not has_rows)
        if pick == "notable" or (is_plain and high - low > 100 and rng.chance(0.5)):
            return scalars.notable(rng, low, high, is_large=pick == "notable")
        earlier = [v for name, v in self._args.items() if type(v) is int and name.isidentifier()]
        if is_plain and earlier and rng.chance(0.3):
            return int(rng.choice(earlier) * rng.choice((1, 1, 2, 3)) + rng.int(-1, 1))
        return None


def _last_where(holds: Any, low: int, high: int) -> int:
    """`low` if it holds nowhere."""
    if holds(high):
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def _is_graph(rules: Rules) -> bool:
    is_row = not shape_of(rules).isdisjoint(("permutation", "parents"))
    return not is_row and any(rule.nodes for rule in rules)


def _is_grid(rules: Rules) -> bool:
    """A table whose rows are not just the few parts of a point, an edge or a query."""
    inner = domain.inner_rules(rules)
    widths = [rule.length.high for rule in inner if rule.length]
    is_narrow = any(isinstance(width, int) and width <= 4 for width in widths)
    return not (is_narrow or _is_graph(rules) or any(rule.items for rule in inner))


def _implied_by_shapes(
    params: tuple[Param, ...], layers: Iterable[Mapping[str, Constraint]]
) -> list[dict[str, Constraint]]:
    """What a shape says of the parameter that is its length."""
    implied = []
    for name, _ in params:
        rules = domain.rules_for(name, layers)
        lengths = [r.length.high for r in rules if r.length and r.length.low == r.length.high]
        shape = shape_of(rules)
        for length in (each for each in lengths if isinstance(each, str)):
            if "brackets" in shape:
                implied.append({length: Constraint(step=2)})
            nodes = next((rule.nodes for rule in rules if rule.nodes), None)
            if nodes and _is_graph(rules) and length not in nodes.names:
                gaps = ["Sub", nodes.high, nodes.low]
                pairs = ["Mult", gaps, ["Add", gaps, 1]]
                most: Expression = None
                if not shape.isdisjoint(("tree", "forest")):
                    most = gaps
                elif "simple" in shape:
                    is_two_way = "directed" in shape and "acyclic" not in shape
                    most = pairs if is_two_way else ["Div", pairs, 2]
                fewest = None if shape.isdisjoint(("tree", "connected")) else gaps
                # The last term has the nodes drawn first.
                most = most or ["Add", 10**18, gaps]
                implied.append({length: Constraint(Range(fewest, most, ""))})
    return implied
