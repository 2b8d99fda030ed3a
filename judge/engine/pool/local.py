"""Running jobs on the cores that this process may use."""

import os
from collections import deque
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


def in_order(futures: "Iterable[Future[R]]", most_pending: Callable[[], int]) -> Iterator[R]:
    pending: deque[Future[R]] = deque()
    for future in futures:
        pending.append(future)
        while pending and (len(pending) >= most_pending() or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class Pool:
    """Each submission is judged on one core, in the same way whatever the number of workers."""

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
        if len(first) < 2:
            yield from (work.run(self.bench) for work in chain(first, rest))
            return
        futures = (self._started(len(first)).submit(work) for work in chain(first, rest))
        yield from in_order(futures, lambda: ahead * self.size)

    def as_they_come(self, works: Iterable[Work[R]]) -> Iterator[tuple[int, R]]:
        """Each result with its work's position, as soon as it is ready."""
        from concurrent.futures import FIRST_COMPLETED, wait

        pending: dict[Future[R], int] = {}
        rest = enumerate(works)
        while True:
            for index, work in islice(rest, max(0, _READY_PER_WORKER * self.size - len(pending))):
                pending[self.submit(work)] = index
            if not pending:
                return
            # The timeout is for a pool whose size has grown.
            for future in wait(pending, 1, FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()

    def submit(self, work: Work[R]) -> "Future[R]":
        """Do one piece of work in a worker process. Safe from any thread after the first call."""
        return self._started(self.size).submit(work)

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
