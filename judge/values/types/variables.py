"""A type that a class template leaves open."""

from typing import Any, NoReturn

from judge.values.types.base import Type

SIGIL = "$"


class TypeVariable(Type):
    """It is only ever shown, as in starter code. No value has it."""

    name = "variable"

    def __init__(self, letter: str) -> None:
        self.letter = letter

    def __str__(self) -> str:
        return SIGIL + self.letter + "?" * self.nullable

    def described(self) -> dict[str, Any]:
        return super().described() | {"letter": self.letter}

    def _has_no_values(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError(f"{self.letter} stands for a type, and has no values")

    _conform = _read = _to_text = _from_text = _layout = _has_no_values
