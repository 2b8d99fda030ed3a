"""The class list, as a course site or a spreadsheet saves it."""

import re
from dataclasses import dataclass
from pathlib import Path

from judge.classroom.sites import Site
from judge.files.table import Row, Table, heading_key, plain, read_table
from judge.model.errors import InputError

_NAME = ("student", "full name", "student name", "name", "display name", "last name, first name")
_FIRST = ("first name", "given name", "forename", "first", "first names", "given names")
_LAST = ("last name", "surname", "family name", "last")
_ID = (
    *("id", "student id", "student number", "student no", "id number", "orgdefinedid"),
    *("sis user id", "user id", "number", "identifier", "roster identifier"),
)
_LOGIN = ("username", "login", "login id", "sis login id", "netid", "github username", "github")
_EMAIL = ("email", "email address")
_SUBMITTED = ("submitted", "submitted at", "last modified (submission)", "submission timestamp")
_HEADINGS = frozenset(map(heading_key, _NAME + _FIRST + _LAST + _ID + _LOGIN + _EMAIL))
_SITE_IDS = {
    Site.CANVAS: ("id",),
    Site.MOODLE: ("identifier",),
    Site.BLACKBOARD: ("username",),
    Site.BRIGHTSPACE: ("orgdefinedid", "username"),
}


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    numbers: tuple[str, ...]
    logins: tuple[str, ...]
    """User names and e-mail addresses."""
    submitted: str
    row: Row


@dataclass(frozen=True)
class Roster:
    table: Table
    site: Site | None
    """The site whose gradebook export this is."""
    members: tuple[Member, ...]


def read_roster(path: Path) -> Roster:
    table = read_table(path, _HEADINGS.__contains__, "a column Name, ID, Username or Email")
    site = _site_of(table)
    columns = {title: table.column(title) for title in _NAME + _ID + _LOGIN + _EMAIL}
    columns |= {title: table.column(title) for title in _FIRST + _LAST + _SUBMITTED}
    members: dict[str, Member] = {}
    for row in table.rows:
        cells = {title: plain(row.cells[i]) for title, i in columns.items() if i is not None}
        if (member := _member(cells, row, site)) is None:
            continue
        earlier = members.setdefault(member.id.casefold() or f"\n{row.line}", member)
        if earlier.name.casefold() != member.name.casefold():
            raise InputError(
                f"{path}:{row.line}: {member.name!r} has the id {member.id!r}, as {earlier.name!r} "
                f"on line {earlier.row.line} does; give each student their own"
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", member.id, re.IGNORECASE):
            raise InputError(
                f"{path}:{row.line}: a spreadsheet has rounded the id to {member.id}; "
                "download the list again, or format the column as text"
            )
    if not members:
        raise InputError(f"{path}: lists no students; add a row for each under the header")
    return Roster(table, site, tuple(members.values()))


def _member(cells: dict[str, str], row: Row, site: Site | None) -> Member | None:
    def values(titles: tuple[str, ...]) -> tuple[str, ...]:
        found = (cells.get(title, "").removeprefix("#") for title in titles)
        return tuple(value for value in found if value)

    if site is Site.MOODLE:
        cells["identifier"] = re.sub(r"^\D*", "", cells["identifier"])
    parted = " ".join(values(_FIRST)[:1] + values(_LAST)[:1])
    whole = next(iter(values(_NAME)), "")
    # Beside a column of surnames, `Name` is the first name.
    if whole and parted and not (values(_FIRST) and values(_LAST)) and parted not in whole:
        parted = f"{whole} {parted}" if values(_LAST) else f"{parted} {whole}"
    elif whole:
        parted = whole
    numbers, logins = values(_ID), values(_LOGIN + _EMAIL)
    ids = values(_SITE_IDS[site]) if site else numbers + logins
    is_heading = site is Site.CANVAS and heading_key(parted) == "pointspossible"
    if is_heading or (site is Site.CANVAS and heading_key(parted) == "studenttest"):
        return None
    if not heading_key(parted + "".join(ids)):
        return None
    own_id = next(iter(ids), "")
    return Member(own_id, parted or own_id, numbers, logins, "".join(values(_SUBMITTED)[:1]), row)


def _site_of(table: Table) -> Site | None:
    def has(*titles: str) -> bool:
        return all(table.column(title) is not None for title in titles)

    if has("end-of-line indicator"):
        return Site.BRIGHTSPACE
    if has("identifier", "grade"):
        return Site.MOODLE
    if has("id", "section") and (has("sis login id") or table.header[:2] == ("Student", "ID")):
        return Site.CANVAS
    has_column_ids = any(re.search(r"\|\d+$", title) for title in table.header)
    if has("username") and (has_column_ids or has("last access") or has("availability")):
        return Site.BLACKBOARD
    return None
