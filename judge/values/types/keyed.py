"""Sets and maps. An argument keeps its order, as a solution can see it; an answer's is free."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from judge.values.brief import brief
from judge.values.types.base import Mismatch, Type, Written
from judge.values.types.bigint import from_digits
from judge.values.types.records import Tuple
from judge.values.types.scalars import Char
from judge.values.types.sequences import Container, String

if TYPE_CHECKING:
    from judge.values.rng import Rng


_decode_key = json.JSONDecoder(parse_int=from_digits).decode
_encode_key = json.JSONEncoder(ensure_ascii=False).encode


def identity(value: Any) -> Any:
    """Sorts any values of one type, and is the same for equal ones."""
    if isinstance(value, list):
        return 3, tuple(map(identity, value))
    return (0,) if value is None else (2 if isinstance(value, str) else 1, value)


class Keyed(Container):
    """Each of its items has a key that no other has."""

    key: Type
    repeats: ClassVar[str]

    def key_of(self, item: Any) -> Any:
        return item

    def _with_key_in_order(self, item: Any) -> Any:
        return self.key.in_order(item)

    def assemble(self, items: list[Any], rng: "Rng", form: str, order: str) -> list[Any]:
        standard = map(self._with_key_in_order, items)
        return list({identity(self.key_of(item)): item for item in standard}.values())

    def in_order(self, value: Any) -> Any:
        items = super().in_order(value)
        return items and sorted(items, key=lambda item: identity(self.key_of(item)))

    def _all_different(self, items: list[Any]) -> list[Any]:
        keys = list(map(self.key_of, items))
        if self.key.all_plainly_fit(keys) and len(set(keys)) == len(keys):
            return items
        items, seen = list(map(self._with_key_in_order, items)), set()
        for key in map(self.key_of, items):
            if identity(key) in seen:
                raise Mismatch(key, f"a {self.name} has each only once", role=self.repeats)
            seen.add(identity(key))
        return items


class Set(Keyed):
    name, repeats = "set", "repeats"
    constraint_keys = ("length", "each", "chars")

    def __init__(self, item: Type) -> None:
        self.item = self.key = item

    def __str__(self) -> str:
        return f"Set<{self.item}>" + "?" * self.nullable

    def described(self) -> dict[str, Any]:
        return super().described() | {"element": self.item.described()}

    def _conform(self, value: Any, lenient: bool) -> Any:
        return self._all_different(super()._conform(value, lenient))

    def _read(self, written: Written) -> Any:
        # YAML's own way to write one is `{a, b}`.
        fields = written.fields()
        if fields is None or not all(each.is_null for each in fields.values()):
            return super()._read(written)
        return [_read_key(self.key, text, written) for text in fields]

    def _layout(self, quoted: bool) -> str:
        return f"its size, then its items in any order, {self.row_layout(quoted)}"


class Map(Keyed):
    """Its items are `[key, value]`. People see a mapping, with any key but text written as JSON."""

    name, repeats = "map", "repeats the key"
    constraint_keys = ("length", "keys", "each")
    item: Tuple

    def __init__(self, key: Type, value: Type) -> None:
        self.key, self.value, self.item = key, value, Tuple((key, value))

    def __str__(self) -> str:
        return f"Map<{self.key},{self.value}>" + "?" * self.nullable

    def walk(self) -> Iterator[Type]:
        yield self
        yield from self.key.walk()
        yield from self.value.walk()

    def described(self) -> dict[str, Any]:
        return super().described() | {"parts": self.item.described()["parts"]}

    @property
    def has_text_keys(self) -> bool:
        return _is_text(self.key)

    def key_of(self, item: Any) -> Any:
        return item[0]

    def _with_key_in_order(self, item: Any) -> Any:
        return [self.key.in_order(item[0]), item[1]]

    def _conform(self, value: Any, lenient: bool) -> Any:
        if type(value) is not dict:
            self._require(value, list)
            return self._all_different(super()._conform(value, lenient))
        items = []
        for text, each in value.items():
            key = self.key_from(text, lenient)
            try:
                items.append([key, self.value.conform(each, lenient)])
            except Mismatch as mismatch:
                mismatch.steps.insert(0, brief(key))
                raise
        return self._all_different(items)

    def key_from(self, text: str, lenient: bool = False) -> Any:
        """From its text in a mapping."""
        key: Any = text
        try:
            if not _is_text(self.key):
                key = _decode_key(text)
            return self.key.conform(key, lenient)
        except (ValueError, RecursionError, Mismatch):
            raise Mismatch(key, f"its keys are of type {self.key}", role="has the key") from None

    def _to_json(self, value: list[Any]) -> Any:
        def text(key: Any) -> str:
            return key if _is_text(self.key) else _encode_key(key)

        return {text(key): self.value.to_json(each) for key, each in value}

    def _read(self, written: Written) -> Any:
        if (fields := written.fields()) is None:
            if written.is_text:
                raise written.refusal(f"keys and values, as in {{key: value}}, for type {self}")
            return super()._read(written)
        return [[_read_key(self.key, k, written), self.value.read(v)] for k, v in fields.items()]

    def _layout(self, quoted: bool) -> str:
        return (
            "its size, then its entries in any order, each on a new line: a key "
            f"({self.key.layout(quoted)}) and its value ({self.value.layout(quoted)})"
        )


def _is_text(type: Type) -> bool:
    return isinstance(type, String | Char) and not type.nullable


def _read_key(type: Type, text: str, whole: Written) -> Any:
    return text if _is_text(type) else type.read(whole.key(text))
