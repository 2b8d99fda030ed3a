"""A run of calls to a class's methods, and the list of their results."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.values.types.base import Mismatch, Tokens, Type, Written, conform_each
from judge.values.types.sequences import Array, String


class Param(NamedTuple):
    name: str
    type: Type


class Method(NamedTuple):
    name: str
    params: tuple[Param, ...]
    returns: Type


class _Record(Type):
    """A list with a type for each place."""

    @abstractmethod
    def _places(self, value: list[Any]) -> Sequence[Type]: ...

    def item_types(self, value: list[Any]) -> list[Type]:
        if len(types := list(self._places(value))) != len(value):
            raise Mismatch(value, f"a list of {len(types)}")
        return types

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, list)
        return conform_each(value, self.item_types(value), lenient)

    def _read(self, written: Written) -> Any:
        items = written.items(self)
        try:
            types = self.item_types([each.text() if each.is_text else [] for each in items])
        except Mismatch as mismatch:
            raise written.refusal(mismatch.wanted) from None
        return [type.read(each) for type, each in zip(types, items, strict=True)]


class Call(_Record):
    """`[name, argument, …]`"""

    name = "call"

    def __init__(self, methods: tuple[Method, ...]) -> None:
        self.methods = methods

    def _places(self, value: list[Any]) -> list[Type]:
        for method in self.methods:
            if value[:1] == [method.name]:
                return [String(), *(param.type for param in method.params)]
        names = ", ".join(method.name for method in self.methods)
        raise Mismatch(value, f"a call, [name, argument, …], to one of {names}")

    def _to_text(self, value: list[Any], quoted: bool) -> str:
        typed = zip(self._places(value)[1:], value[1:], strict=True)
        words = [value[0], *(type.to_text(each, quoted) for type, each in typed)]
        return " ".join(words).replace("\n", " ")

    def _from_text(self, tokens: Tokens) -> Any:
        name = tokens.take()
        return [name, *(type.from_text(tokens) for type in self._places([name])[1:])]

    def _layout(self, quoted: bool) -> str:
        calls = (" ".join([each.name, *(p.name for p in each.params)]) for each in self.methods)
        return " or ".join(f"`{call}`" for call in calls)


class Calls(Array):
    constraint_keys = ("length",)

    def __init__(self, methods: tuple[Method, ...]) -> None:
        super().__init__(Call(methods))
        self.methods = methods


class Results(_Record):
    """What each call of a run gave."""

    name = "tuple"

    def __init__(self, types: Sequence[Type]) -> None:
        self._types = types

    def _places(self, value: list[Any]) -> Sequence[Type]:
        return self._types

    def _to_text(self, value: list[Any], quoted: bool) -> str:
        typed = zip(self._types, value, strict=True)
        return "\n".join(type.to_text(each, quoted) for type, each in typed)

    def _from_text(self, tokens: Tokens) -> Any:
        return [type.from_text(tokens) for type in self._types]

    def _layout(self, quoted: bool) -> str:
        return "each call's result, or `null` for none"
