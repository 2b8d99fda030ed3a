"""Comparing a program's output with the expected output, a piece at a time."""

import hashlib
import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from judge.kinds.text.invisibles import quoted
from judge.model.case import INLINE_LIMIT, Blob, StoredFile, blob_size, open_blob
from judge.values.comparison import RIGHT, Check, Comparison
from judge.values.lines import NUMBER, compare_lines, rows, without_endings

_PIECE = 1 << 18


def compare_text(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    if _identical(expected, got):
        return RIGHT
    if comparison.order != "fixed":
        return _lines_in_any_order(expected, got, comparison)
    if comparison.by_tokens and not comparison.keeps_lines:
        return _by_tokens(expected, got, comparison)
    return _by_lines(expected, got, comparison)


def _identical(expected: Blob, got: Blob) -> bool:
    if isinstance(expected, StoredFile) and isinstance(got, StoredFile):
        return expected.digest == got.digest
    return expected == got


def _shown(text: bytes | None) -> str:
    return "the end of the output" if text is None else quoted(text[:200].decode(errors="replace"))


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
    numbers = comparison.tolerant and NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)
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
        yield from without_endings(file)


def _by_lines(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    for number, (one, other) in enumerate(zip_longest(_lines(expected), _lines(got)), 1):
        # Empty lines at the very end make no difference.
        if (one or b"") != (other or b"") and not _same_line(one, other, comparison):
            spacing = one and other and one.split() == other.split()
            hint = " (only the spacing differs)" if spacing else ""
            return Check(0, f"line {number}: expected {_shown(one)}, got {_shown(other)}{hint}")
    return RIGHT


def _same_line(expected: bytes | None, got: bytes | None, comparison: Comparison) -> bool:
    if comparison.keeps_lines:
        tokens = zip_longest((expected or b"").split(), (got or b"").split())
        return all(one == other or _same_token(one, other, comparison) for one, other in tokens)
    if expected is None or got is None or not (comparison.tolerant or comparison.ignore_case):
        return False
    pairs = zip_longest(re.split(rb"(\s+)", expected), re.split(rb"(\s+)", got))
    return all(one == other or _same_token(one, other, comparison) for one, other in pairs)


def _lines_in_any_order(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    if comparison.tolerant or max(blob_size(expected), blob_size(got)) <= INLINE_LIMIT:
        return compare_lines(_lines(expected), _lines(got), comparison)

    def fingerprint(blob: Blob) -> int:
        """A sum of hashes is the same for any order of the same lines, and takes no memory."""
        digests = (hashlib.sha256(b" ".join(row)) for row in rows(_lines(blob), comparison))
        return sum(int.from_bytes(digest.digest()) for digest in digests)

    is_same = fingerprint(expected) == fingerprint(got)
    return RIGHT if is_same else Check(0, "not the expected lines, in any order")
