"""Which browser is signed in as whom."""

import hashlib
import secrets
from contextlib import suppress
from typing import Any, Generic

from judge.service.accounts.directory import Accounts
from judge.service.records import A
from judge.service.refusals import NotSaved
from judge.service.storage.store import ServiceStore

_SESSIONS_KEPT = 50


class Sessions(Generic[A]):
    def __init__(self, store: ServiceStore[A, Any], accounts: Accounts[A]) -> None:
        self._store, self._accounts = store, accounts
        self._sessions = store.sessions()

    def open(self, account: A) -> str:
        token = secrets.token_urlsafe(32)
        own = [key for key, (username, _) in self._sessions.items() if username == account.username]
        for key in own[:-_SESSIONS_KEPT]:
            self._forget(key)
        self._sessions[_digest(token)] = account.username, account.password_hash
        # With a full disk the staff must still get in. The session then ends with the server.
        with suppress(NotSaved):
            self._store.add_session(_digest(token), account)
        return token

    def close(self, token: str) -> None:
        self._forget(_digest(token))

    def _forget(self, key: str) -> None:
        if self._sessions.pop(key, None):
            with suppress(NotSaved):
                self._store.remove_session(key)

    def account_of(self, token: str) -> A | None:
        """A session ends when its account's password changes."""
        username, password_hash = self._sessions.get(_digest(token), ("", ""))
        account = self._accounts.get(username.lower())
        return account if account and account.password_hash == password_hash else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
