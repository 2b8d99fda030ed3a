"""What a service remembers. Moments are seconds since 1970.

A server adds fields of its own by subclassing, with a column for each (storage/tables.py).
"""

from typing import TypeVar

from msgspec import Struct

from judge.model.judgement import Verdict


class Account(Struct, frozen=True):
    username: str
    name: str
    role: str
    password_hash: str
    listed_hash: str | None = None
    """Of the password that accounts.csv last gave; none for an account that it never listed."""

    def has_role(self, role: str) -> bool:
        return self.role == role

    @property
    def is_staff(self) -> bool:
        """Whether it follows everyone's submissions."""
        return False


class SubmissionRecord(Struct, frozen=True, gc=False):
    id: int
    owner: str
    problem: str
    language: str
    file_name: str
    time: float
    entry_point: str | None = None
    """As the API was given it. The main file is `file_name`."""

    @property
    def purpose(self) -> str:
        """What the queue lists it as."""
        return "submission"


class JudgementRecord(Struct, frozen=True, gc=False):
    """As much of a stored judgement as scoring needs. A submission's latest one stands."""

    id: int
    submission: int
    verdict: Verdict
    score: float
    groups: dict[str, float]
    slowest_ms: float
    fingerprint: str
    """Of the problem as it was."""
    started: float
    ended: float


A = TypeVar("A", bound=Account)
S = TypeVar("S", bound=SubmissionRecord)
