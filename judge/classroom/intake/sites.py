"""How each course site names the entries of its download."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from judge.files.times import parse_datetime


class CourseSite(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GITHUB = "GitHub Classroom"
    CONTEST = "a contest"


@dataclass(frozen=True)
class Label:
    """What the name of an entry at the top of a download says."""

    id: str
    name: str
    file: str
    """The student's own name for the file; empty if the entry is a folder of their files."""
    submitted: datetime | None = None
    """On the site's clock, which does not give its zone."""
    late: bool = False
    serial: int = 0
    """Larger for a later upload."""
    is_typed: bool = False
    """Text or a link typed into the site, in place of a file."""
    is_receipt: bool = False
    attempt: int = 0
    """A contest's number for the submission."""
    problem: str = ""
    """What it was submitted to, if the download says."""


# Python's `\w` lacks the marks that scripts such as Hindi and Thai spell with.
_NOT_ASCII = "\x80-\U0010ffff"


def _canvas(entry: str) -> Label | None:
    match = re.fullmatch(
        rf"(?:(?P<name>[\w'{_NOT_ASCII}-]*?)_)??(?P<late>LATE_)?"
        r"(?P<id>anon_[A-Za-z0-9]{5}|(?<=_)[0-9]+)_"
        r"(?:(?P<typed>(?:text|link)\.html)|(?P<serial>\d{1,20})_(?P<file>.+))",
        entry,
    )
    if not match or re.search("[A-Z]", name := match["name"] or ""):
        return None
    return Label(
        match["id"],
        name or match["id"],
        match["file"] or match["typed"],
        late=bool(match["late"]),
        serial=int(match["serial"] or 0),
        is_typed=bool(match["typed"]),
    )


def _moodle(entry: str) -> Label | None:
    match = re.fullmatch(r"(.+?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?", entry)
    if not match:
        return None
    return Label(match[2] or match[1], match[1], match[4] or "", is_typed=match[3] == "onlinetext")


def _blackboard(entry: str) -> Label | None:
    # The word before the time is `attempt` in the language of the course.
    time = r"(\d{4}(?:-\d\d){5})"
    match = re.fullmatch(rf"(.+_.+?)_[A-Za-z{_NOT_ASCII}]+_{time}(?:\.txt|_(.+))", entry)
    if not match:
        return None
    try:
        submitted = datetime.strptime(match[2], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    # The id still begins with the assignment's title: both may hold underscores.
    return Label(match[1], "", match[3] or "", submitted, is_receipt=not match[3])


def _brightspace(entry: str) -> Label | None:
    match = re.fullmatch(
        r"(\d+)-\d+ - (.+?) ?- ((?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*\d(?:(?! - ).)*)(?: - (.+))?",
        entry,
    )
    return match and Label(match[1], match[2], match[4] or "", parse_datetime(match[3]))


LABELS: dict[CourseSite, Callable[[str], Label | None]] = {
    CourseSite.MOODLE: _moodle,
    CourseSite.BLACKBOARD: _blackboard,
    CourseSite.BRIGHTSPACE: _brightspace,
    CourseSite.CANVAS: _canvas,
}
