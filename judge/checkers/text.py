"""Comparing a program's output with the expected output, a piece at a time."""

import hashlib
import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from judge.checkers.comparison import RIGHT, Check, Comparison
from judge.checkers.values import compare_values
from judge.model.case import INLINE_LIMIT, Blob, blob_size, open_blob
from judge.model.values import brief

_PIECE = 1 << 18
_NUMBER = re.compile(rb"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def compare_text(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    if comparison.order != "fixed":
        return _lines_in_any_order(expected, got, comparison)
    if comparison.by_tokens:
        return _by_tokens(expected, got, comparison)
    return _by_lines(expected, got, comparison)


def _shown(text: bytes | None) -> str:
    return "the end of the output" if text is None else brief(text[:200].decode(errors="replace"))


def _pieces(blob: Blob) -> Iterator[bytes]:
    """The text in pieces that never divide a token."""
    held: list[bytes] = []
    with open_blob(blob) as file:
        while piece := file.read(_PIECE):
            cut = max(piece.rfind(space) for space in (b" ", b"\n", b"\t")) + 1
            if cut:
                yield b"".join([*held, piece[:cut]])
                held.clear()
            held.append(piece[cut:])
    yield b"".join(held)


def _by_tokens(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    wanted, found = (chain.from_iterable(map(bytes.split, _pieces(b))) for b in (expected, got))
    for index, (one, other) in enumerate(zip_longest(wanted, found)):
        if one != other and not _same_token(one, other, comparison):
            where = f"line {_line_of_token(got, index)}: " if index and other is not None else ""
            found_text = "no output" if other is None and not index else _shown(other)
            return Check(0, f"{where}expected {_shown(one)}, got {found_text}")
    return RIGHT


def _same_token(expected: bytes | None, got: bytes | None, comparison: Comparison) -> bool:
    if expected is None or got is None:
        return False
    if comparison.ignore_case and expected.lower() == got.lower():
        return True
    numbers = comparison.tolerant and _NUMBER.fullmatch(expected) and _NUMBER.fullmatch(got)
    return bool(numbers) and comparison.close_enough(float(expected), float(got))


def _line_of_token(blob: Blob, index: int) -> int:
    line = 1
    for piece in _pieces(blob):
        before = piece.split(None, index)
        if len(before) > index:
            return line + piece.count(b"\n", 0, len(piece) - len(before[-1]))
        line, index = line + piece.count(b"\n"), index - len(before)
    return line


def _lines(blob: Blob) -> Iterator[bytes]:
    with open_blob(blob) as file:
        for line in file:
            yield line.removesuffix(b"\n").removesuffix(b"\r")


def _by_lines(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    for number, (one, other) in enumerate(zip_longest(_lines(expected), _lines(got)), 1):
        # Empty lines at the very end make no difference.
        if (one or b"") != (other or b"") and not _same_line(one, other, comparison):
            spacing = one and other and one.split() == other.split()
            hint = " (only the spacing differs)" if spacing else ""
            return Check(0, f"line {number}: expected {_shown(one)}, got {_shown(other)}{hint}")
    return RIGHT


def _same_line(expected: bytes | None, got: bytes | None, comparison: Comparison) -> bool:
    if expected is None or got is None or not (comparison.tolerant or comparison.ignore_case):
        return False
    pairs = zip_longest(re.split(rb"(\s+)", expected), re.split(rb"(\s+)", got))
    return all(one == other or _same_token(one, other, comparison) for one, other in pairs)


def _rows(blob: Blob, comparison: Comparison) -> Iterator[list[bytes]]:
    for line in _lines(blob):
        line = line.lower() if comparison.ignore_case else line
        if tokens := line.split():
            if comparison.order == "any-nested":
                yield sorted(tokens)
            else:
                yield tokens if comparison.by_tokens else [line]


def _lines_in_any_order(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    if comparison.tolerant or max(blob_size(expected), blob_size(got)) <= INLINE_LIMIT:
        wanted, found = (
            [_row_value(row, comparison) for row in _rows(blob, comparison)]
            for blob in (expected, got)
        )
        return compare_values(wanted, found, comparison)
    # A sum of hashes is the same for any order of the same lines, and takes no memory.
    wanted_sum, found_sum = (
        sum(int.from_bytes(hashlib.sha256(b" ".join(row)).digest()) for row in _rows(b, comparison))
        for b in (expected, got)
    )
    return RIGHT if wanted_sum == found_sum else Check(0, "not the expected lines, in any order")


def _row_value(row: list[bytes], comparison: Comparison) -> Any:
    if not comparison.tolerant:
        return b" ".join(row).decode(errors="backslashreplace")
    return [float(t) if _NUMBER.fullmatch(t) else t.decode(errors="backslashreplace") for t in row]
