"""The terms of an assignment: what is set, when it is due, and what holds for one student."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from math import ceil


@dataclass(frozen=True)
class LatePolicy:
    amount: float
    is_share: bool
    """Whether `amount` and `most` are percentages of the marks earned, and not points."""
    period: timedelta | None = None
    """The penalty is taken for each of these that has begun; without one, once."""
    grace: timedelta = timedelta()
    most: float | None = None

    def penalty(self, earned: float, lateness: timedelta) -> float:
        if lateness <= self.grace:
            return 0
        amount = self.amount * (ceil(lateness / self.period) if self.period else 1)
        amount = amount if self.most is None else min(amount, self.most)
        return min(earned, earned * amount / 100 if self.is_share else amount)


@dataclass(frozen=True)
class Arrangement:
    """What the teacher has decided for one student."""

    place: str = ""
    """Its file and line."""
    extension: datetime | timedelta | None = None
    submitted: datetime | None = None
    files: tuple[str, ...] = ()
    adjust: float = 0
    mark: float | None = None
    comment: str = ""
    adjusts: bool = False
    """Whether `adjust` was written, even as 0."""

    def over(self, group: "Arrangement") -> "Arrangement":
        """A member's entry, with whatever it leaves unsaid taken from their group's."""
        mark, adjust = self.mark, self.adjust if self.adjusts else group.adjust
        if mark is None and group.mark is not None:
            mark = max(0, group.mark + adjust)
        return replace(
            self,
            extension=group.extension if self.extension is None else self.extension,
            submitted=self.submitted or group.submitted,
            files=self.files or group.files,
            adjust=adjust if mark is None else 0,
            mark=mark,
            comment="\n".join(filter(None, (group.comment, self.comment))),
        )


@dataclass(frozen=True)
class Deadline:
    due: datetime
    zone: tzinfo
    late: LatePolicy | None

    def lateness(self, submitted: datetime, extension: datetime | timedelta | None) -> timedelta:
        """The time that really passed, whatever the clocks did meanwhile. Negative if early."""
        due = self.due + extension if isinstance(extension, timedelta) else extension or self.due
        submitted = submitted if submitted.tzinfo else submitted.replace(tzinfo=self.zone)
        return submitted.astimezone(UTC) - due.astimezone(UTC)


def describe_span(span: timedelta) -> str:
    hours, minutes = divmod(ceil(span.total_seconds() / 60), 60)
    days, hours = divmod(hours, 24)
    counts = ((days, "day"), (hours, "hour"), (0 if days else minutes, "minute"))
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count)
