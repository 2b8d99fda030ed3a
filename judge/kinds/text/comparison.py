"""Comparing a program's output with the expected output, a piece at a time."""

import hashlib
import re
from collections.abc import Iterator
from itertools import chain, compress, count, islice, zip_longest
from operator import sub

from judge.kinds.text.agreement import agreeing, native
from judge.kinds.text.invisibles import quoted
from judge.model.case import INLINE_LIMIT, Blob, blob_digest, blob_size, open_blob
from judge.values.comparison import RIGHT, Check, Comparison
from judge.values.lines import NUMBER, compare_lines, rows, without_ending

_PIECE, _BATCH = 1 << 18, 4096
_NATIVE_FROM = 1 << 14
"""Below this size, loading the native code would take longer than it saves."""


def compare_text(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    has_tokens = comparison.order == "fixed" and (comparison.by_tokens or comparison.keeps_lines)
    is_native = has_tokens and blob_size(got) >= _NATIVE_FROM and native() is not None
    # Hashing an output takes as long as the native code does.
    if (type(expected) is type(got) or not is_native) and _identical(expected, got):
        return RIGHT
    if comparison.order != "fixed":
        return _lines_in_any_order(expected, got, comparison)
    start = agreeing(_pieces(expected), _pieces(got), comparison) if is_native else 0
    if start is None:
        return RIGHT
    by_parts = _by_tokens if comparison.by_tokens and not comparison.keeps_lines else _by_lines
    return by_parts(expected, got, comparison, start)


def _identical(expected: Blob, got: Blob) -> bool:
    if blob_size(expected) != blob_size(got) or bytes is type(expected) is type(got):
        return expected == got
    return blob_digest(expected) == blob_digest(got)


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


def _by_tokens(expected: Blob, got: Blob, comparison: Comparison, start: int) -> Check:
    wanted, found = (
        islice(chain.from_iterable(map(bytes.split, _pieces(blob))), start, None)
        for blob in (expected, got)
    )
    for first in count(start, _BATCH):
        ones, others = list(islice(wanted, _BATCH)), list(islice(found, _BATCH))
        if not (ones or others):
            break
        if ones == others or _all_alike(ones, others, comparison):
            continue
        for index, (one, other) in enumerate(zip_longest(ones, others), first):
            if one != other and not _same_token(one, other, comparison):
                is_placed = index and other is not None
                where = f"line {_line_of_token(got, index)}: " if is_placed else ""
                found_text = "no output" if other is None and not index else _shown(other)
                return Check(0, f"{where}expected {_shown(one)}, got {found_text}")
    return RIGHT


def _all_alike(ones: list[bytes], others: list[bytes], comparison: Comparison) -> bool:
    """Quicker than `_same_token` on each, and false when in doubt."""
    if len(ones) != len(others) or not (comparison.tolerant or comparison.ignore_case):
        return False
    one, other = b" ".join(ones), b" ".join(others)
    if comparison.ignore_case and one.lower() == other.lower():
        return True
    # Of these characters, `float` reads just what NUMBER matches.
    if not comparison.tolerant or (one + other).translate(None, b" 0123456789+-.eE"):
        return False
    try:
        wanted = list(map(float, ones))
        gaps = list(map(abs, map(sub, wanted, map(float, others))))
    except ValueError:
        return False
    least, share = comparison.absolute or 0.0, comparison.relative or 0.0
    if not (sum(gaps) < 1e300 and least < 1e300 and share < 1):
        return False
    beyond = compress(zip(gaps, wanted, strict=True), map(float(least).__lt__, gaps))
    return max(gaps) <= least or all(gap <= share * abs(number) for gap, number in beyond)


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
        yield from map(without_ending, file)


def _by_lines(expected: Blob, got: Blob, comparison: Comparison, start: int) -> Check:
    with open_blob(expected) as wanted, open_blob(got) as found:
        for number, lines in enumerate(islice(zip_longest(wanted, found), start, None), start + 1):
            if lines[0] == lines[1]:
                continue
            one, other = (line and without_ending(line) for line in lines)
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
