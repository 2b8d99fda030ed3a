"""The judge's requests and our replies. `judge/languages/outcomes.py` gives the replies."""

import _thread
import json
import os
import signal
import sys
import time
from types import FrameType
from typing import Any, NoReturn

from judge.languages.python.inside import reports

_REQUESTS, _REPLIES = 3, 4
# Our own references, so that a solution that rebinds these names does no harm by accident.
_read, _write, _exit, _thread_time = os.read, os.write, os._exit, time.thread_time
_encode = json.JSONEncoder(separators=(",", ":")).encode

STREAMS = sys.stdin, sys.stdout, sys.stderr

files: dict[str, Any] = {}
"""By name, those whose frames a report shows."""
thread_errors: list[BaseException] = []


def listen() -> None:
    """For exceptions in other threads, and for the judge asking where the program is."""

    def on_thread_error(details: Any) -> None:
        if isinstance(details.exc_value, Exception):
            thread_errors.append(details.exc_value)

    _thread._excepthook = on_thread_error
    if "threading" in sys.modules:
        sys.modules["threading"].excepthook = on_thread_error  # type: ignore[attr-defined]
    signal.signal(signal.SIGUSR1, _report_position)


def _report_position(_: int, frame: FrameType | None) -> NoReturn:
    try:
        reply("error", _encode(reports.whereabouts(frame, files)))
    finally:
        _exit(1)


def report(error: BaseException) -> None:
    word = "memory" if isinstance(error, MemoryError) else "error"
    reply(word, _encode(reports.describe(error, files)))


def request() -> str:
    chunks = [_read(_REQUESTS, 65536)]
    while not chunks[-1].endswith(b"\n"):
        if not chunks[-1]:
            _exit(0)
        chunks.append(_read(_REQUESTS, 65536))
    return b"".join(chunks).decode()


def flush(streams: tuple[Any, ...] = ()) -> None:
    for stream in streams or (sys.stdout, STREAMS[1], STREAMS[2]):
        try:
            stream.flush()
        except Exception:
            continue


def reply(word: str, body: str) -> None:
    flush()
    line = memoryview(f"{word} {body}\n".encode())
    # Asking for our CPU time makes the kernel bring it up to date before the judge reads it.
    _thread_time()
    while line:
        line = line[_write(_REPLIES, line) :]
