"""The kinds of problem, by the name that problem.yaml gives them."""

from typing import Any, TypeVar, get_args

import msgspec

from judge.kinds.function.kind import Function
from judge.kinds.tests.kind import Tests
from judge.kinds.text.kind import Interactive, Stdin
from judge.values.notation import type_named
from judge.values.types.base import Type

T = TypeVar("T")

AnyKind = Function | Stdin | Interactive | Tests
"""The classes that are a `Kind`. msgspec needs them spelled out to read one back."""

KINDS: dict[str, type[AnyKind]] = {kind.name: kind for kind in get_args(AnyKind)}


def _notation(value: object) -> str:
    if not isinstance(value, Type):
        raise NotImplementedError(f"{type(value).__name__} cannot be written as JSON")
    return str(value)


def _from_notation(_: type, text: Any) -> Type:
    return type_named(str(text))


def to_json(holder: object) -> bytes:
    """Anything that holds a kind, such as a problem."""
    return msgspec.json.encode(holder, enc_hook=_notation)


def from_json(content: bytes, holder: type[T]) -> T:
    return msgspec.json.decode(content, type=holder, dec_hook=_from_notation)
