"""Drawing one argument in a given style."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from judge.values.constraints import Constraint, obeys, sort_key
from judge.values.rng import Rng
from judge.values.sampling import domain, scalars, shapes
from judge.values.sampling.domain import Impossible, Rules
from judge.values.sampling.style import Style
from judge.values.signature import Args
from judge.values.types.base import Type
from judge.values.types.calls import Call
from judge.values.types.keyed import Keyed, Map, identity
from judge.values.types.records import Tuple
from judge.values.types.scalars import Char, Int, Integer, Number, Scalar, Scale
from judge.values.types.sequences import Array, Sequence, String

_MOST_ITEMS = 1_000_000
"""In one argument, however large its constraints let it be."""
LONGEST = 4 * _MOST_ITEMS
"""Of a row whose length another value fixes."""
_TRIES_FOR_A_KEY = 4

Keys = dict[Type, list[Any]]
"""By type, those of the sets and maps drawn so far. Other values are looked up in them."""


class Draw:
    _node_type: type[Integer] = Int

    def __init__(
        self, rng: Rng, style: Style, args: Args, name: str, turn: int, keys: Keys
    ) -> None:
        self._rng, self._style, self._args, self._name = rng, style, args, name
        self._turn, self._keys = turn, keys
        self._drawers: dict[tuple[str, int, int], Callable[[], int]] = {}

    def argument(self, type: Type, rules: Rules, is_size: bool) -> Any:
        if self._keys and (known := self._known(type, rules)):
            return known[0]
        if not isinstance(type, Integer) or domain.options_of(type, rules):
            return self._value(type, rules, 0, _MOST_ITEMS)
        low, high = domain.number_ends(type, rules, self._args)
        rng, pick = self._rng, self._style.pick
        if type.nullable and rng.chance(0.2):
            return None
        if is_size and low >= 0:
            if self._style.busy:
                return scalars.clamp(rng.int(4, max(10, 2 * (self._style.cap or 0))), low, high)
            return self._length(low, high, 0, high)
        if self._style.busy and any(rule.names for rule in rules):
            return scalars.spread(rng, self._turn, low, high)
        if pick == "related":
            rows = [row for value in self._args.values() for row in rows_of_numbers(value)]
            wanted = (scalars.related(rng, rows) for _ in range(3 if rows else 0))
            if fitting := [number for number in wanted if low <= number <= high]:
                return fitting[0]
            pick = rng.choice(("modest", "random"))
        return scalars.drawer(rng, pick, low, high)()

    def _value(
        self, type: Type, rules: Rules, depth: int, room: int, length: int | None = None
    ) -> Any:
        if type.nullable and self._rng.chance(0.2):
            return None
        if self._keys and depth and length is None and (known := self._known(type, rules)):
            return known[0]
        if isinstance(type, Call):
            return self._call(type, rules, depth)
        if isinstance(type, Tuple):
            share = room // len(type.parts)
            return [
                self._value(part, domain.inner_rules(rules, index), depth + 1, share)
                for index, part in enumerate(type.parts)
            ]
        if isinstance(type, Keyed):
            return self._keyed(type, rules, depth, room)
        if isinstance(type, Sequence) and not domain.options_of(type, rules):
            items = self._items(type.drawn_item, rules, depth, room, length)
            return type.assemble(items, self._rng, self._style.form, self._style.order)
        return self._scalar(type, rules)

    def _known(self, type: Type, rules: Rules) -> list[Any]:
        """Now and then, a key that has been drawn before, in a list."""
        if self._style.pick in ("low", "high") or not self._keys.get(type):
            return []
        key = self._rng.choice(self._keys[type])
        return [key] if self._rng.chance(0.5) and obeys(key, rules, self._args) else []

    def _keyed(self, type: Keyed, rules: Rules, depth: int, room: int) -> list[Any]:
        def on_each(place: int) -> Rules:
            entries = (rule.each.items for rule in rules if rule.each and rule.each.items)
            return tuple(Constraint(each=entry[place]) for entry in entries)

        if not isinstance(type, Map):
            items = keys = self._distinct(type.key, rules, depth, room)
        else:
            lengths = tuple(Constraint(length=rule.length) for rule in rules)
            keys = self._distinct(type.key, lengths + on_each(0), depth, room // 2)
            values = self._items(type.value, on_each(1), depth, room // 2, len(keys))
            items = [list(entry) for entry in zip(keys, values, strict=False)]
        self._keys.setdefault(type.key, []).extend(keys)
        return type.assemble(items, self._rng, self._style.form, self._style.order)

    def _distinct(self, item: Type, rules: Rules, depth: int, room: int) -> list[Any]:
        inner, style = domain.inner_rules(rules), self._style
        if isinstance(item, Scalar):
            drawn = self._items(item, (*rules, Constraint(distinct=True)), depth, room, None)
            shared = ((self._known(item, inner) or [each])[0] for each in drawn)
            mixed = [*shared, *drawn] if self._keys else drawn
            return list({identity(each): each for each in mixed}.values())[: len(drawn)]
        drawn = self._items(item, rules, depth, room, None)
        found = {identity(each): each for each in drawn}
        # A style such as "all equal" gives too few different ones.
        self._style = replace(style, size="random", values="random", order="as-drawn")
        repeats = 0
        while len(found) < len(drawn) and repeats < 20 + _TRIES_FOR_A_KEY * len(found):
            each = self._value(item, inner, depth + 1, room // len(drawn))
            repeats += identity(each) in found
            found[identity(each)] = each
        self._style = style
        return list(found.values())

    def _length(self, low: int, high: int, depth: int, room: int) -> int:
        style = self._style
        high = max(low, min(high, room, high if style.cap is None else style.cap))
        size = {"wide": "max" if depth else "min", "tall": "min" if depth else "max"}.get(
            style.size, style.size
        )
        if size == "min":
            return low if style.size == "min" else min(max(low, 1), high)
        return high if size == "max" else self._rng.int(low, high)

    def _items(
        self, item: Type, rules: Rules, depth: int, room: int, length: int | None
    ) -> list[Any]:
        low, high = domain.length_ends(rules, self._args)
        if low > LONGEST:
            raise Impossible(f"a length of {low:,} is too large to make")
        inner = domain.inner_rules(rules)
        distinct = any(rule.distinct for rule in rules)
        is_scalar = isinstance(item, Scalar)
        if distinct and is_scalar:
            first, last, _ = self._scale(item, inner)
            high = max(low, min(high, last - first + 1))
        count = self._length(low, high, depth, room) if length is None else length
        if self._style.busy and length is None and (nodes := self._node_range(item, inner)):
            count = scalars.clamp((nodes[1] - nodes[0] + 1) * self._rng.int(1, 4), low, high)
        items: list[Any] = [None] * count
        if depth == 0:
            # So that a bound inside it can say len(this) or len(this[0]).
            self._args[self._name] = items
        if any(rule.items for rule in rules):
            for index in range(count):
                items[index] = self._value(item, domain.inner_rules(rules, index), depth + 1, room)
        elif is_scalar:
            items = self._row(
                item, inner, count, distinct, depth, (low, high) if length is None else None
            )
        else:
            items = self._rows(items, item, rules, depth, room)
        if distinct and not is_scalar:
            items = list({repr(each): each for each in items}.values())
        if any(rule.sorted for rule in rules):
            items.sort(key=sort_key)
        return items

    def _rows(self, items: list[Any], item: Type, rules: Rules, depth: int, room: int) -> list[Any]:
        inner, rng = domain.inner_rules(rules), self._rng
        # Without a constraint to say that rows may differ, a table is the safer guess.
        table = any(rule.rectangular for rule in rules) or (
            isinstance(item, Array) and not any(rule.length or rule.items for rule in inner)
        )
        style, width = self._style, None
        for index in range(len(items)):
            if index and not table and style.cap and style.size == "max":
                self._style = replace(style, size="random")
            items[index] = self._value(item, inner, depth + 1, room // len(items), width)
            width = len(items[index]) if table and items[index] is not None else None
        self._style = style
        distinct = any(rule.distinct for rule in rules)
        nodes = self._node_range(item, inner)
        weighted = nodes and nodes[0] < nodes[1] and all(len(row or ()) == 3 for row in items)
        if style.busy and nodes and weighted and rng.chance(0.6):
            weights = domain.number_ends(Int(), domain.inner_rules(inner, 2), self._args)
            return shapes.detours(rng, len(items), nodes, weights)
        if nodes and (distinct or rng.chance(0.7)):
            pairs = shapes.edges(rng, len(items), *nodes, style.form)
            if any(rule.sorted for rule in inner):
                pairs = [sorted(pair) for pair in pairs]
            return [[*pair, *(row or ())[2:]] for pair, row in zip(pairs, items, strict=False)]
        if isinstance(item, String) and style.pick == "related" and not table and style.cap:
            for index in range(1, len(items)):
                if items[index] and (model := items[rng.int(0, index - 1)]) and rng.chance(0.7):
                    twin = "".join(shapes.akin(rng, list(model), list(items[index])))
                    low, high = domain.length_ends(inner, self._args)
                    items[index] = twin if low <= len(twin) <= high else items[index]
        if isinstance(item, Call) or distinct or rng.chance(0.6):
            return items
        return [each[:] if each else each for each in shapes.arrange(rng, items, style.order)]

    def _node_range(self, row: Type, rules: Rules) -> tuple[int, int] | None:
        """The range of a graph's nodes, if these rows begin with two that a parameter bounds."""
        if not (isinstance(row, Array) and isinstance(row.item, self._node_type)):
            return None
        if domain.length_ends(rules, self._args) not in ((2, 2), (3, 3)):
            return None
        ends = [domain.inner_rules(rules, index) for index in (0, 1)]
        if not all(any(rule.names for rule in end) for end in ends):
            return None
        ranges = {domain.number_ends(row.item, end, self._args) for end in ends}
        return ranges.pop() if len(ranges) == 1 else None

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
        low, high, value_of = self._scale(type, rules)
        draw = self._drawer(style.values, low, high)
        numbers = [draw() for _ in range(count)]
        if style.order == "consecutive" and count <= high - low + 1:
            start = min(numbers[0] if numbers else low, high - count + 1)
            numbers = list(range(start, start + count))
        elif distinct:
            numbers = _made_distinct(rng, numbers, low, high)
        if not (distinct and style.order in ("palindrome", "nested", "periodic", "runs")):
            numbers = shapes.arrange(rng, numbers, style.order)
        items: list[Any] = [
            None if type.nullable and rng.chance(0.2) else value_of(n) for n in numbers
        ]
        if isinstance(type, Char) and not distinct and (style.order == "nested" or rng.chance(0.4)):
            items = (
                shapes.brackets(rng, count, "".join(domain.options_of(type, rules) or ())) or items
            )
        related = style.pick == "related" and not (style.busy and rng.chance(0.7))
        if related and lengths and not depth and not distinct and items:
            models = [list(v) for v in self._args.values() if isinstance(v, list | str) and v]
            models = [m for m in models if all(_is_like(each, items[0]) for each in m)]
            twin = shapes.akin(rng, rng.choice(models), items) if models else items
            items = twin if lengths[0] <= len(twin) <= lengths[1] else items
        return items

    def _scalar(self, type: Type, rules: Rules) -> Any:
        low, high, value_of = self._scale(type, rules)
        kind = self._style.values
        # A place in another argument, such as a click, is best spread over all of it.
        if any(rule.names for rule in rules) and kind not in ("low", "high", "extremes"):
            kind = "random"
        return value_of(self._drawer(kind, low, high)())

    def _scale(self, type: Type, rules: Rules) -> Scale:
        if options := domain.options_of(type, rules):
            if self._style.busy and isinstance(type, Char) and len(options) > 12:
                options = scalars.few_letters(options, 2 + (self._style.values == "random"))
            return 0, len(options) - 1, options.__getitem__
        assert isinstance(type, Number)
        low, high = domain.number_ends(type, rules, self._args)
        return type.scale(low, high, coarse=self._style.values == "small")

    def _drawer(self, kind: str, low: int, high: int) -> Callable[[], int]:
        # One for the whole argument, so that all the rows of a table share their few values.
        if (kind, low, high) not in self._drawers:
            self._drawers[kind, low, high] = scalars.drawer(self._rng, kind, low, high)
        return self._drawers[kind, low, high]

    def _call(self, type: Call, rules: Rules, depth: int) -> list[Any]:
        earlier = sum(call is not None for call in self._args[self._name][:3])
        # A run begins with calls that take arguments, since those tend to put something in.
        weights = {
            index: 3.0 if method.params else 0.3 + earlier / 2
            for index, method in enumerate(type.methods)
        }
        method = type.methods[self._rng.choice(weights)]
        layers = [rule.calls[method.name] for rule in rules if rule.calls]
        return [
            method.name,
            *(
                self._value(param.type, tuple(layer[i] for layer in layers), depth + 1, 100)
                for i, param in enumerate(method.params)
            ),
        ]


def _is_like(one: Any, other: Any) -> bool:
    return one is not None and type(one) is type(other) and (type(one) is not str or len(one) == 1)


def rows_of_numbers(value: Any) -> Iterator[list[int]]:
    if isinstance(value, list):
        if numbers := [item for item in value if type(item) is int]:
            yield numbers
        for item in value[:20]:
            yield from rows_of_numbers(item)


def _made_distinct(rng: Rng, numbers: list[int], low: int, high: int) -> list[int]:
    """Each repeat is replaced by an unused number near the others."""
    if len(numbers) > high - low + 1:
        raise Impossible(f"there are not {len(numbers)} different values to choose from")
    taken = dict.fromkeys(numbers)
    if len(taken) < len(numbers):
        centre, reach = numbers[0], rng.choice((1, 2)) * len(numbers)
        spare = rng.ints(
            len(numbers), max(low, centre - reach), min(high, centre + reach), distinct=True
        )
        taken |= dict.fromkeys(spare)
    return list(taken)[: len(numbers)]
