"""Running jobs on the cores that this process may use."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from judge.engine.pool.work import Work
from judge.engine.workbench import Workbench
from judge.sandbox.launcher import Sandbox

if TYPE_CHECKING:
    from concurrent.futures import Future

    from judge.engine.pool.workers import Workers

R = TypeVar("R")

# Results come back in order, so a slow job must not leave the other workers with nothing to do.
_AHEAD_PER_WORKER = 64
_READY_PER_WORKER = 4


def usable_cores() -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    # A container's CPU quota, in cgroup v2 and in v1.
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            text = " ".join(Path("/sys/fs/cgroup", name).read_text() for name in names)
            quota, period = map(int, text.split())
            if quota > 0:
                cores = min(cores, -(-quota // period))
    return cores


class Pool:
    """Each submission is judged in the same way, whatever the number of workers."""

    def __init__(self, jobs: int | None = None, *, unsafe: bool = False) -> None:
        self.size = jobs or usable_cores()
        self.bench = Workbench(Sandbox(unsafe=unsafe))
        """For work in this process, such as building a test set before the workers need it."""
        self._workers: Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def condition(self) -> object:
        """Changes when there is something new to say of the workers."""
        return self.size

    def map(self, works: Iterable[Work[R]], ahead: int = _AHEAD_PER_WORKER) -> Iterator[R]:
        """The results in the order given. `works` is read at most `ahead` a worker beyond them."""
        rest = iter(works)
        first = list(islice(rest, self.size))
        if not self._enlist(len(first)):
            yield from (work.run(self.bench) for work in chain(first, rest))
            return
        early: dict[int, Future[R]] = {}
        turn = 0
        for place, done in self._finishing(
            chain(first, rest), lambda: ahead * self.size - len(early)
        ):
            early[place] = done
            while turn in early:
                yield early.pop(turn).result()
                turn += 1

    def as_they_come(self, works: Iterable[Work[R]]) -> Iterator[tuple[int, R]]:
        """Each result with its work's position, as soon as it is ready."""
        self._enlist(max(2, self.size))
        for place, done in self._finishing(works, lambda: _READY_PER_WORKER * self.size):
            yield place, done.result()

    def _finishing(
        self, works: Iterable[Work[R]], most_pending: Callable[[], int]
    ) -> "Iterator[tuple[int, Future[R]]]":
        from concurrent.futures import FIRST_COMPLETED, wait

        pending: dict[Future[R], int] = {}
        rest = enumerate(works)
        while True:
            for place, work in islice(rest, max(0, most_pending() - len(pending))):
                pending[self.submit(work)] = place
            if not pending:
                return
            # The timeout is for a pool whose size has grown.
            for future in wait(pending, 1, FIRST_COMPLETED).done:
                yield pending.pop(future), future

    def submit(self, work: Work[R]) -> "Future[R]":
        """Do one piece of work in a worker process. Safe from any thread after the first call."""
        return (self._workers or self._started(self.size)).submit(work)

    def start(self) -> None:
        """Fork the workers now, before this process opens what they must not inherit."""
        self._started(self.size)

    def _enlist(self, count: int) -> bool:
        """Have workers for so many pieces of work, unless it is quicker to do them here."""
        if count > 1:
            self._started(min(count, self.size))
        return count > 1

    def _started(self, size: int) -> "Workers":
        if self._workers is not None and self._workers.size < size and self._workers.idle:
            self._workers.close()
            self._workers = None
        if self._workers is None:
            from judge.engine.pool.workers import Workers

            # Forked workers must not inherit the pipes of our own sandboxed processes.
            self.bench.reset()
            self._workers = Workers(size, self.bench.sandbox.unsafe)
        return self._workers

    def close(self) -> None:
        if self._workers:
            self._workers.close()
            self._workers = None
        self.bench.close()
