"""A standard output that can keep what one call prints."""

import io
import os
import sys
from typing import Any

_write = os.write


class _Tap(io.RawIOBase):
    def __init__(self, limit: int) -> None:
        self.kept: bytearray | None = None
        self._limit = limit

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Closing it must not silence the cases that follow."""

    def write(self, data: Any) -> int:
        if self.kept is None:
            return _write(1, data)
        self.kept += data
        if len(self.kept) > self._limit:
            # The sandbox counts what really goes out, and stops a program that prints too much.
            self.let_out()
        return len(data)

    def let_out(self) -> None:
        rest, self.kept = memoryview(bytes(self.kept or b"")), None
        while rest:
            rest = rest[_write(1, rest) :]


class Recorder:
    def __init__(self, limit: int) -> None:
        self._tap = _Tap(limit)
        self.stream = io.TextIOWrapper(io.BufferedWriter(self._tap), "utf-8", "backslashreplace")

    def start(self) -> None:
        self._flush()
        self._tap.kept = bytearray()

    def stop(self) -> str:
        self._flush()
        kept, self._tap.kept = self._tap.kept or b"", None
        return kept.decode(errors="replace")

    def abandon(self) -> None:
        """For a call that failed: what it printed may help its author."""
        self._flush()
        self._tap.let_out()

    def _flush(self) -> None:
        for stream in (sys.stdout, self.stream):
            try:
                stream.flush()
            except (ValueError, AttributeError):
                continue
