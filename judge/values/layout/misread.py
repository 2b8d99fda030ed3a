"""A fault in an input, and its place."""

from typing import Any

from judge.values.bounds import Range, Unknowable
from judge.values.brief import brief
from judge.values.layout.layout import (
    Scope,
)

InputPlace = tuple[int, int]
"""A line and a column, from 0."""


class Misread(ValueError):
    def __init__(self, place: InputPlace | None, what: str) -> None:
        super().__init__(f"line {place[0] + 1}, column {place[1] + 1}: {what}" if place else what)


def size_ends(size: Range, known: Scope, place: InputPlace) -> tuple[int, Any]:
    try:
        low, high = size.ends(known)
    except Unknowable as error:
        raise Misread(place, f"the count {size.text} has no value here ({error})") from None
    if high is not None and high < 0:
        raise Misread(place, f"the count {size.text} is {high}")
    return max(0, int(low or 0)), float("inf") if high is None else int(high)


def but_has(line: str, at: int) -> str:
    if at >= len(line):
        return "but the line ends"
    return "but has a space" if not line[at:].strip() else f"but has {brief(line[at:], 20)}"
