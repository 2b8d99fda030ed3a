"""Dates as course sites write them."""

import re
import unicodedata
from datetime import datetime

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


def site_time(text: str) -> datetime | None:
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
    except ValueError:
        pass
    return None


def _month(word: str) -> int | None:
    """Of a name or its start, if every language that has it agrees."""
    found = {n for own in _MONTHS for n, name in enumerate(own, 1) if name.startswith(word)}
    return found.pop() if len(found) == 1 else None
