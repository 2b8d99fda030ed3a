"""Times, lengths of time and penalties, as a teacher writes them in an assignment file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo

from judge.files.times import read_datetime, read_duration, read_zone
from judge.files.yaml import Node
from judge.model.errors import InputError

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@contextmanager
def _at(node: Node) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise node.error(str(error)) from None


def zone(name: str, node: Node) -> tzinfo:
    with _at(node):
        return read_zone(name)


def moment(text: str, node: Node, default: tzinfo | None) -> datetime:
    with _at(node):
        return _moment(text, default)


def _moment(text: str, default: tzinfo | None) -> datetime:
    if not (found := read_datetime(text, default)).tzinfo:
        raise InputError("a deadline needs its time zone; add a line 'time_zone: Europe/Berlin'")
    return found


def start(text: str, node: Node, default: tzinfo | None) -> datetime:
    return moment(f"{text} 00:00" if _DATE.fullmatch(text) else text, node, default)


def due(text: str, node: Node, default: tzinfo | None) -> datetime:
    with _at(node):
        return _last_instant(text, default)


def _last_instant(text: str, default: tzinfo | None) -> datetime:
    """That is on time: a date lasts all day, and 23:59 a whole minute."""
    found = _moment(f"{text} 23:59" if _DATE.fullmatch(text) else text, default)
    return found if re.search(r"\d:\d\d:\d\d", text) else found.replace(second=59)


def span(text: str, node: Node) -> timedelta:
    with _at(node):
        return read_duration(text)


def extension(text: str, node: Node, default: tzinfo) -> datetime | timedelta:
    with _at(node):
        return read_extension(text, default)


def read_extension(text: str, default: tzinfo) -> datetime | timedelta:
    if re.fullmatch(r"\d\d?:\d\d", text):
        raise InputError(f"{text!r} may be a time of day; write a date too, or write it as 6 hours")
    is_date = re.search(r"\d{4}\b.*\d|\d.*\d{4}", text)
    return _last_instant(text, default) if is_date else read_duration(text)


def amount(text: str, node: Node) -> tuple[float, bool]:
    """The number, and whether it is a percentage."""
    match = re.fullmatch(r"(\d{1,4}(?:[.,]\d{1,2})?) ?(%|points?)", text.lower())
    if not match:
        raise node.error(f"{text!r} is not a penalty; write it as 10% or 5 points")
    return float(match[1].replace(",", ".")), match[2] == "%"
