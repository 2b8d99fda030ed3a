"""accounts.csv"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from judge.files.table import csv_bytes, heading_key, plain, read_table
from judge.model.errors import InputError
from judge.service.accounts.names import checked_name, checked_username, free_usernames
from judge.service.accounts.passwords import new_password

FILE_NAME, SLIPS = "accounts.csv", "slips.html"
MAX_ACCOUNTS = 10_000


class Slip(Struct, frozen=True):
    """An account with its password in the clear, as it is handed out."""

    username: str
    password: str
    role: str
    name: str
    line: int = 0


def read_slips(path: Path, roles: Sequence[str], *, fill_in: bool = False) -> list[Slip]:
    """The first of `roles` is for a row that gives none.

    With `fill_in`, a list of names is enough: usernames and passwords are made for it.
    """
    titles = {
        "username": ("username", "user", "login"),
        "password": ("password",),
        "role": ("role", "type"),
        "name": (f"{roles[0]} name", roles[0], "name", "display name"),
    }
    headings = {heading_key(title) for own in titles.values() for title in own}
    wanted = "a 'name' column" if fill_in else "username, password, role and name"
    table = read_table(path, headings.__contains__, wanted)
    columns = {field: table.column(*own) for field, own in titles.items()}
    if len(table.rows) > MAX_ACCOUNTS:
        raise InputError(f"{path}: more than {MAX_ACCOUNTS:,} accounts; remove some")
    rows = [
        (row.line, {key: "" if at is None else plain(row.cells[at]) for key, at in columns.items()})
        for row in table.rows
    ]
    spare = free_usernames(roles[0], (cells["username"] for _, cells in rows))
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
            slip = _slip(cells, line, roles)
            if (first := lines.setdefault(slip.username.lower(), line)) != line:
                raise InputError(f"'{slip.username}' is already on line {first}; rename one")
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None
        slips.append(slip)
    return slips


def listed_slips(folder: Path, roles: Sequence[str]) -> list[Slip] | None:
    """None if the file is gone: once the accounts are stored, it need not be kept."""
    path = folder / FILE_NAME
    return read_slips(path, roles) if path.exists() else None


def _slip(cells: Mapping[str, str], line: int, roles: Sequence[str]) -> Slip:
    for field in ("username", "password"):
        if not cells[field]:
            raise InputError(f"this row has no {field}; give it one, in a column '{field}'")
    if (role := cells["role"].lower() or roles[0]) not in roles:
        raise InputError(f"the role must be {' or '.join(roles)}, not {cells['role'][:40]!r}")
    username = checked_username(cells["username"])
    name = checked_name(cells["name"] or username, roles[0])
    return Slip(username, cells["password"], role, name, line)


def slips_csv(slips: Iterable[Slip]) -> bytes:
    rows = [
        ("username", "password", "role", "name"),
        *((s.username, s.password, s.role, s.name) for s in slips),
    ]
    # A mark of the encoding would trip a script that looks for the column `username`.
    data = csv_bytes(map(list, rows), encoding="utf-8")
    return data if data.isascii() else data.decode().encode("utf-8-sig")
