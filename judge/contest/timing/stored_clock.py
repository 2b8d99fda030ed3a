"""The stored clock, and a time of day that cannot take a contest backwards."""

import time
from contextlib import suppress

from msgspec.structs import replace

from judge.contest.storage.store import ContestStore
from judge.contest.timing.clock import Clock
from judge.service.refusals import NotSaved

_NOTED_EVERY = 5


class SystemTime:
    def of_day(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()


class StoredClock:
    def __init__(
        self, store: ContestStore, fresh: Clock, submitted: float, system: SystemTime
    ) -> None:
        """`fresh` is for a contest that has no clock yet. `submitted` is the last submission's."""
        clock: Clock = store.setting("clock", Clock) or fresh
        reached: float = max(store.setting("reached", float) or 0, submitted)
        self.clock = clock
        self.reached = reached
        """The last moment at which the contest is known to have been served; 0 if it never was."""
        self._store, self._system = store, system
        self._latest, self._anchor = reached, (reached, system.monotonic())
        if clock.phase(reached) == "before" and clock.phase(system.of_day()) == "over":
            # Its whole time went by with no server. Nobody has seen it, so it is still to be held.
            self.clock = replace(clock, start=None, start_is_chosen=False, followed_flags=())

    def now(self) -> float:
        """The time of day. If that steps back once the contest has begun, this runs on."""
        of_day, monotonic = self._system.of_day(), self._system.monotonic()
        run_on = self._anchor[0] + (monotonic - self._anchor[1])
        if of_day >= run_on or self.clock.phase(self._latest) == "before":
            self._anchor, self._latest = (of_day, monotonic), of_day
        else:
            self._latest = run_on
        return self._latest

    def set(self, clock: Clock) -> None:
        self._store.save_settings(clock=clock, reached=(now := self.now()))
        self.clock, self.reached = clock, now

    def note(self, *, last: bool = False) -> None:
        """Store how far the contest has come, for a restart to carry on from. For a server only."""
        clock, then, now = self.clock, self.reached, self.now()
        if clock.phase(then) == "over":
            return
        moved = clock.phase(then) != clock.phase(now)
        froze = clock.has_frozen(then) != clock.has_frozen(now)
        if last or moved or froze or abs(now - then) >= _NOTED_EVERY:
            with suppress(NotSaved):
                self.set(clock)
