"""A run of calls to a class's methods, and the list of their results."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from judge.values.types.base import Mismatch, Tokens, Type
from judge.values.types.records import Record
from judge.values.types.replies import reply_type
from judge.values.types.sequences import Array, String


class Param(NamedTuple):
    name: str
    type: Type


class Method(NamedTuple):
    name: str
    params: tuple[Param, ...]
    returns: Type
    changes: str | None = None
    """The parameter whose final value is the answer, for a method that returns nothing."""
    raises: tuple[str, ...] = ()
    """The exceptions that are answers."""
    prints: bool = False
    access: Literal["call", "get", "set"] = "call"
    """A property is read as `name`, and set as `name=`."""

    @property
    def member(self) -> str:
        return self.name.removesuffix("=")

    @property
    def result_type(self) -> Type:
        """Of what it returns, or changes."""
        return dict(self.params)[self.changes] if self.changes else self.returns

    @property
    def answer_type(self) -> Type:
        return reply_type(self.result_type, self.raises, self.prints)


class Call(Record):
    """`[name, argument, …]`"""

    name = "call"

    def __init__(self, methods: tuple[Method, ...]) -> None:
        self.methods = methods

    def walk(self) -> Iterator[Type]:
        yield self
        for method in self.methods:
            for param in method.params:
                yield from param.type.walk()

    def described(self) -> dict[str, Any]:
        methods = {m.name: [param.type.described() for param in m.params] for m in self.methods}
        return super().described() | {"methods": methods}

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


class Results(Record):
    """What each call of a run gave."""

    name = "results"

    def __init__(self, types: Sequence[Type]) -> None:
        self._types = types

    def walk(self) -> Iterator[Type]:
        yield self
        for type in {id(type): type for type in self._types}.values():
            yield from type.walk()

    def described(self) -> dict[str, Any]:
        return super().described() | {"parts": [type.described() for type in self._types]}

    def _places(self, value: list[Any]) -> Sequence[Type]:
        return self._types

    def _to_text(self, value: list[Any], quoted: bool) -> str:
        typed = zip(self._types, value, strict=True)
        return "\n".join(type.to_text(each, quoted) for type, each in typed)

    def _from_text(self, tokens: Tokens) -> Any:
        return [type.from_text(tokens) for type in self._types]

    def _layout(self, quoted: bool) -> str:
        return "each call's result, or `null` for none"
