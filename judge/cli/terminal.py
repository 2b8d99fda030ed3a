"""Writing to the terminal. Whatever came from a user goes through `clean` on its way."""

import json
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

HELD, FELL_SHORT, BAD_INPUT, JUDGE_FAILED = range(4)

# Control characters, and those that reorder or break a line unseen.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text).expandtabs(4)


def clean_line(text: str) -> str:
    return clean(text).replace("\n", "\\n")


def style(text: str, colour: str | None = None, **attributes: bool) -> str:
    """Click removes this again where the output is not a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return click.style(text, fg=colour, **attributes)


def say(*lines: str) -> None:
    _clear_progress()
    click.echo("\n".join(line.rstrip() for line in lines))


def say_json(line: Any) -> None:
    _clear_progress()
    click.echo(json.dumps(line))


def complain(message: str, label: str = "error") -> None:
    _clear_progress()
    colour = "red" if label == "error" else "yellow"
    click.echo(f"{style(f'{label}:', colour, bold=True)} {clean(message)}", err=True)


def warn(message: str) -> None:
    complain(message, "warning")


def width_of(text: str) -> int:
    return len(click.unstyle(text))


def table(rows: Sequence[Sequence[str]], right: Iterable[int] = (), indent: str = "") -> list[str]:
    """Lines with the columns lined up; those in `right` are lined up on the right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    right = set(right)

    def padded(index: int, cell: str) -> str:
        padding = " " * (widths[index] - width_of(cell))
        return padding + cell if index in right else cell + padding

    return [indent + "  ".join(padded(*each) for each in enumerate(row)) for row in rows]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Progress:
    """One line on a terminal's standard error that is written over. It needs no thread."""

    def __init__(self) -> None:
        self._shown_at, self._stage = 0.0, ""

    def __call__(self, text: str) -> None:
        if not _shows_progress():
            return
        # A count may be passed over, but not a new stage, which may be a long one.
        stage = re.sub(r"[\d.,]", "", text)
        if stage != self._stage or time.monotonic() - self._shown_at > 0.05:
            self._shown_at, self._stage = time.monotonic(), stage
            sys.stderr.write(f"\r\x1b[K{clean_line(text)[:78]}\r")
            sys.stderr.flush()


def _shows_progress() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _clear_progress() -> None:
    if _shows_progress():
        sys.stderr.write("\x1b[K")
        sys.stderr.flush()


@contextmanager
def progress() -> Iterator[Progress]:
    try:
        yield Progress()
    finally:
        _clear_progress()
