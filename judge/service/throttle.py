"""At most so many of something a minute, for each key."""

import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable

from judge.service.refusals import TooFast

_WINDOW = 60


class Throttle:
    def __init__(self, what: str, limit: int, now: Callable[[], float] = time.monotonic) -> None:
        self._what, self._limit, self._now = what, limit, now
        self._recent: OrderedDict[Hashable, deque[float]] = OrderedDict()

    def check(self, key: Hashable) -> None:
        times = self._recent.get(key, deque())
        if len(times) >= self._limit and (wait := times[0] + _WINDOW - self._now()) > 0:
            raise TooFast(self._what, math.ceil(wait))

    def count(self, key: Hashable) -> None:
        now = self._now()
        self._recent.setdefault(key, deque(maxlen=self._limit)).append(now)
        self._recent.move_to_end(key)
        while next(iter(self._recent.values()))[-1] < now - _WINDOW:
            self._recent.popitem(last=False)

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.count(key)
