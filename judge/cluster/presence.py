"""The workers that are present, as each of them describes itself every few seconds."""

import statistics
import time
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.version import __version__

HEARTBEAT_SECONDS = 1.0
SILENCE_SECONDS = 5.0
"""After this long with no heartbeat, a worker counts as gone."""
LOST_SECONDS = 3.0
"""Enough for a worker to say that it holds a job, after taking it or after an outage."""
OVERDUE_SECONDS = 60

_KEY = "judge:workers"
_SLOW_FACTOR = 1.5


# Workers of other versions must still be listed, so a field keeps its name in Redis.
class Worker(Struct, frozen=True, rename={"benchmark_ms": "pace_ms"}):
    id: str
    """New with each start, so that a restarted worker is known to have lost its jobs."""
    name: str
    version: str
    cores: int
    languages: tuple[str, ...]
    benchmark_ms: float
    """Its CPU time for a fixed piece of work."""
    seen: float = 0.0
    slowness: float = 1.0
    """Its benchmark over that of the median of the others."""
    jobs: tuple[tuple[str, float], ...] = ()
    """Each job that it has taken and not yet answered, with the seconds since it took it."""
    fault: str = ""
    """Why it takes no jobs."""

    @property
    def is_our_version(self) -> bool:
        return self.version == __version__

    @property
    def takes_work(self) -> bool:
        return self.is_our_version and not self.fault

    @property
    def is_overdue(self) -> bool:
        return any(seconds > OVERDUE_SECONDS for _, seconds in self.jobs)

    @property
    def is_slow(self) -> bool:
        return self.slowness > _SLOW_FACTOR


def run_benchmark() -> float:
    def once() -> float:
        start = time.thread_time()
        sorted({number * 7919 % 100_003: number for number in range(40_000)})
        return time.thread_time() - start

    return round(1000 * min(once() for _ in range(5)), 2)


def announce(redis: Any, worker: Worker) -> None:
    # By Redis's clock, since those of two machines may differ.
    redis.hset(_KEY, worker.id, msgspec.json.encode(replace(worker, seen=_now(redis))))


def leave(redis: Any, worker: Worker) -> None:
    redis.hdel(_KEY, worker.id)


def present(redis: Any) -> list[Worker]:
    now, workers = _now(redis), []
    for entry in redis.hgetall(_KEY).values():
        with suppress(msgspec.DecodeError):
            worker = msgspec.json.decode(entry, type=Worker)
            if now - worker.seen < SILENCE_SECONDS:
                workers.append(worker)
            else:
                leave(redis, worker)

    def compared(worker: Worker) -> Worker:
        others = [other.benchmark_ms for other in workers if other is not worker] or [
            worker.benchmark_ms
        ]
        return replace(worker, slowness=worker.benchmark_ms / (statistics.median(others) or 1))

    return sorted(map(compared, workers), key=lambda worker: worker.name)


def _now(redis: Any) -> float:
    seconds, microseconds = redis.time()
    return float(seconds + microseconds / 1e6)
