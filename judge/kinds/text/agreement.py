"""The judge's end of agreement.c, which only saves time."""

import ctypes
import os
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from judge.sandbox import libc
from judge.sandbox.own_code import built
from judge.values.comparison import Comparison


class _Rules(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_double) for name in ("absolute", "relative")),
        *((name, ctypes.c_int) for name in ("tolerant", "ignore_case", "keeps_lines")),
    )


@cache
def native() -> Callable[..., int] | None:
    if not (library := built(Path(__file__).with_name("agreement.c"), "-O3", "-shared", "-fPIC")):
        return None
    try:
        # Left open: the loader knows a library by its path, which must never become another's.
        descriptor = libc.call("memfd_create", b"agreement", libc.MFD_CLOEXEC)
        with open(descriptor, "wb", closefd=False) as file:
            file.write(library)
        function = ctypes.CDLL(f"/proc/{os.getpid()}/fd/{descriptor}").agree
    except (OSError, AttributeError):
        return None
    text = ctypes.c_char_p, ctypes.c_int64
    function.argtypes = *text, *text, ctypes.POINTER(ctypes.c_int64), ctypes.POINTER(_Rules)
    function.restype = ctypes.c_int64
    return function


def agreeing(expected: Iterator[bytes], got: Iterator[bytes], comparison: Comparison) -> int | None:
    """How many tokens or lines surely agree, or None if all do. No piece may divide a token."""
    if (agree := native()) is None:
        return 0
    tolerances = comparison.absolute or 0, comparison.relative or 0
    rules = _Rules(*tolerances, comparison.tolerant, comparison.ignore_case, comparison.keeps_lines)
    sides, pieces, offsets, count = (expected, got), [b"", b""], (ctypes.c_int64 * 2)(), 0
    while ended := [side for side in (0, 1) if offsets[side] == len(pieces[side])]:
        side, other = ended[0], 1 - ended[0]
        if (piece := next(sides[side], None)) is None:
            rest = chain([pieces[other][offsets[other] :]], sides[other])
            return count if any(map(bytes.strip, rest)) else None
        pieces[side], offsets[side] = piece, 0
        count += agree(pieces[0], len(pieces[0]), pieces[1], len(pieces[1]), offsets, rules)
    return count
