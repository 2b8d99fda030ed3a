"""When an assignment is due, and what late work costs."""

from dataclasses import dataclass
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

    @property
    def wording(self) -> str:
        unit = "%" if self.is_share else " points"
        period = f" for each {describe_span(self.period).removeprefix('1 ')}" if self.period else ""
        most = "" if self.most is None else f", and at most {self.most:g}{unit}"
        grace = f", unless it is within {describe_span(self.grace)}" if self.grace else ""
        return f"{self.amount:g}{unit}{period}{most}{grace}"

    def penalty(self, earned: float, lateness: timedelta) -> float:
        if lateness <= self.grace:
            return 0
        amount = self.amount * (ceil(lateness / self.period) if self.period else 1)
        amount = amount if self.most is None else min(amount, self.most)
        return min(earned, earned * amount / 100 if self.is_share else amount)


@dataclass(frozen=True)
class Deadline:
    due: datetime
    zone: tzinfo
    late: LatePolicy | None

    def extended(self, extension: datetime | timedelta | None) -> datetime:
        """Never earlier: the deadline may have been moved past a date that was granted."""
        if isinstance(extension, timedelta):
            return self.due + extension
        return max(self.due, extension or self.due, key=datetime.timestamp)

    def lateness(self, submitted: datetime, extension: datetime | timedelta | None) -> timedelta:
        """The time that really passed, whatever the clocks did meanwhile. Negative if early."""
        submitted = submitted if submitted.tzinfo else submitted.replace(tzinfo=self.zone)
        return submitted.astimezone(UTC) - self.extended(extension).astimezone(UTC)


def describe_span(span: timedelta) -> str:
    hours, minutes = divmod(ceil(span.total_seconds() / 60), 60)
    days, hours = divmod(hours, 24)
    counts = ((days, "day"), (hours, "hour"), (0 if days else minutes, "minute"))
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count)
