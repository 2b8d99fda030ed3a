"""A value as its type is usually written: `(1, 2)`, `{1, 2}`, `{1: 2}`, `raises ValueError`."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from judge.values.brief import brief
from judge.values.types.base import Mismatch, Type
from judge.values.types.bigint import BigInt
from judge.values.types.keyed import Map, Set
from judge.values.types.records import Record, Tuple
from judge.values.types.replies import PRINTS, RAISES, RETURNS, CallReply
from judge.values.types.scalars import Void
from judge.values.types.sequences import Container

_ENDS = 20
"""The digits shown at each end of a number that is too long."""


def displayed(type: Type, value: Any, width: int = 60) -> str:
    """From its JSON form. What is not of the type is shown as JSON."""
    text = ""
    try:
        for piece in _pieces(type, value, width):
            if len(text := text + piece) > width:
                return text[: width - 1] + "…"
    except Mismatch:
        return brief(value, width)
    return text


def _pieces(type: Type, value: Any, width: int) -> Iterator[str]:
    if isinstance(type, CallReply):
        yield from _of_reply(type, type.opened(value), width)
    elif isinstance(type, Map) and isinstance(value, dict):
        entries = (_of_entry(type, key, item, width) for key, item in value.items())
        yield from _joined("{}", entries)
    elif isinstance(type, Container | Record) and isinstance(value, list):
        types = repeat(type.item) if isinstance(type, Container) else type.item_types(value)
        brackets = "{}" if isinstance(type, Set) else "()" if isinstance(type, Tuple) else "[]"
        yield from _joined(brackets, map(_pieces, types, value, repeat(width)))
    elif isinstance(type, BigInt) and str(value).lstrip("-").isdigit() and len(str(value)) > width:
        digits = str(value)
        yield f"{digits[:_ENDS]}…{digits[-_ENDS:]} ({len(digits.lstrip('-')):,} digits)"
    else:
        yield brief(value, width)


def _joined(brackets: str, items: Iterable[Iterable[str]]) -> Iterator[str]:
    yield brackets[0]
    for index, pieces in enumerate(items):
        yield ", " * bool(index)
        yield from pieces
    yield brackets[1]


def _of_entry(type: Map, text: str, value: Any, width: int) -> Iterator[str]:
    yield from _pieces(type.key, type.key_from(text), width)
    yield ": "
    yield from _pieces(type.value, value, width)


def _of_reply(type: CallReply, reply: dict[str, Any], width: int) -> Iterator[str]:
    printed = f"{PRINTS} {brief(reply[PRINTS], width)}" if reply.get(PRINTS) else ""
    if RAISES in reply:
        yield f"{printed} and " * bool(printed) + f"{RAISES} {reply[RAISES]}"
    elif printed and type.returns == Void():
        yield printed
    else:
        yield f"{printed} and {RETURNS} " * bool(printed)
        yield from _pieces(type.returns, reply.get(RETURNS), width)
