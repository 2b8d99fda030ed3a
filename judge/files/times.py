"""Durations, dates and time zones, as people and course sites write them."""

import re
import unicodedata
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from judge.model.errors import InputError, did_you_mean

_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86400: "d day days",
        7 * 86400: "w week weeks",
    }.items()
    for name in names.split()
}
# A comma before three digits may be meant for thousands.
_PART = r"(\d{1,8}(?:\.\d{1,3}|,\d{1,2})?) *([a-z]+) *"
_LONGEST = 1000 * 365 * 86400
_YEARS = range(1970, 3000)
_MONTHS = [
    months.split()
    for months in (
        "january february march april may june july august september october november december",
        "januar februar märz april mai juni juli august september oktober november dezember",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
        "dicembre",
        "januari februari maart april mei juni juli augustus september oktober november december",
    )
]
_MONTH = r"\b(?P<month>[^\W\d]{3,12})\.?"
_CLOCK = (
    r",? (?:de )?(?P<year>\d{4}),? (?:at )?(?P<hour>\d{1,2}?)[:_.-]?(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d))? ?(?P<half>[ap])?\.?m?\.?$"
)
_FORMS = (rf"{_MONTH} (?P<day>\d\d?){_CLOCK}", rf"(?P<day>\d\d?)\.? (?:de )?{_MONTH}{_CLOCK}")


def read_duration(text: str, *, bare: str = "") -> timedelta:
    """`2h 30m`, `1,5 days`, `+2 weeks`, `day`, `2:30` or `2:30:00`.

    A number alone is refused, unless `bare` names its unit.
    """
    written = text.strip().lower().removeprefix("+").lstrip()
    if written in _UNITS:
        written = f"1{written}"
    elif written.isdecimal():
        written += bare
    elif found := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", written):
        written = f"{found[1]}h {found[2]}m {found[3] or 0}s"
    is_whole = len(written) < 60 and re.fullmatch(f"(?:{_PART})+", written)
    parts = re.findall(_PART, written) if is_whole else []
    if parts and all(unit in _UNITS for _, unit in parts):
        seconds = sum(float(count.replace(",", ".")) * _UNITS[unit] for count, unit in parts)
        if seconds < _LONGEST:
            return timedelta(seconds=seconds)
    raise InputError(
        f"{text[:40]!r} is not a length of time; write it as 15 minutes, 1h 30m or 2 days"
    )


def read_zone(name: str) -> tzinfo:
    # Abbreviations are left out: EST is a valid name, and an hour off all summer.
    if name.upper() == "UTC" or "/" in name:
        try:
            return ZoneInfo(name.upper() if "/" not in name else name)
        except (LookupError, OSError, ValueError):
            pass
    hint = did_you_mean(name, (known for known in available_timezones() if "/" in known))
    raise InputError(f"unknown time zone {name!r}{hint}; write one such as Europe/Berlin or UTC")


def read_datetime(text: str, zone: tzinfo | None = None) -> datetime:
    """What `parse_datetime` takes, perhaps with a zone's name after it.

    It is in `zone` unless it names its own, and is naive if there is neither.
    """
    if named := re.fullmatch(r"(.*\S) +([A-Z][a-z]+/\S+)", text):
        text, zone = named[1], read_zone(named[2])
    found = parse_datetime(text)
    if found is None or found.year not in _YEARS:
        raise InputError(f"{text[:60]!r} is not a date and time; write it as 2026-10-02 23:59")
    return found if found.tzinfo else found.replace(tzinfo=zone)


def parse_datetime(text: str) -> datetime | None:
    """`Oct 2, 2026 914 PM`, `Friday, 2 October 2026, 21:14` or ISO 8601; None for anything else.

    `02/10/2026` is among the rest, since nothing tells its day from its month.
    """
    text = " ".join(unicodedata.normalize("NFC", text[:200]).split())
    text = re.sub(r"^(\d{4})/(\d\d)/(\d\d)", r"\1-\2-\3", text)
    text = re.sub(r"^(\d\d)\.(\d\d)\.(\d{4}),?", r"\3-\2-\1", text)  # Dots put the day first.
    text = re.sub(r"(?<=-\d\d )(?=\d:)", "0", text)
    try:
        if half_day := re.fullmatch(r"(\d{4}-\d\d-\d\d \d\d:\d\d)(:\d\d)? ?([AaPp][Mm])", text):
            start, seconds, half = half_day.groups(":00")
            found_time = datetime.fromisoformat(start + seconds)
            return found_time.replace(hour=found_time.hour % 12 + 12 * (half[0] in "Pp"))
        if re.match(r"\d{4}-\d\d-\d\d[T ]\d", text):
            return datetime.fromisoformat(re.sub(r" ?UTC$", "Z", text).replace(" +", "+"))
        for form in _FORMS:
            if (found := re.search(form, text.lower())) and (month := _month(found["month"])):
                hour = int(found["hour"])
                if found["half"]:
                    hour = hour % 12 + 12 * (found["half"] == "p")
                day = int(found["year"]), month, int(found["day"])
                return datetime(*day, hour, int(found["minute"]), int(found["second"] or 0))
        if ":" in text:
            return datetime.fromisoformat(text)
    except ValueError:
        pass
    return None


def _month(word: str) -> int | None:
    """Of a name or its start, if every language that has it agrees."""
    found = {n for names in _MONTHS for n, name in enumerate(names, 1) if name.startswith(word)}
    return found.pop() if len(found) == 1 else None
