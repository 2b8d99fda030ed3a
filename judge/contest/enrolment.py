"""Bringing the stored accounts in line with accounts.csv, so that none changes hands by mistake."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from judge.contest import accounts
from judge.contest.accounts import Slip
from judge.contest.contest import Contest
from judge.contest.passwords import hashed, matches
from judge.contest.records import Account
from judge.model.errors import InputError


def adopt_accounts(contest: Contest, slips: Sequence[Slip] | None) -> list[str]:
    """Gives warnings. If a row is refused, nothing changes."""
    path = contest.config.folder / accounts.FILE_NAME
    standing = contest.accounts.values() if slips is None else slips
    if not any(each.role == "admin" for each in standing):
        raise InputError(f"{path}: no account has the role admin; add one")
    if slips is None:
        return []
    active = {each.team for each in contest.submissions.values()}
    active.update(team for message in contest.clarifications.values() for team in message.teams)
    over = contest.phase == "over"

    def account_of(slip: Slip) -> Account:
        old = contest.accounts.get(slip.username.lower())
        try:
            return _listed(slip, old, took_part=bool(old and old.username in active), over=over)
        except InputError as error:
            raise InputError(f"{path}:{slip.line}: {error}") from None

    with ThreadPoolExecutor(4) as threads:
        listed = list(threads.map(account_of, slips))
    names = {account.username for account in listed}
    dropped = [a for a in contest.accounts.values() if a.listed_hash and a.username not in names]
    # One that is kept is no longer the file's, so a later row cannot take it over.
    kept = [replace(a, listed_hash=None) for a in dropped if a.username in active]
    contest.save_accounts(
        [a for a in (*listed, *kept) if contest.accounts.get(a.username.lower()) != a]
    )
    for account in dropped:
        if account.username not in active:
            contest.remove_account(account)
    others = [team for team in contest.teams if team.username not in names]
    return accounts.name_clashes(path, slips, others) + [
        f"{path} no longer lists {account.username}, which has taken part and so is kept; "
        "disqualify it on the organiser's page"
        for account in kept
    ]


def _listed(slip: Slip, old: Account | None, *, took_part: bool, over: bool) -> Account:
    """The account as its row has it. A reset password stands until the row's is changed."""
    if old is None:
        fresh = hashed(slip.password)
        return Account(slip.username, slip.name, slip.role, fresh, fresh, practice_only=over)
    same_password = matches(slip.password, old.listed_hash or old.password_hash)
    whose = f"'{old.username}' is the username of '{old.name}'"
    if old.listed_hash is None and not same_password:
        raise InputError(
            f"{whose}, a team that this file did not list; give this row another username or, "
            "if it is that team, its present password"
        )
    if took_part and slip.role != old.role:
        raise InputError(f"{whose}, which has taken part as a team; give this row another username")
    if took_part and not same_password and slip.name != old.name:
        raise InputError(
            f"{whose}, which has taken part; give this row another username or, if it is that "
            "team, change its name at one start and its password at the next"
        )
    new = replace(old, name=slip.name, role=slip.role)
    if old.is_admin and not new.is_admin:
        new = replace(new, practice_only=over)
    if same_password:
        return replace(new, listed_hash=old.listed_hash or old.password_hash)
    fresh = hashed(slip.password)
    return replace(new, password_hash=fresh, listed_hash=fresh)
