"""What every type does. True is not 1, 1.0 is not 1, and 1 is not "1"."""

import copy
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Protocol

from judge.values.brief import brief

_DESCRIPTIONS = {
    bool: "a boolean",
    int: "an integer",
    float: "a floating-point number",
    str: "a string",
    list: "a list",
    dict: "a dictionary",
}


class Mismatch(Exception):
    """A value of the wrong type. `steps` lead to its place."""

    def __init__(self, value: Any, wanted: str, role: str = "is") -> None:
        self.value, self.wanted, self.role = value, wanted, role
        self.steps: list[int | str] = []

    def explain(self, name: str) -> str:
        kind = _DESCRIPTIONS.get(type(self.value))
        found = f"{brief(self.value)}, {kind}" if kind else "null"
        path = "".join(f"[{step}]" for step in self.steps)
        if self.role != "is":
            return f"{name}{path} {self.role} {brief(self.value)}, but {self.wanted}"
        return f"{name}{path} is {found}, but should be {self.wanted}"


class Written(Protocol):
    """A value as a person wrote it. Asked for as something that it is not, it raises an error."""

    @property
    def is_null(self) -> bool: ...

    @property
    def is_text(self) -> bool: ...

    def integer(self) -> int: ...

    def number(self) -> float: ...

    def boolean(self) -> bool: ...

    def text(self) -> str: ...

    def items(self, whole: "Type") -> "list[Written]": ...

    def fields(self) -> "dict[str, Written] | None":
        """None unless it is keys and values."""

    def key(self, text: str) -> "Written":
        """One of its keys, as a value that need not be text."""

    def refusal(self, wanted: str) -> Exception: ...


class Tokens:
    """A value's text form, as it is read. With `quoted`, strings are written as in JSON."""

    def __init__(self, text: str, quoted: bool) -> None:
        self.quoted = quoted
        self._left = (re.findall(r'"(?:[^"\\]|\\.)*"|\S+', text) if quoted else text.split())[::-1]

    @property
    def next(self) -> str | None:
        return self._left[-1] if self._left else None

    def take(self) -> str:
        if not self._left:
            raise ValueError("the text ends too soon")
        return self._left.pop()


class Type(ABC):
    """The public methods see to null, and leave every other value to those that a type defines."""

    name: ClassVar[str]
    """As a signature writes it, and as a harness knows it."""
    constraint_keys: ClassVar[tuple[str, ...]] = ()
    nullable = False

    def __str__(self) -> str:
        return self.name + "?" * self.nullable

    def __repr__(self) -> str:
        return f"type_named({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Type) and self.described() == other.described()

    def __hash__(self) -> int:
        return hash(str(self))

    @property
    def takes_null(self) -> bool:
        return self.nullable

    def or_null(self) -> "Type":
        twin = copy.copy(self)
        twin.nullable = True
        return twin

    def walk(self) -> "Iterator[Type]":
        """Itself, and each type that it is made of."""
        yield self

    def described(self) -> dict[str, Any]:
        """As JSON, for a harness."""
        return {"kind": self.name, "element": None, "nullable": self.nullable, "as_list": False}

    def conform(self, value: Any, lenient: bool = False) -> Any:
        """The value in its one standard form. With `lenient`, a string may stand for a `char[]`."""
        return None if value is None and self.takes_null else self._conform(value, lenient)

    def to_json(self, value: Any) -> Any:
        """A value in its standard form, as people see it. It conforms to the same again."""
        return None if value is None else self._to_json(value)

    def in_order(self, value: Any) -> Any:
        """With its sets and maps sorted, so that equal values are written alike."""
        return value

    def all_plainly_fit(self, values: list[Any]) -> bool:
        """A check at C's speed for the long rows that most values are. False if unsure."""
        return False

    def read(self, written: Written) -> Any:
        """It has yet to be conformed."""
        return None if written.is_null and self.takes_null else self._read(written)

    def to_text(self, value: Any, quoted: bool) -> str:
        """A value that conforms, as lines with no newline after the last."""
        return "null" if value is None else self._to_text(value, quoted)

    def from_text(self, tokens: Tokens) -> Any:
        """Raises ValueError. It has yet to be conformed."""
        if self.takes_null and tokens.next == "null":
            tokens.take()
            return None
        return self._from_text(tokens)

    def layout(self, quoted: bool) -> str:
        """Its text form in words, for a statement."""
        return self._layout(quoted) + ", or `null`" * self.nullable

    @abstractmethod
    def _conform(self, value: Any, lenient: bool) -> Any: ...

    @abstractmethod
    def _read(self, written: Written) -> Any: ...

    @abstractmethod
    def _to_text(self, value: Any, quoted: bool) -> str: ...

    @abstractmethod
    def _from_text(self, tokens: Tokens) -> Any: ...

    @abstractmethod
    def _layout(self, quoted: bool) -> str: ...

    def _to_json(self, value: Any) -> Any:
        return value

    def _require(self, value: Any, *classes: type) -> None:
        if type(value) not in classes:
            raise Mismatch(value, f"of type {self}")


def conform_each(values: list[Any], types: list[Type], lenient: bool) -> list[Any]:
    conformed: list[Any] = []
    try:
        for value, wanted in zip(values, types, strict=True):
            conformed.append(wanted.conform(value, lenient))
    except Mismatch as mismatch:
        mismatch.steps.insert(0, len(conformed))
        raise
    return conformed
