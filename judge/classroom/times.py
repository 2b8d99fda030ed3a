"""Dates as course sites write them."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_CLOCK = (
    r",? (?P<year>\d{4}),? (?:at )?(?P<hour>\d{1,2}?)[:_.-]?(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d))? ?(?P<half>[ap])?\.?m?\.?$"
)
_FORMS = (rf"{_MONTH} (?P<day>\d\d?){_CLOCK}", rf"(?P<day>\d\d?) {_MONTH}{_CLOCK}")


def site_time(text: str) -> datetime | None:
    """`Oct 2, 2026 914 PM`, `Friday, 2 October 2026, 21:14` or ISO 8601; None for anything else.

    `02/10/2026` is among the rest, since nothing tells its day from its month.
    """
    text = " ".join(text.split())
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
            if found := re.search(form, text.lower()):
                hour = int(found["hour"])
                if found["half"]:
                    hour = hour % 12 + 12 * (found["half"] == "p")
                day = int(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["day"])
                return datetime(*day, hour, int(found["minute"]), int(found["second"] or 0))
    except ValueError:
        pass
    return None
