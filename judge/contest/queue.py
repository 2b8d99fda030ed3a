"""A queue that shares the judges' time between teams, however much each of them sends."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class FairQueue(Generic[T]):
    """Next is the team with the fewest jobs running, then the one that has used the least time."""

    def __init__(self) -> None:
        self._lanes: dict[str, deque[tuple[int, T]]] = {}
        self._running: Counter[str] = Counter()
        self._used: defaultdict[str, float] = defaultdict(float)
        self._level = 0.0
        self._arrivals = count()

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def __iter__(self) -> Iterator[T]:
        waiting = [each for lane in self._lanes.values() for each in lane]
        return (item for _, item in sorted(waiting, key=lambda each: each[0]))

    def put(self, team: str, item: T) -> None:
        if not (self._lanes or self._running):
            # Time that nobody was waiting for is not held against a team.
            self._used.clear()
            self._level = 0
        # Nor does a team save up time by sending nothing.
        self._used[team] = max(self._used[team], self._level)
        self._lanes.setdefault(team, deque()).append((next(self._arrivals), item))

    def take(self) -> T:
        team = min(
            self._lanes, key=lambda t: (self._running[t], self._used[t], self._lanes[t][0][0])
        )
        _, item = self._lanes[team].popleft()
        if not self._lanes[team]:
            del self._lanes[team]
        self._running[team] += 1
        self._level = max(self._level, self._used[team])
        return item

    def done(self, team: str, seconds: float) -> None:
        self._running -= Counter([team])
        self._used[team] += seconds
