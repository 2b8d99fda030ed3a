"""Making teams, none with another's name."""

from collections.abc import Iterable
from pathlib import Path

from judge.contest.contest import Contest
from judge.contest.records import ROLES, ContestAccount
from judge.model.errors import InputError
from judge.service.accounts.names import checked_name, checked_username, free_usernames, name_key
from judge.service.accounts.passwords import new_password
from judge.service.accounts.slips import MAX_ACCOUNTS, Slip, read_slips
from judge.service.refusals import NotAllowed


def name_clashes(
    path: Path, slips: Iterable[Slip], others: Iterable[ContestAccount] = ()
) -> list[str]:
    """A message for each team that has the name of an earlier one, or of one of the others."""
    holders = {name_key(each.name): f"the team {each.username}" for each in others}
    clashes = []
    for slip in slips:
        own = f"the team on line {slip.line}"
        if slip.role == "team" and (first := holders.setdefault(name_key(slip.name), own)) != own:
            clashes.append(f"{path}:{slip.line}: {first} is also called '{slip.name}'; rename one")
    return clashes


def read_roster(path: Path) -> list[Slip]:
    slips = read_slips(path, ROLES, fill_in=True)
    if clashes := name_clashes(path, slips):
        raise InputError(clashes[0])
    return slips


def numbered_teams(count: int) -> list[Slip]:
    return [Slip(f"team{n}", new_password(), "team", f"Team {n}") for n in range(1, count + 1)]


def add_team(contest: Contest, username: str, name: str, password_hash: str) -> ContestAccount:
    username = username.strip() or next(free_usernames("team", contest.accounts))
    name = checked_name(name, "team")
    if checked_username(username).lower() in contest.accounts:
        raise InputError(f"the username '{username}' is taken; choose another")
    if name_key(name) in {name_key(team.name) for team in contest.teams}:
        raise InputError(f"a team is already called '{name}'; choose another name")
    if len(contest.accounts) >= MAX_ACCOUNTS:
        raise NotAllowed("the contest is full")
    over = contest.phase == "over"
    account = ContestAccount(username, name, "team", password_hash, practice_only=over)
    contest.accounts.save([account])
    return account
