"""Times, lengths of time and penalties, as a teacher writes them in an assignment file."""

import re
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from judge.classroom.times import site_time
from judge.files.yaml import Node
from judge.model.errors import did_you_mean

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_YEARS = range(1970, 3000)
_UNITS = {
    timedelta(minutes=1): ("m", "min", "mins", "minute", "minutes"),
    timedelta(hours=1): ("h", "hr", "hrs", "hour", "hours"),
    timedelta(days=1): ("d", "day", "days"),
    timedelta(weeks=1): ("w", "week", "weeks"),
}
_NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"


def zone(name: str, node: Node) -> tzinfo:
    # Abbreviations are left out: EST is a valid name, and an hour off all summer.
    if name.upper() == "UTC" or "/" in name:
        try:
            return ZoneInfo(name.upper() if "/" not in name else name)
        except (LookupError, OSError, ValueError):
            pass
    hint = did_you_mean(name, (known for known in available_timezones() if "/" in known))
    raise node.error(f"unknown time zone {name!r}{hint}; write one such as Europe/Berlin or UTC")


def moment(text: str, node: Node, default: tzinfo | None) -> datetime:
    if named := re.fullmatch(r"(.*\S) +([A-Z][a-z]+/\S+)", text):
        text, default = named[1], zone(named[2], node)
    found = site_time(text)
    if found is None or found.year not in _YEARS:
        raise node.error(f"{text!r} is not a date and time; write it as 2026-10-02 23:59")
    if not (found.tzinfo or default):
        raise node.error("a deadline needs its time zone; add a line 'time_zone: Europe/Berlin'")
    return found if found.tzinfo else found.replace(tzinfo=default)


def due(text: str, node: Node, default: tzinfo | None) -> datetime:
    """The last instant that is on time: a date lasts all day, and 23:59 a whole minute."""
    found = moment(f"{text} 23:59" if _DATE.fullmatch(text) else text, node, default)
    return found if re.search(r"\d:\d\d:\d\d", text) else found.replace(second=59)


def span(text: str, node: Node) -> timedelta:
    if match := re.fullmatch(rf"\+?({_NUMBER})? ?([a-z]+)", text.lower()):
        for unit, names in _UNITS.items():
            if match[2] in names:
                return unit * float((match[1] or "1").replace(",", "."))
    raise node.error(f"{text!r} is not a length of time; write it as 15 minutes, 6 hours or 2 days")


def extension(text: str, node: Node, default: tzinfo) -> datetime | timedelta:
    is_date = re.search(r"\d{4}\b.*\d|\d.*\d{4}", text)
    return due(text, node, default) if is_date else span(text, node)


def amount(text: str, node: Node) -> tuple[float, bool]:
    """The number, and whether it is a percentage."""
    match = re.fullmatch(rf"({_NUMBER}) ?(%|points?)", text.lower())
    if not match:
        raise node.error(f"{text!r} is not a penalty; write it as 10% or 5 points")
    return float(match[1].replace(",", ".")), match[2] == "%"
