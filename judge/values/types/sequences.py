"""The types whose values are any number of items of one type."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from judge.values.types.base import Tokens, Type, Written, conform_each
from judge.values.types.scalars import Char, Scalar

if TYPE_CHECKING:
    from judge.values.rng import Rng


class Sequence(Type):
    """A sampler draws its items and has it assemble them. A shrinker cuts spans out of it."""

    item: Type
    is_linear: ClassVar[bool] = True
    """If not, its nulls are gaps and no items, and only `smaller` can take something away."""

    @property
    def drawn_item(self) -> Type:
        return self.item

    @property
    def has_rows(self) -> bool:
        return False

    def walk(self) -> Iterator[Type]:
        yield self
        yield from self.item.walk()

    def assemble(self, items: list[Any], rng: "Rng", form: str, order: str) -> Any:
        """A value in its standard form. `form` and `order` are those of the items' `Style`."""
        return items

    def smaller(self, value: Any) -> Iterator[Any]:
        """For one that is not linear."""
        return iter(())


class String(Sequence):
    name, item = "string", Char()
    constraint_keys = ("length", "chars", "values", "sorted", "distinct", "shape", "once")

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, str)
        return value

    def all_plainly_fit(self, values: list[Any]) -> bool:
        return set(map(type, values)) == {str}

    def _read(self, written: Written) -> Any:
        return written.text()

    def _to_text(self, value: str, quoted: bool) -> str:
        return json.dumps(value) if quoted else value

    def _from_text(self, tokens: Tokens) -> Any:
        return json.loads(tokens.take()) if tokens.quoted else tokens.take()

    def _layout(self, quoted: bool) -> str:
        return "a string"

    def assemble(self, items: list[Any], rng: "Rng", form: str, order: str) -> str:
        return "".join(items)


class Container(Sequence):
    """Its value is a JSON list, and a solution can change it in place.

    Its text form is its length, and then its items as a row.
    """

    def _conform(self, value: Any, lenient: bool) -> Any:
        if lenient and isinstance(value, str) and isinstance(self.item, Char):
            return list(value)
        self._require(value, list)
        if self.item.all_plainly_fit(value):
            return value
        return conform_each(value, [self.item] * len(value), lenient)

    def in_order(self, value: Any) -> Any:
        is_flat = value is None or isinstance(self.item, Scalar | String)
        return value if is_flat else list(map(self.item.in_order, value))

    def _to_json(self, value: list[Any]) -> Any:
        return value if isinstance(self.item, Scalar) else list(map(self.item.to_json, value))

    def _read(self, written: Written) -> Any:
        if isinstance(self.item, Char) and written.is_text:
            return written.text()
        return [self.item.read(each) for each in written.items(self)]

    def _to_text(self, value: list[Any], quoted: bool) -> str:
        return f"{len(value)}\n{self.row_to_text(value, quoted)}" if value else "0"

    def _from_text(self, tokens: Tokens) -> Any:
        return self.row_from_text(tokens, int(tokens.take()))

    def _layout(self, quoted: bool) -> str:
        return f"its length, then its items, {self.row_layout(quoted)}"

    def row_to_text(self, items: list[Any], quoted: bool) -> str:
        joint = "" if self._is_word(quoted) else " " if isinstance(self.item, Scalar) else "\n"
        return joint.join(self.item.to_text(item, quoted) for item in items)

    def row_from_text(self, tokens: Tokens, length: int) -> list[Any]:
        if not (self._is_word(tokens.quoted) and length):
            return [self.item.from_text(tokens) for _ in range(length)]
        if len(word := tokens.take()) != length:
            raise ValueError(f"expected {length} characters")
        return list(word)

    def row_layout(self, quoted: bool) -> str:
        if self._is_word(quoted):
            return "as characters with no spaces"
        apart = "separated by spaces" if isinstance(self.item, Scalar) else "each on a new line"
        return f"{apart}, where an item is {self.item.layout(quoted)}"

    def _is_word(self, quoted: bool) -> bool:
        return isinstance(self.item, Char) and not (self.item.nullable or quoted)


class Array(Container):
    name = "array"
    constraint_keys: ClassVar[tuple[str, ...]] = (
        *("length", "each", "items", "chars", "sorted", "distinct", "rectangular"),
        *("shape", "nodes", "once"),
    )

    def __init__(self, item: Type, as_list: bool = False) -> None:
        """`as_list` asks for Java's `List<T>`."""
        self.item, self.as_list = item, as_list

    def __str__(self) -> str:
        return (f"List<{self.item}>" if self.as_list else f"{self.item}[]") + "?" * self.nullable

    @property
    def has_rows(self) -> bool:
        return isinstance(self.item, Array | String)

    def described(self) -> dict[str, Any]:
        return super().described() | {"element": self.item.described(), "as_list": self.as_list}
