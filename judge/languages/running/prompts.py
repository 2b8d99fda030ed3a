"""Telling a program's prompts from its answer.

A program that is asked to gets its input a line at a time, as from a terminal, and puts a mark in
its output whenever it waits for a line. What `input("…")` and its like show comes between two
other marks. Text just before a wait may be a prompt or may be part of the answer, so an output
has several readings. They differ only by text that looks like a prompt, so that a program gains
no second guess by writing marks of its own.
"""

import re
from functools import cache
from pathlib import Path

MARKER = "judge-prompts.c"
VARIABLE = "JUDGE_PROMPTS"
"""In the environment, it asks Java's and JavaScript's harnesses for marks."""

_WAITS = b"\0\x05"
_CERTAIN = rb"\0\x02([^\0]*+)\0\x03"
_LONGEST = 200
_ASKS = rb"(?i:please|enter|type|input|give|choose)\b"
_UNFINISHED_PROMPT = rb"\s*+%b.*|.*[:?>$=][ \t$]*+" % _ASKS
_LINE_OF_PROMPT = rb"\s*+%b.*|.*[:?]\s*+" % _ASKS


@cache
def marker_source() -> str:
    return Path(__file__).with_name("prompts.c").read_text()


def readings(output: bytes) -> list[bytes]:
    """What the answer may be, from the one with most left out to the one with least."""
    if b"\0" not in output:
        return [output]
    pieces = output.split(_WAITS)
    parts = [*map(_parts, pieces[:-1]), (re.sub(_CERTAIN, b"", pieces[-1]), b"", b"")]
    every = (b"".join(b"".join(each[:kept]) for each in parts) for kept in (1, 2, 3))
    return list(dict.fromkeys(every))


def first_prompt(output: bytes) -> bytes:
    for piece in output.split(_WAITS, 100)[:-1]:
        if prompt := b"".join([*re.findall(_CERTAIN, piece), *_parts(piece)[1:]]):
            return prompt
    return b"".join(re.findall(_CERTAIN, output)[:1])


def _parts(piece: bytes) -> tuple[bytes, bytes, bytes]:
    """Of what came before a wait: the answer, a whole line of prompt, and an unfinished one."""
    text = re.sub(_CERTAIN, b"", piece)
    if any(re.findall(_CERTAIN, piece)):
        return text, b"", b""
    is_finished = text.endswith(b"\n")
    start = text.rfind(b"\n", 0, len(text) - is_finished) + 1
    last, shape = text[start:], _LINE_OF_PROMPT if is_finished else _UNFINISHED_PROMPT
    if len(last) > _LONGEST or not re.fullmatch(shape, last.removesuffix(b"\n")):
        return text, b"", b""
    return (text[:start], last, b"") if is_finished else (text[:start], b"", last)
