"""A contest's folder: making one, and taking it over in order to serve it."""

import fcntl
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template

from judge.contest import accounts, config, store
from judge.contest.accounts import Slip
from judge.contest.contest import Contest
from judge.contest.edits import check_rules, checked_lineup
from judge.contest.enrolment import adopt_accounts
from judge.contest.passwords import new_password
from judge.contest.refusals import NotSaved
from judge.contest.schedule import planned_clock
from judge.model.errors import InputError
from judge.problem.catalog import bundled_folder, locate

SLIPS = "slips.html"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in bundled_folder().glob("*/problem.yaml"))


def create(folder: Path, teams: Sequence[Slip], problems: Sequence[str]) -> list[Slip]:
    """Gives all the accounts, the organiser's among them."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; name a new folder")
    for name in (config.FILE_NAME, accounts.FILE_NAME, store.FILE_NAME, SLIPS):
        if (folder / name).exists():
            raise InputError(f"{folder / name}: already exists; name a new folder")
    slips = list(teams)
    if not any(slip.role == "admin" for slip in slips):
        if any(slip.username.lower() == "admin" for slip in slips):
            raise InputError("a team has the username 'admin', which is the organiser's; change it")
        slips.insert(0, Slip("admin", new_password(), "admin", "Organiser"))
    listed = "\n".join(f"  - {_as_listed(name, folder)}" for name in problems)
    text = Template(
        Path(__file__).with_name("contest.template.yaml").read_text("utf-8")
    ).substitute(
        title=json.dumps(folder.resolve().name, ensure_ascii=False),
        problems=listed,
        join_code=new_password()[:9],
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_private(folder / accounts.FILE_NAME, accounts.slips_csv(slips))
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror}); name another") from None
    store.Store(folder).close()
    write_private(folder / config.FILE_NAME, text.encode(errors="replace"))
    return slips


def _as_listed(name: str, folder: Path) -> str:
    file = locate(name).resolve()
    if file.is_relative_to(bundled_folder().resolve()):
        return file.parent.name
    target = file.parent if file.stem.lower() == "problem" else file
    return json.dumps(os.path.relpath(target, folder.resolve()), ensure_ascii=False)


def write_private(path: Path, content: bytes) -> None:
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(content)


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    # A record lock, which forked workers do not inherit and which ends with its process.
    with (folder / ".lock").open("a") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise InputError(f"{folder}: is already being served; stop that server first") from None
        yield


def listed_slips(folder: Path) -> list[Slip] | None:
    """None if the file is gone: once the accounts are stored, it need not be kept."""
    path = folder / accounts.FILE_NAME
    return accounts.read_slips(path) if path.exists() else None


def adopt(
    contest: Contest, slips: Sequence[Slip] | None, start: str | None = None, launched: float = 0
) -> list[str]:
    """Follow contest.yaml, accounts.csv and `--start`, as a server begins. Gives warnings."""
    config, lineup = contest.config, checked_lineup(contest)
    clock, warnings = planned_clock(contest, start, launched)
    warnings += check_rules(contest) + adopt_accounts(contest, slips)
    # With a full disk, a contest whose files are as they were can still be served.
    if (contest.earlier_rules, contest.earlier_lineup) != (config.rules, lineup):
        with suppress(NotSaved):
            contest.store.save_rules(config.rules, lineup)
    if clock != contest.clock:
        contest.set_clock(clock)
    contest.timekeeper.note()
    return config.warnings + warnings
