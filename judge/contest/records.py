"""What a contest remembers. Moments are seconds since 1970; `elapsed` is on the contest's clock."""

from typing import Literal

from msgspec import Struct

from judge.model.judgement import Verdict

Role = Literal["team", "admin"]


class Account(Struct, frozen=True):
    username: str
    name: str
    role: Role
    password_hash: str
    listed_hash: str | None = None
    """Of the password that accounts.csv last gave; none for an account that it never listed."""
    disqualified: bool = False
    practice_only: bool = False
    """It became a team after the end, and so has no place in the standings."""

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def is_ranked(self) -> bool:
        return not (self.is_admin or self.disqualified or self.practice_only)


class Submission(Struct, frozen=True, gc=False):
    id: int
    team: str
    problem: str
    language: str
    file_name: str
    time: float
    elapsed: float
    practice: bool
    """Made after the end, and so not scored."""
    entry_point: str | None = None
    """As the API was given it. The main file is `file_name`."""


class Ruling(Struct, frozen=True, gc=False):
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


class Clarification(Struct, frozen=True):
    id: int
    sender: str | None
    """A team, or none for the organiser."""
    recipients: tuple[str, ...]
    """Teams. With none, and no sender either, it is for everyone."""
    reply_to: int | None
    problem: str | None
    text: str
    time: float
    elapsed: float

    @property
    def teams(self) -> tuple[str, ...]:
        """Those that may read it; none for an announcement."""
        return (self.sender,) if self.sender else self.recipients

    def is_for(self, viewer: Account | None) -> bool:
        if not self.teams:
            return True
        return viewer is not None and (viewer.is_admin or viewer.username in self.teams)


class Lineup(Struct, frozen=True):
    """The problems with which it was last served."""

    problems: tuple[str, ...]
    labels: dict[str, str]
    """Each label that teams have seen, even of a problem since withdrawn, with its problem."""


class Change(Struct, frozen=True, gc=False):
    """A note to those who follow the contest that something is worth reading again."""

    kind: Literal[
        "clock", "problem", "team", "submission", "ruling", "explanation", "clarification", "queue"
    ]
    key: str = ""
    """A username, or the id of the problem, clarification or submission."""
