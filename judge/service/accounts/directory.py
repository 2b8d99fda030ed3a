"""A server's accounts."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from judge.service.accounts.passwords import hashed, new_password
from judge.service.accounts.slips import Slip
from judge.service.events import Change, Events
from judge.service.index import Index
from judge.service.records import A
from judge.service.storage.store import ServiceStore


class Accounts(Index[str, A]):
    """By username in lower case."""

    def __init__(self, store: ServiceStore[A, Any], events: Events) -> None:
        super().__init__((account.username.lower(), account) for account in store.accounts())
        self._store, self._events = store, events
        self.record_type = store.account_type

    def save(self, changed: Sequence[A]) -> None:
        self._store.save_accounts(changed)
        self.follow(changed)

    def follow(self, changed: Sequence[A]) -> None:
        """Those that are on the disk already."""
        for account in changed:
            self._items[account.username.lower()] = account
            self._events.announce(Change("account", account.username))

    def remove(self, account: A) -> None:
        """Before anything is served, and only one that has not taken part."""
        self._store.remove_account(account.username)
        del self._items[account.username.lower()]

    def reset_password(self, account: A) -> Slip:
        password = new_password()
        self.save([replace(account, password_hash=hashed(password))])
        return Slip(account.username, password, account.role, account.name)

    def is_current(self, viewer: A | None) -> bool:
        """Whether the password with which a stream was opened still stands."""
        return viewer is None or self[viewer.username.lower()].password_hash == viewer.password_hash
