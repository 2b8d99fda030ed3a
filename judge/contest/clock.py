"""The contest's clock, which stands still in a pause. Every question about it is given `now`."""

import re
from datetime import datetime, time, timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.refusals import NotAllowed
from judge.model.errors import InputError

Phase = Literal["before", "running", "paused", "over"]
YEAR = 366 * 86400
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?"
_PART = rf"(\d{{1,8}}(?:\.\d{{1,3}})?) *({_UNIT}) *"


class Clock(Struct, frozen=True):
    duration: float
    freeze: float = 0
    start: float | None = None
    pauses: tuple[tuple[float, float | None], ...] = ()
    extension: float = 0
    pinned_freeze: float | None = None
    """Where the freeze began, so that extending a frozen contest uncovers nothing."""
    thawed: float | None = None

    @property
    def length(self) -> float:
        return self.duration + self.extension

    @property
    def freezes_at(self) -> float | None:
        if self.pinned_freeze is not None:
            return self.pinned_freeze
        return max(0, self.length - self.freeze) if self.freeze else None

    def elapsed(self, now: float) -> float:
        if self.start is None:
            return 0
        paused = sum(max(0, min(now, end or now) - begin) for begin, end in self.pauses)
        return now - self.start - paused

    def moment(self, elapsed: float) -> float:
        """When the clock first showed this, or will."""
        found = (self.start or 0) + elapsed
        for begin, end in self.pauses:
            if end and begin < found:
                found += end - begin
        return found

    def phase(self, now: float) -> Phase:
        if self.start is None or now < self.start:
            return "before"
        if self.elapsed(now) >= self.length:
            return "over"
        return "paused" if self.pauses and self.pauses[-1][1] is None else "running"

    def has_frozen(self, now: float) -> bool:
        at = self.freezes_at
        return at is not None and self.phase(now) != "before" and self.elapsed(now) >= at

    def is_frozen(self, now: float) -> bool:
        return self.has_frozen(now) and self.thawed is None

    def hides(self, elapsed: float) -> bool:
        """Whether the result of a submission made then is kept from the other teams."""
        return self.thawed is None and self.freezes_at is not None and elapsed >= self.freezes_at

    def started(self, at: float | None, now: float) -> "Clock":
        self._require(now, "the contest has already started", "before")
        return replace(self, start=at)

    def paused(self, now: float) -> "Clock":
        self._require(now, "only a running contest can be paused", "running")
        return replace(self, pauses=(*self.pauses, (now, None)))

    def resumed(self, now: float) -> "Clock":
        self._require(now, "the contest is not paused", "paused")
        return replace(self, pauses=(*self.pauses[:-1], (self.pauses[-1][0], now)))

    def extended(self, seconds: float, now: float) -> "Clock":
        too_late = "the contest is over and its hidden cases are open, so it cannot be extended"
        self._require(now, too_late, "before", "running", "paused")
        pinned = self.freezes_at if self.has_frozen(now) else None
        return replace(self, extension=self.extension + seconds, pinned_freeze=pinned)

    def ended(self, now: float) -> "Clock":
        self._require(now, "the contest is not running", "running", "paused")
        clock = self.resumed(now) if self.phase(now) == "paused" else self
        # A hair short, so that rounding cannot leave it running. The freeze keeps its place:
        # what the teams have seen is not hidden again.
        length = clock.elapsed(now) - 1e-6
        pinned = self.freezes_at if self.has_frozen(now) else float(2 * YEAR)
        return replace(clock, extension=length - self.duration, pinned_freeze=pinned)

    def unfrozen(self, now: float) -> "Clock":
        self._require(now, "the scoreboard can be unfrozen only after the end", "over")
        return replace(self, thawed=now) if self.is_frozen(now) else self

    def _require(self, now: float, otherwise: str, *phases: Phase) -> None:
        if self.phase(now) not in phases:
            raise NotAllowed(otherwise)


def read_span(text: str) -> float:
    """Seconds, from `2h 30m`, `90 minutes`, `2:30` or `2:30:00`. A bare number is minutes."""
    written = text.strip().lower()
    if found := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", written):
        seconds: float = int(found[1]) * 3600 + int(found[2]) * 60 + int(found[3] or 0)
    elif re.fullmatch(r"\d{1,8}", written):
        seconds = int(written) * 60
    elif len(written) < 60 and re.fullmatch(f"(?:{_PART})+", written):
        seconds = sum(float(n) * _UNITS[unit[0]] for n, unit in re.findall(_PART, written))
    else:
        raise InputError(f"{text[:40]!r} is not a length of time; write it as 20m, 2h or 1h 30m")
    if seconds > YEAR:
        raise InputError(f"{text!r} is longer than a year; shorten it")
    return seconds


def read_moment(text: str, now: float) -> float:
    """`now`, `+10m`, `14:30` today, or a date and time. Local time, unless it names an offset."""
    written = text.strip()
    if written.lower() == "now":
        return now
    if found := re.fullmatch(r"(?:\+|in )(.*)", written):
        return now + read_span(found[1])
    try:
        if re.fullmatch(r"\d\d?:\d\d(:\d\d)?", written):
            today = datetime.fromtimestamp(now).date()
            of_day = time(*map(int, written.split(":")))  # type: ignore[arg-type]
            return datetime.combine(today, of_day).timestamp()
        if ":" in written and 2000 <= (moment := datetime.fromisoformat(written)).year < 3000:
            return moment.timestamp()
    except ValueError:
        pass
    raise InputError(f"{text[:40]!r} is not a time; write now, +10m, 14:30 or 2027-03-14 09:00")


def format_elapsed(seconds: float) -> str:
    minutes, rest = divmod(int(abs(seconds)), 60)
    return f"{'-' * (seconds <= -1)}{minutes // 60}:{minutes % 60:02}:{rest:02}"


def format_span(seconds: float) -> str:
    span = timedelta(seconds=round(seconds))
    counts = (span.days, span.seconds // 3600, span.seconds // 60 % 60, span.seconds % 60)
    parts = zip(counts, ("d", "h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 min"
