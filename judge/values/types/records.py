"""The types whose values are a list with a type for each place."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from judge.values.types.base import Mismatch, Tokens, Type, Written, conform_each
from judge.values.types.sequences import Container


class Record(Type):
    @abstractmethod
    def _places(self, value: list[Any]) -> Sequence[Type]: ...

    def item_types(self, value: list[Any]) -> list[Type]:
        if len(types := list(self._places(value))) != len(value):
            raise Mismatch(value, f"a list of {len(types)}")
        return types

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, list)
        return conform_each(value, self.item_types(value), lenient)

    def in_order(self, value: Any) -> Any:
        typed = zip(self._places(value), value or (), strict=False)
        return value and [type.in_order(each) for type, each in typed]

    def _to_json(self, value: list[Any]) -> Any:
        return [type.to_json(each) for type, each in zip(self._places(value), value, strict=True)]

    def _read(self, written: Written) -> Any:
        items = written.items(self)
        try:
            types = self.item_types([each.text() if each.is_text else [] for each in items])
        except Mismatch as mismatch:
            raise written.refusal(mismatch.wanted) from None
        return [type.read(each) for type, each in zip(types, items, strict=True)]


class Tuple(Record):
    name = "tuple"
    constraint_keys = ("items", "each")

    def __init__(self, parts: Sequence[Type]) -> None:
        self.parts = tuple(parts)

    def __str__(self) -> str:
        return f"Tuple<{','.join(map(str, self.parts))}>" + "?" * self.nullable

    def walk(self) -> Iterator[Type]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def described(self) -> dict[str, Any]:
        return super().described() | {"parts": [part.described() for part in self.parts]}

    def item_types(self, value: list[Any]) -> list[Type]:
        if len(value) != len(self.parts):
            raise Mismatch(value, f"of type {self}, which has {len(self.parts)} items")
        return list(self.parts)

    def _places(self, value: list[Any]) -> Sequence[Type]:
        return self.parts

    def _to_text(self, value: list[Any], quoted: bool) -> str:
        joint = "\n" if any(isinstance(part, Container) for part in self.walk()) else " "
        typed = zip(self.parts, value, strict=True)
        return joint.join(type.to_text(each, quoted) for type, each in typed)

    def _from_text(self, tokens: Tokens) -> Any:
        return [type.from_text(tokens) for type in self.parts]

    def _layout(self, quoted: bool) -> str:
        return ", then ".join(f"({part.layout(quoted)})" for part in self.parts)
