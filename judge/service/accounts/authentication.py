"""Checking passwords, at a pace that makes guessing useless."""

import asyncio
import hmac
import secrets
import unicodedata
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Generic

from judge.model.errors import InputError
from judge.service.accounts.directory import Accounts
from judge.service.accounts.passwords import hashed, matches
from judge.service.records import A
from judge.service.refusals import NotSignedIn
from judge.service.throttle import Throttle

PASSWORD_LENGTH = 8


class Authenticator(Generic[A]):
    """Only failures are limited, and never by address alone: a whole room may share one."""

    def __init__(self, accounts: Accounts[A]) -> None:
        self._accounts = accounts
        self._by_place = Throttle("wrong passwords", 10)
        self._by_account = Throttle("wrong passwords", 100)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._hashing = ThreadPoolExecutor(2)
        self._key = secrets.token_bytes()
        # The API sends the password with every request, and hashing it is slow on purpose.
        self._proven: dict[str, bytes] = {}

    async def check(self, username: str, password: str, address: str) -> A:
        username, password = username.strip().lower()[:64], _tidy(password)
        known = username in self._accounts
        # One guess at a time, or a volley of them would all pass the limit before one counted.
        async with self._turns[username if known else ""]:
            self._by_place.check((address, username))
            self._by_account.check(username)
            account = self._accounts.get(username)
            if account and await self._is_right(account, password):
                return account
            self._by_place.count((address, username))
            self._by_account.count(username)
        raise NotSignedIn("wrong username or password")

    def has_proven(self, username: str, password: str) -> bool:
        """Whether `check` has already accepted these. It costs nothing, so tell nobody."""
        account = self._accounts.get(username.strip().lower())
        return account is not None and self._is_proven(account, _tidy(password))

    def _proof(self, account: A, password: str) -> bytes:
        return hmac.digest(self._key, (account.password_hash + password).encode(), "sha256")

    def _is_proven(self, account: A, password: str) -> bool:
        known = self._proven.get(account.username, b"")
        return hmac.compare_digest(self._proof(account, password), known)

    async def _is_right(self, account: A, password: str) -> bool:
        if self._is_proven(account, password):
            return True
        run = asyncio.get_running_loop().run_in_executor
        if right := await run(self._hashing, matches, password, account.password_hash):
            self._proven[account.username] = self._proof(account, password)
        return right

    async def hash(self, password: str) -> str:
        """Of one that a user has chosen."""
        password = _tidy(password)
        if len(password) < PASSWORD_LENGTH:
            raise InputError(f"choose a password of at least {PASSWORD_LENGTH} characters")
        run = asyncio.get_running_loop().run_in_executor
        return await run(self._hashing, hashed, password)


def _tidy(password: str) -> str:
    """As a cell of accounts.csv is read: a pasted space or a decomposed accent changes nothing."""
    return " ".join(unicodedata.normalize("NFC", password).split())
