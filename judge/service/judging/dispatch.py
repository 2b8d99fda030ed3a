"""Handing work to the pool in a fair order, and no faster than the pool can start it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from judge.engine.pool.work import Work
from judge.engine.workbench import Workbench
from judge.service.judging.queue import FairQueue

R = TypeVar("R")


class JudgePool(Protocol):
    """What a service needs of a pool."""

    @property
    def size(self) -> int: ...

    @property
    def condition(self) -> object: ...

    @property
    def bench(self) -> Workbench: ...

    def submit(self, work: Work[R]) -> Future[R]: ...


@dataclass(eq=False)
class Ticket:
    owner: str
    purpose: str
    submission: int | None
    urgent: bool
    """What is not urgent waits for all that is, and leaves a worker free for it."""
    queued: float = field(default_factory=time.time)
    started: float | None = None
    turn: asyncio.Event = field(default_factory=asyncio.Event)
    abandoned: bool = False


class Dispatcher:
    def __init__(self, pool: JudgePool, changed: Callable[[], None]) -> None:
        self.pool = pool
        self.running: list[Ticket] = []
        self._urgent: FairQueue[Ticket] = FairQueue()
        self._other: FairQueue[Ticket] = FairQueue()
        self._changed = changed

    @property
    def waiting(self) -> list[Ticket]:
        return [ticket for ticket in (*self._urgent, *self._other) if not ticket.abandoned]

    @property
    def idle_workers(self) -> int:
        return 0 if self._urgent or self._other else max(0, self.pool.size - len(self.running))

    async def run(self, ticket: Ticket, make: Callable[[], Work[R]]) -> R:
        """The work is made when its turn comes, so it gets the problem as it then stands."""
        self._queue(ticket).put(ticket.owner, ticket)
        self.fill()
        self._changed()
        try:
            await ticket.turn.wait()
            future: asyncio.Future[Any] = asyncio.wrap_future(self.pool.submit(make()))
            result: R = await future
            return result
        finally:
            ticket.abandoned = True
            if ticket.started is not None:
                self.running.remove(ticket)
                self._queue(ticket).done(ticket.owner, max(0, time.time() - ticket.started))
                self.fill()
            self._changed()

    def fill(self) -> None:
        """Start what there is room for. The pool's size may have changed since last time."""
        size = max(1, self.pool.size)
        while len(self.running) < size:
            others = sum(not ticket.urgent for ticket in self.running)
            if not self._urgent and not (self._other and others < max(1, size - 1)):
                return
            queue = self._urgent or self._other
            ticket = queue.take()
            if ticket.abandoned:
                queue.done(ticket.owner, 0)
                continue
            ticket.started = time.time()
            self.running.append(ticket)
            ticket.turn.set()

    def _queue(self, ticket: Ticket) -> FairQueue[Ticket]:
        return self._urgent if ticket.urgent else self._other
