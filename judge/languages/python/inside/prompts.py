"""Marking prompts and each wait for input, as `judge/languages/running/prompts.py` says."""

import builtins
import io
import os
import sys
from typing import Any

from judge.languages.python.inside import channel

_write = os.write
# Beyond what anyone would type, a line at a time could cost a right program its time limit.
_MOST_WAITS = 1000


class _Lines(io.FileIO):
    """Standard input, a line at a time."""

    waits = 0

    def readinto(self, buffer: Any) -> int:
        self.waits += 1
        if self.waits > _MOST_WAITS:
            return super().readinto(buffer) or 0
        _mark_wait()
        line, ending, rest = (self.read(len(buffer)) or b"").partition(b"\n")
        if rest and not self.seekable():
            line, ending = line + ending + rest, b""
        elif rest:
            self.seek(-len(rest), os.SEEK_CUR)
        buffer[: len(line) + len(ending)] = line + ending
        return len(line) + len(ending)

    def readall(self) -> bytes:
        _mark_wait()
        return super().readall()


def _mark_wait() -> None:
    channel.flush()
    _write(1, b"\0\x05")


def install() -> None:
    plain_input, usual = builtins.input, channel.STREAMS[0]
    raw = _Lines(0, closefd=False)

    def input(prompt: object = "", /) -> str:
        wait = "\0\x05" if raw.waits >= _MOST_WAITS else ""
        return plain_input(f"\0\x02{prompt!s}\0\x03{wait}")

    builtins.input = input
    lines = io.BufferedReader(raw)
    sys.stdin = io.TextIOWrapper(lines, usual.encoding, usual.errors, newline="\n")
