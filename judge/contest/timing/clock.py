"""The contest's clock, and every move that it may make. Each question about it is given `now`.

    before ─► running ⇄ paused ─► over ─► unfrozen

What has been shown stands. So the clock goes one way, a start that has come stays where it was,
a result that was public is never hidden, and a frozen one is hidden until the organiser unfreezes
it. Pages, the API, contest.yaml and `--start` all change the clock by the moves below alone.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.timing.notation import YEAR, format_elapsed
from judge.service.refusals import NotAllowed

Phase = Literal["before", "running", "paused", "over"]
_HAIR = 1e-6
"""Keeps rounding from putting a moment on the wrong side of the freeze or the end."""
_NEVER = float(2 * YEAR)
_NOT_OVER: tuple[Phase, ...] = ("before", "running", "paused")
# Each move: the phases in which it is allowed, and what is said in the others.
_MOVES: dict[str, tuple[tuple[Phase, ...], str]] = {
    "schedule": (("before",), "the contest has already started"),
    "pause": (("running",), "only a running contest can be paused"),
    "resume": (("paused",), "the contest is not paused"),
    "resize": (
        _NOT_OVER,
        "the contest is over and its hidden cases are open, so its length cannot be changed",
    ),
    "end": (("running", "paused"), "the contest is not running"),
    "unfreeze": (("over",), "the scoreboard can be unfrozen only after the end"),
}


class Clock(Struct, frozen=True):
    duration: float
    freeze: float = 0
    start: float | None = None
    pauses: tuple[tuple[float, float | None], ...] = ()
    extension: float = 0
    pinned_freeze: float | None = None
    """Where the freeze began, so that extending a frozen contest uncovers nothing."""
    thawed: float | None = None
    start_is_chosen: bool = False
    """By `--start`, the organiser's page or the API, and not by contest.yaml."""
    followed_flags: tuple[str, ...] | None = ()
    """Each `--start` acts once, so that the command which began a contest also resumes it.
    None if it was scheduled by a version that kept no note of them."""
    listed_start: float | None = None
    """What contest.yaml last said, so that an edit is known for one: 0 if it gave no start."""

    @property
    def length(self) -> float:
        return self.duration + self.extension

    @property
    def freezes_at(self) -> float | None:
        if self.pinned_freeze is not None:
            return self.pinned_freeze
        return max(0, self.length - self.freeze) if self.freeze else None

    @property
    def frozen_span(self) -> float | None:
        """For how long before the end it is frozen, if at all."""
        at = self.freezes_at
        return self.length - at if at is not None and at < self.length else None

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

    def started(self, at: float | None, now: float, *, chosen: bool = True) -> "Clock":
        self._allow("schedule", now)
        if at is not None and at < now:
            raise NotAllowed("that time has passed; give a later one, or start now")
        return replace(self, start=at, start_is_chosen=chosen)

    def paused(self, now: float) -> "Clock":
        self._allow("pause", now)
        return replace(self, pauses=(*self.pauses, (now, None)))

    def resumed(self, now: float) -> "Clock":
        self._allow("resume", now)
        return replace(self, pauses=(*self.pauses[:-1], (self.pauses[-1][0], now)))

    def extended(self, seconds: float, now: float) -> "Clock":
        return self._become(replace(self, extension=self.extension + seconds), now)

    def resized(self, duration: float, freeze: float, now: float) -> "Clock":
        return self._become(replace(self, duration=duration, freeze=freeze), now)

    def _become(self, wanted: "Clock", now: float) -> "Clock":
        self._allow("resize", now)
        if wanted.length > YEAR:
            raise NotAllowed("a contest can last a year at most")
        gone = format_elapsed(max(0, self.elapsed(now)))
        if wanted.length <= 0 or wanted.phase(now) == "over":
            raise NotAllowed(f"that would end the contest in the past, as {gone} of it has gone")
        if self.has_frozen(now):
            return replace(wanted, pinned_freeze=self.freezes_at)
        if wanted.has_frozen(now):
            raise NotAllowed(f"that would begin the freeze in the past, as {gone} has gone")
        return wanted

    def ended(self, now: float) -> "Clock":
        self._allow("end", now)
        clock = self.resumed(now) if self.phase(now) == "paused" else self
        length = clock.elapsed(now) - _HAIR
        pinned = self.freezes_at if self.has_frozen(now) else _NEVER
        return replace(clock, extension=length - self.duration, pinned_freeze=pinned)

    def unfrozen(self, now: float) -> "Clock":
        self._allow("unfreeze", now)
        return replace(self, thawed=now) if self.is_frozen(now) else self

    def _allow(self, move: str, now: float) -> None:
        phases, otherwise = _MOVES[move]
        if self.phase(now) not in phases:
            raise NotAllowed(otherwise)
