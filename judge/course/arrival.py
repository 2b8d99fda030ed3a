"""The time at which a request arrived, which a busy server must not make later than it was."""

import asyncio
import time
from collections.abc import Callable

_BEAT = 0.05
_STALL = 0.25
_MOST = 60


class ArrivalClock:
    """What is read just after the event loop stood still may have come at any time since it did.

    Such a request gets the benefit of the doubt.
    """

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._last_beat = monotonic()
        self._stalled_from, self._caught_up = 0.0, float("-inf")

    async def run(self) -> None:
        self._last_beat = self._monotonic()
        while True:
            await asyncio.sleep(_BEAT)
            self.beat()

    def beat(self) -> None:
        now = self._monotonic()
        if now - self._last_beat > _STALL:
            if self._last_beat > self._caught_up:
                self._stalled_from = self._last_beat
            self._caught_up = now + _STALL
        self._last_beat = now

    @property
    def delay(self) -> float:
        """How long ago a request that is read now may have come."""
        self.beat()
        now = self._last_beat
        return min(now - self._stalled_from, _MOST) if now <= self._caught_up else 0
