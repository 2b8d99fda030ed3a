"""Bringing the stored accounts in line with accounts.csv, so that none changes hands by mistake."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from judge.model.errors import InputError
from judge.service.accounts.directory import Accounts
from judge.service.accounts.passwords import hashed, matches
from judge.service.accounts.slips import Slip
from judge.service.records import A


def enrol(
    accounts: Accounts[A],
    path: Path,
    slips: Sequence[Slip],
    active: Collection[str],
    adjusted: Callable[[A | None, A], A] = lambda _, new: new,
) -> list[A]:
    """Gives those that are no longer listed, but are `active` and so are kept.

    `adjusted` is given each account as it was and as its row has it, to set a server's own fields.
    If a row is refused, nothing changes.
    """

    def account_of(slip: Slip) -> A:
        if (old := accounts.get(slip.username.lower())) is None:
            fresh = hashed(slip.password)
            new = accounts.record_type(slip.username, slip.name, slip.role, fresh, fresh)
            return adjusted(None, new)
        try:
            return adjusted(old, _listed(slip, old, took_part=old.username in active))
        except InputError as error:
            raise InputError(f"{path}:{slip.line}: {error}") from None

    with ThreadPoolExecutor(4) as threads:
        listed = list(threads.map(account_of, slips))
    names = {account.username for account in listed}
    dropped = [a for a in accounts.values() if a.listed_hash and a.username not in names]
    # One that is kept is no longer the file's, so a later row cannot take it over.
    kept = [replace(a, listed_hash=None) for a in dropped if a.username in active]
    accounts.save([a for a in (*listed, *kept) if accounts.get(a.username.lower()) != a])
    for account in dropped:
        if account.username not in active:
            accounts.remove(account)
    return kept


def _listed(slip: Slip, old: A, *, took_part: bool) -> A:
    """The account as its row has it. A reset password stands until the row's is changed."""
    same_password = matches(slip.password, old.listed_hash or old.password_hash)
    whose = f"'{old.username}' is the username of '{old.name}'"
    if old.listed_hash is None and not same_password:
        raise InputError(
            f"{whose}, a {old.role} that this file did not list; give this row another username "
            f"or, if it is that {old.role}, its present password"
        )
    if took_part and slip.role != old.role:
        raise InputError(
            f"{whose}, which has taken part as a {old.role}; give this row another username"
        )
    if took_part and not same_password and slip.name != old.name:
        raise InputError(
            f"{whose}, which has taken part; give this row another username or, if it is that "
            f"{old.role}, change its name at one start and its password at the next"
        )
    new = replace(old, name=slip.name, role=slip.role)
    if same_password:
        return replace(new, listed_hash=old.listed_hash or old.password_hash)
    fresh = hashed(slip.password)
    return replace(new, password_hash=fresh, listed_hash=fresh)
