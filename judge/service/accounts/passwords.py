"""Making, hashing and checking passwords."""

import re
import secrets

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

# Nothing that reads as something else on paper.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_OURS = re.compile("-".join([f"[{_ALPHABET}]{{4}}"] * 3))
_FOR_CHOSEN = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Ours have 59 random bits, which no search gets through even at a millisecond a guess. So a
# thousand accounts are made, or sign in, in a second.
_FOR_OURS = PasswordHasher(time_cost=1, memory_cost=1024, parallelism=1)


def new_password() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))


def hashed(password: str) -> str:
    return (_FOR_OURS if _OURS.fullmatch(password) else _FOR_CHOSEN).hash(password)


def matches(password: str, password_hash: str) -> bool:
    try:
        return _FOR_CHOSEN.verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False
