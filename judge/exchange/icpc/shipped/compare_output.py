"""The default output validator of the ICPC package format, with its flags and two more.

`by_lines` keeps each token on its line, and forgives line endings and empty lines at the end.
With it, `space_change_sensitive` holds within each line.
"""

from __future__ import annotations

import re
import sys
from itertools import zip_longest
from pathlib import Path

NUMBER = re.compile(rb"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def pieces(text: bytes, flags: list[str]) -> list[bytes]:
    if "by_lines" in flags:
        text = re.sub(rb"\r(?=\n|\Z)", b"", text)
        if "space_change_sensitive" not in flags:
            text = b"\n".join(b" ".join(line.split()) for line in text.split(b"\n"))
        text = text.rstrip(b"\n")
    elif "space_change_sensitive" not in flags:
        return text.split()
    return re.split(rb"(\s+)", text)


def tolerance(kind: str, flags: list[str]) -> float | None:
    names = (name for name in (f"float_{kind}_tolerance", "float_tolerance") if name in flags)
    return next((float(flags[flags.index(name) + 1]) for name in names), None)


def difference(expected: bytes, got: bytes, flags: list[str]) -> str | None:
    absolute, relative = tolerance("absolute", flags), tolerance("relative", flags)
    is_tolerant, keeps_case = (absolute, relative) != (None, None), "case_sensitive" in flags
    for one, other in zip_longest(pieces(expected, flags), pieces(got, flags)):
        if one is None or other is None:
            return f"the output is too {'long' if one is None else 'short'}"
        if one == other or (not keeps_case and one.lower() == other.lower()):
            continue
        if is_tolerant and NUMBER.fullmatch(one) and NUMBER.fullmatch(other):
            allowed = max(absolute or 0, (relative or 0) * abs(float(one)))
            # A hair more, or 0.1000001 would be further than 1e-7 from 0.1.
            if abs(float(one) - float(other)) <= allowed * (1 + 1e-8) < float("inf"):
                continue
        wanted, found = (each[:100].decode(errors="replace") for each in (one, other))
        return f"expected {wanted!r}, got {found!r}"
    return None


if __name__ == "__main__":
    why = difference(Path(sys.argv[2]).read_bytes(), sys.stdin.buffer.read(), sys.argv[4:])
    Path(sys.argv[3], "judgemessage.txt").write_text(why or "right", "utf-8")
    sys.exit(43 if why else 42)
