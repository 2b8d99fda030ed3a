"""A contest's folder: making one, and taking it over in order to serve it."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import Template

from judge.contest import config
from judge.contest.contest import Contest
from judge.contest.records import Lineup
from judge.contest.scoring import Rules
from judge.contest.startup.accounts import adopt_accounts
from judge.contest.startup.edits import check_rules, checked_lineup
from judge.contest.startup.schedule import planned_clock
from judge.contest.storage import store
from judge.model.errors import InputError
from judge.problem.catalog import bundled_folder, locate
from judge.service.accounts.passwords import new_password
from judge.service.accounts.slips import FILE_NAME as ACCOUNTS
from judge.service.accounts.slips import SLIPS, Slip, slips_csv
from judge.service.folder import require_unused, write_private
from judge.service.refusals import NotSaved


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in bundled_folder().glob("*/problem.yaml"))


def create(folder: Path, teams: Sequence[Slip], problems: Sequence[str]) -> list[Slip]:
    """Gives all the accounts, the organiser's among them."""
    require_unused(folder, (config.FILE_NAME, ACCOUNTS, store.FILE_NAME, SLIPS))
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
        write_private(folder / ACCOUNTS, slips_csv(slips))
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror}); name another") from None
    store.ContestStore(folder).close()
    write_private(folder / config.FILE_NAME, text.encode(errors="replace"))
    return slips


def _as_listed(name: str, folder: Path) -> str:
    file = locate(name).resolve()
    if file.is_relative_to(bundled_folder().resolve()):
        return file.parent.name
    target = file.parent if file.stem.lower() == "problem" else file
    return json.dumps(os.path.relpath(target, folder.resolve()), ensure_ascii=False)


def adopt(
    contest: Contest, slips: Sequence[Slip] | None, start: str | None = None, launched: float = 0
) -> list[str]:
    """Follow contest.yaml, accounts.csv and `--start`, as a server begins. Gives warnings."""
    config, lineup = contest.config, checked_lineup(contest)
    clock, warnings = planned_clock(contest, start, launched)
    warnings += check_rules(contest) + adopt_accounts(contest, slips)
    # With a full disk, a contest whose files are as they were can still be served.
    saved = contest.store.setting("rules", Rules), contest.store.setting("lineup", Lineup)
    # Version 0.1.0 saved neither, and what the file says after the end is no record of them.
    if saved != (config.rules, lineup) and (any(saved) or contest.phase != "over"):
        with suppress(NotSaved):
            contest.store.save_settings(rules=config.rules, lineup=lineup)
    if not (contest.needs_scores or contest.store.setting("was_icpc", bool)):
        with suppress(NotSaved):
            contest.store.save_settings(was_icpc=True)
    if clock != contest.clock:
        contest.set_clock(clock)
    contest.stored_clock.note()
    return config.warnings + warnings
