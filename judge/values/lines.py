"""Lines of output as values, so that they can be compared in any order."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from judge.values.comparison import Check, Comparison, compare_values

NUMBER = re.compile(rb"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def compare_lines(expected: Iterable[bytes], got: Iterable[bytes], comparison: Comparison) -> Check:
    wanted, found = (
        [_value(row, comparison) for row in rows(lines, comparison)] for lines in (expected, got)
    )
    return compare_values(wanted, found, comparison)


def rows(lines: Iterable[bytes], comparison: Comparison) -> Iterator[list[bytes]]:
    """What counts of each line that is not empty."""
    for line in lines:
        line = line.lower() if comparison.ignore_case else line
        if tokens := line.split():
            if comparison.order == "any-nested":
                yield sorted(tokens)
            else:
                yield tokens if comparison.by_tokens else [line]


def without_ending(line: bytes) -> bytes:
    return line.removesuffix(b"\n").removesuffix(b"\r")


def _value(row: list[bytes], comparison: Comparison) -> Any:
    if not comparison.tolerant:
        return b" ".join(row).decode(errors="backslashreplace")
    return [float(t) if NUMBER.fullmatch(t) else t.decode(errors="backslashreplace") for t in row]
