"""What a contest adds to a service's records. `elapsed` is seconds on the contest's clock."""

from msgspec import Struct

from judge.service.records import Account, SubmissionRecord

ROLES = ("team", "admin")


class ContestAccount(Account, frozen=True):
    disqualified: bool = False
    practice_only: bool = False
    """It became a team after the end, and so has no place in the standings."""

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def is_staff(self) -> bool:
        return self.is_admin

    @property
    def is_ranked(self) -> bool:
        return not (self.is_admin or self.disqualified or self.practice_only)


class ContestSubmission(SubmissionRecord, frozen=True, gc=False, kw_only=True):
    elapsed: float
    practice: bool
    """Made after the end, and so not scored."""

    @property
    def team(self) -> str:
        return self.owner

    @property
    def purpose(self) -> str:
        return "practice" if self.practice else "submission"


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

    def is_for(self, viewer: ContestAccount | None) -> bool:
        if not self.teams:
            return True
        return viewer is not None and (viewer.is_admin or viewer.username in self.teams)


class Lineup(Struct, frozen=True):
    """The problems with which it was last served."""

    problems: tuple[str, ...]
    labels: dict[str, str]
    """Each label that teams have seen, even of a problem since withdrawn, with its problem."""
