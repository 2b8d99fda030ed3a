"""The class list, as a course site or a spreadsheet saves it."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.worksheet import Worksheet, find_worksheet, participant_word
from judge.files.table import MAX_BYTES, Row, Table, heading_key, parse_table, plain
from judge.files.text import read_bytes
from judge.model.errors import InputError

ANONYMOUS_ID = "anonymous id"
_NAME = (
    *("student", "full name", "student name", "name", "display name", "last name, first name"),
    *("vollständiger name", "nom complet", "nom", "nombre completo", "nombre"),
)
_FIRST = (
    *("first name", "given name", "forename", "first", "first names", "given names"),
    *("vorname", "prénom"),
)
_LAST = (
    *("last name", "surname", "family name", "last"),
    *("nachname", "nom de famille", "apellidos", "apellido(s)"),
)
_ID = (
    *("canvas user id", "id", "student id", "student number", "student no", "id number"),
    *("orgdefinedid", "sis user id", "user id", "number", "identifier", "roster identifier"),
    *("matrikelnummer", ANONYMOUS_ID),
)
_LOGIN = ("username", "login", "login id", "sis login id", "netid", "github username", "github")
_EMAIL = ("email", "email address", "e-mail-adresse", "adresse de courriel", "dirección de correo")
TEAM_WORDS = ("group", "team", "gruppe", "groupe", "grupo", "gruppo", "groep", "equipe", "equipo")
GROUP_TITLES = ("group name", "team name", *TEAM_WORDS)
_SUBMITTED = ("submitted", "submitted at", "last modified (submission)", "submission timestamp")
_HEADINGS = frozenset(map(heading_key, _NAME + _FIRST + _LAST + _ID + _LOGIN + _EMAIL))
_WANTED = "a column Name, ID, Username or Email"
_SITE_IDS = {
    CourseSite.CANVAS: ("id",),
    CourseSite.MOODLE: ("identifier",),
    CourseSite.BLACKBOARD: ("username",),
    CourseSite.BRIGHTSPACE: ("orgdefinedid", "username"),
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
    groups: frozenset[tuple[str, str]] = frozenset()
    """The title and the cell of each column that may name their group, from all their rows."""
    alias: str = ""
    """What Moodle calls everyone where marking is anonymous."""

    @property
    def has_name(self) -> bool:
        return self.name != self.id


@dataclass(frozen=True)
class Roster:
    table: Table
    site: CourseSite | None
    """The site whose gradebook export this is."""
    members: tuple[Member, ...]
    worksheet: Worksheet | None = None

    @property
    def ids_from(self) -> CourseSite | None:
        """The site whose ids its members have. Canvas's list of groups is no gradebook."""
        return CourseSite.CANVAS if self.table.column("canvas user id") is not None else self.site


def read_roster(path: Path) -> Roster:
    return parse_roster(read_bytes(path, MAX_BYTES), path)


def parse_roster(data: bytes, path: Path) -> Roster:
    table = _table(data, path)
    sheet = find_worksheet(table)
    site = CourseSite.MOODLE if sheet else _site_of(table)
    columns = {title: table.column(title) for title in _NAME + _ID + _LOGIN + _EMAIL}
    columns |= {title: table.column(title) for title in _FIRST + _LAST + _SUBMITTED}
    groups = [index for title in GROUP_TITLES if (index := table.column(title)) is not None]
    if sheet:
        known = {
            "identifier": sheet.identifier,
            "full name": sheet.name,
            "submitted": sheet.submitted,
        }
        columns = {title: i for title, i in columns.items() if i != sheet.identifier}
        columns |= {title: i for title, i in known.items() if i is not None}
        groups = groups or list(sheet.groups)
    members: dict[str, Member] = {}
    for row in table.rows:
        cells = {title: plain(row.cells[i]) for title, i in columns.items() if i is not None}
        if (member := _member(cells, row, site)) is None:
            continue
        earlier = members.setdefault(key := member.id.casefold() or f"\n{row.line}", member)
        own_groups = {(table.header[i], name) for i in groups if (name := plain(row.cells[i]))}
        members[key] = replace(earlier, groups=earlier.groups | own_groups)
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
    return Roster(table, site, tuple(members.values()), sheet)


def whole_number(cell: str) -> str:
    """An id that a spreadsheet or a script took for a number: `4711.0`, or `4,711`."""
    text = unicodedata.normalize("NFKC", cell)
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[, ]\d{3})+)(?:[.,]00?)?", text)
    return re.sub(r"\D", "", found[1]) if found else cell


def _table(data: bytes, path: Path) -> Table:
    try:
        return parse_table(data, path, _HEADINGS.__contains__, _WANTED)
    except InputError:
        # Moodle's worksheet is known by its shape, even if none of its titles is.
        with suppress(InputError):
            if find_worksheet(table := parse_table(data, path, bool, _WANTED)):
                return table
        raise


def _member(cells: dict[str, str], row: Row, site: CourseSite | None) -> Member | None:
    def values(titles: tuple[str, ...]) -> tuple[str, ...]:
        found = (cells.get(title, "").removeprefix("#") for title in titles)
        return tuple(whole_number(value) for value in found if value)

    alias = participant_word(cells["identifier"]) if site is CourseSite.MOODLE else ""
    if site is CourseSite.MOODLE:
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
    # Canvas's export has rows of its own, such as Points Possible, and a student for trying things.
    if site is CourseSite.CANVAS and (not ids or heading_key(parted) == "studenttest"):
        return None
    if not heading_key(parted + "".join(ids)):
        return None
    own_id = next(iter(ids), "")
    submitted = "".join(values(_SUBMITTED)[:1])
    return Member(own_id, parted or own_id, numbers, logins, submitted, row, alias=alias)


def _site_of(table: Table) -> CourseSite | None:
    def has(*titles: str) -> bool:
        return all(table.column(title) is not None for title in titles)

    if has("end-of-line indicator"):
        return CourseSite.BRIGHTSPACE
    if has("id", "section") and (has("sis login id") or table.header[:2] == ("Student", "ID")):
        return CourseSite.CANVAS
    has_column_ids = any(re.search(r"\|\d+$", title) for title in table.header)
    if has("username") and (has_column_ids or has("last access") or has("availability")):
        return CourseSite.BLACKBOARD
    return None
