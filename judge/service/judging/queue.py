"""A queue that shares the judges' time between accounts, however much each of them sends."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class FairQueue(Generic[T]):
    """Next is the account with the fewest jobs running, then the one that has used least time."""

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

    def put(self, owner: str, item: T) -> None:
        if not (self._lanes or self._running):
            # Time that nobody was waiting for is not held against an account.
            self._used.clear()
            self._level = 0
        # Nor does an account save up time by sending nothing.
        self._used[owner] = max(self._used[owner], self._level)
        self._lanes.setdefault(owner, deque()).append((next(self._arrivals), item))

    def take(self) -> T:
        owner = min(
            self._lanes, key=lambda t: (self._running[t], self._used[t], self._lanes[t][0][0])
        )
        _, item = self._lanes[owner].popleft()
        if not self._lanes[owner]:
            del self._lanes[owner]
        self._running[owner] += 1
        self._level = max(self._level, self._used[owner])
        return item

    def done(self, owner: str, seconds: float) -> None:
        self._running -= Counter([owner])
        self._used[owner] += seconds
