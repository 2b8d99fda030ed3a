"""Signing in, registering, and sessions."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from judge.contest.contest import Contest
from judge.contest.passwords import hashed, matches
from judge.contest.records import Account
from judge.contest.refusals import NotAllowed, NotSaved, NotSignedIn
from judge.contest.throttle import Throttle
from judge.model.errors import InputError

PASSWORD_LENGTH = 8
_SESSIONS_KEPT = 50


class Authenticator:
    """Only failures are limited, and never by address alone: a whole room may share one."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._sessions = contest.store.sessions()
        self._by_place = Throttle("wrong passwords", 10)
        self._by_account = Throttle("wrong passwords", 100)
        self._codes = Throttle("wrong join codes", 10)
        self._codes_by_address = Throttle("wrong join codes", 300)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._hashing = ThreadPoolExecutor(2)
        self._key = secrets.token_bytes()
        # The API sends the password with every request, and hashing it is slow on purpose.
        self._proven: dict[str, bytes] = {}

    async def check(self, username: str, password: str, address: str) -> Account:
        username, password = username.strip().lower()[:64], _tidy(password)
        known = username in self._contest.accounts
        # One guess at a time, or a volley of them would all pass the limit before one counted.
        async with self._turns[username if known else ""]:
            self._by_place.check((address, username))
            self._by_account.check(username)
            account = self._contest.accounts.get(username)
            if account and await self._is_right(account, password):
                return account
            self._by_place.count((address, username))
            self._by_account.count(username)
        raise NotSignedIn("wrong username or password")

    async def _is_right(self, account: Account, password: str) -> bool:
        proof = hmac.digest(self._key, (account.password_hash + password).encode(), "sha256")
        if hmac.compare_digest(proof, self._proven.get(account.username, b"")):
            return True
        run = asyncio.get_running_loop().run_in_executor
        if right := await run(self._hashing, matches, password, account.password_hash):
            self._proven[account.username] = proof
        return right

    async def register(
        self, code: str, username: str, name: str, password: str, address: str
    ) -> Account:
        wanted = self._contest.config.join_code
        if wanted is None:
            raise NotAllowed("registration is closed; ask the organiser for an account")
        self._codes.check(place := (address, username.lower()[:64]))
        self._codes_by_address.check(address)
        if not hmac.compare_digest(code.strip().casefold().encode(), wanted.casefold().encode()):
            self._codes.count(place)
            self._codes_by_address.count(address)
            raise NotAllowed("that is not the join code; ask the organiser for it")
        password = _tidy(password)
        if len(password) < PASSWORD_LENGTH:
            raise InputError(f"choose a password of at least {PASSWORD_LENGTH} characters")
        run = asyncio.get_running_loop().run_in_executor
        return self._contest.add_team(username, name, await run(self._hashing, hashed, password))

    def open_session(self, account: Account) -> str:
        token = secrets.token_urlsafe(32)
        own = [key for key, (username, _) in self._sessions.items() if username == account.username]
        for key in own[:-_SESSIONS_KEPT]:
            self._forget(key)
        self._sessions[_digest(token)] = account.username, account.password_hash
        # With a full disk the organiser must still get in. The session then ends with the server.
        with suppress(NotSaved):
            self._contest.store.add_session(_digest(token), account)
        return token

    def close_session(self, token: str) -> None:
        self._forget(_digest(token))

    def _forget(self, key: str) -> None:
        if self._sessions.pop(key, None):
            with suppress(NotSaved):
                self._contest.store.remove_session(key)

    def account_of(self, token: str) -> Account | None:
        """A session ends when its account's password changes."""
        username, password_hash = self._sessions.get(_digest(token), ("", ""))
        account = self._contest.accounts.get(username.lower())
        return account if account and account.password_hash == password_hash else None


def _tidy(password: str) -> str:
    """As a cell of accounts.csv is read: a pasted space or a decomposed accent changes nothing."""
    return " ".join(unicodedata.normalize("NFC", password).split())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
