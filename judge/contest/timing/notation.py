"""Times as an organiser types them, and as pages show them."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from judge.files.times import read_datetime, read_duration
from judge.model.errors import InputError

YEAR = 366 * 86400


def read_span(text: str) -> float:
    """In seconds. A bare number is minutes."""
    seconds = read_duration(text, bare="m").total_seconds()
    if seconds > YEAR:
        raise InputError(f"{text!r} is longer than a year; shorten it")
    return seconds


def read_moment(text: str, now: float) -> float:
    """`now`, `+10m`, `14:30` today, or a date and time. Local time, unless it names an offset."""
    written = text.strip()
    if written.lower() == "now":
        return now
    if found := re.fullmatch(r"(?:\+|in )(.*)", written):
        return now + read_span(found[1])
    with suppress(ValueError, InputError):
        if not is_time_of_day(written):
            return read_datetime(written).timestamp()
        of_day = time.fromisoformat(written if written[2] == ":" else f"0{written}")
        return datetime.combine(datetime.fromtimestamp(now).date(), of_day).timestamp()
    raise InputError(f"{text[:40]!r} is not a time; write now, +10m, 14:30 or 2027-03-14 09:00")


def is_time_of_day(text: str) -> bool:
    return bool(re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text.strip()))


def format_moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().strftime("%Y-%m-%d %H:%M %Z")


def format_elapsed(seconds: float) -> str:
    minutes, rest = divmod(int(abs(seconds)), 60)
    return f"{'-' * (seconds <= -1)}{minutes // 60}:{minutes % 60:02}:{rest:02}"


def format_span(seconds: float) -> str:
    span = timedelta(seconds=round(seconds))
    counts = (span.days, span.seconds // 3600, span.seconds // 60 % 60, span.seconds % 60)
    parts = zip(counts, ("d", "h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 min"
