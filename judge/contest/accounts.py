"""accounts.csv, and what a name or a username may be."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from judge.contest.passwords import new_password
from judge.contest.records import Account, Role
from judge.files.table import csv_bytes, heading_key, plain, read_table
from judge.model.errors import InputError

FILE_NAME = "accounts.csv"
MAX_ACCOUNTS = 10_000
NAME_LENGTH = 80
_USERNAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?")
_COLUMNS = {
    "username": ("username", "user", "login"),
    "password": ("password",),
    "role": ("role", "type"),
    "name": ("team name", "team", "name", "display name"),
}
_HEADINGS = {heading_key(title) for titles in _COLUMNS.values() for title in titles}


class Slip(Struct, frozen=True):
    """An account with its password in the clear, as it is handed out."""

    username: str
    password: str
    role: Role
    name: str
    line: int = 0


def checked_username(username: str) -> str:
    if not _USERNAME.fullmatch(username):
        raise InputError(
            f"the username {username[:40]!r} will not do; use up to 36 letters (a to z), digits, "
            "'_', '-' or '.'"
        )
    return username


def checked_name(name: str) -> str:
    """On one line, and without the characters that would reorder the text around it."""
    words = unicodedata.normalize("NFC", name).split()
    kept = (c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")
    name = "".join(kept).strip()
    if not 0 < len(name) <= NAME_LENGTH:
        raise InputError(f"a team's name must have from 1 to {NAME_LENGTH} characters")
    return name


def name_key(name: str) -> str:
    """The same for two names that a reader of the scoreboard could not tell apart."""
    return re.sub("[\u200c\u200d]", "", unicodedata.normalize("NFKC", name).casefold())


def name_clashes(path: Path, slips: Iterable[Slip], others: Iterable[Account] = ()) -> list[str]:
    """A message for each team that has the name of an earlier one, or of one of the others."""
    holders = {name_key(each.name): f"the team {each.username}" for each in others}
    clashes = []
    for slip in slips:
        own = f"the team on line {slip.line}"
        if slip.role == "team" and (first := holders.setdefault(name_key(slip.name), own)) != own:
            clashes.append(f"{path}:{slip.line}: {first} is also called '{slip.name}'; rename one")
    return clashes


def read_roster(path: Path) -> list[Slip]:
    slips = read_slips(path, fill_in=True)
    if clashes := name_clashes(path, slips):
        raise InputError(clashes[0])
    return slips


def free_username(taken: Iterable[str]) -> str:
    used = {name.lower() for name in taken}
    return next(name for n in range(1, len(used) + 2) if (name := f"team{n}") not in used)


def numbered_teams(count: int) -> list[Slip]:
    return [Slip(f"team{n}", new_password(), "team", f"Team {n}") for n in range(1, count + 1)]


def read_slips(path: Path, *, fill_in: bool = False) -> list[Slip]:
    """With `fill_in`, a list of names is enough: usernames and passwords are made for it."""
    wanted = "a 'name' column" if fill_in else "username, password, role and name"
    table = read_table(path, _HEADINGS.__contains__, wanted)
    columns = {field: table.column(*titles) for field, titles in _COLUMNS.items()}
    if len(table.rows) > MAX_ACCOUNTS:
        raise InputError(f"{path}: more than {MAX_ACCOUNTS:,} accounts; remove some")
    rows = [
        (row.line, {key: "" if at is None else plain(row.cells[at]) for key, at in columns.items()})
        for row in table.rows
    ]
    given = {cells["username"].lower() for _, cells in rows}
    spare = (name for n in range(1, 2 * len(rows) + 1) if (name := f"team{n}") not in given)
    slips: list[Slip] = []
    lines: dict[str, int] = {}
    for line, cells in rows:
        if fill_in:
            if not (cells["name"] or cells["username"]):
                raise InputError(f"{path}:{line}: this row has no name; give it one, or remove it")
            cells["name"] = cells["name"] or cells["username"]
            cells["username"] = cells["username"] or next(spare)
            cells["password"] = cells["password"] or new_password()
        try:
            slip = _slip(cells, line)
            if (first := lines.setdefault(slip.username.lower(), line)) != line:
                raise InputError(f"'{slip.username}' is already on line {first}; rename one")
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None
        slips.append(slip)
    return slips


def _slip(cells: Mapping[str, str], line: int) -> Slip:
    for field in ("username", "password"):
        if not cells[field]:
            raise InputError(f"this row has no {field}; give it one, in a column '{field}'")
    if (role := cells["role"].lower() or "team") not in ("team", "admin"):
        raise InputError(f"the role must be team or admin, not {cells['role'][:40]!r}")
    username = checked_username(cells["username"])
    name = checked_name(cells["name"] or username)
    return Slip(username, cells["password"], "admin" if role == "admin" else "team", name, line)


def slips_csv(slips: Iterable[Slip]) -> bytes:
    rows = [_COLUMNS.keys(), *((s.username, s.password, s.role, s.name) for s in slips)]
    # A mark of the encoding would trip a script that looks for the column `username`.
    data = csv_bytes(map(list, rows), encoding="utf-8")
    return data if data.isascii() else data.decode().encode("utf-8-sig")
