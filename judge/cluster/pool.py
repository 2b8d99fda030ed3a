"""A pool whose workers are on other machines. Each job gets one result, whatever is lost.

A job that has been sent is in its queue or held by a worker that is present. If it is neither for
a few seconds it is sent again, whatever the cause. That counts as a try only if a worker lost it.
"""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from queue import SimpleQueue
from typing import Any, TypeVar

import msgspec

from judge.cluster import bundles, delays, presence, wire
from judge.cluster.broker import (
    KEPT_SECONDS,
    Broker,
    RedisError,
    job_id,
    orders_key,
    queue_for,
    replies_key,
)
from judge.cluster.status import Status
from judge.engine.pool.batch import BatchItem
from judge.engine.pool.local import Pool
from judge.engine.pool.work import Work
from judge.engine.retries import DELIVERIES, given_up
from judge.engine.workbench import Workbench
from judge.model.errors import InputError, JudgeError
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox

R = TypeVar("R")

_SWEEP_SECONDS = 0.25
_WATCH_PATIENCE = 4.0
"""A Redis that is frozen, or cut off, gives no error of its own."""


@dataclass(eq=False)
class _Upload:
    problem: Problem
    """Kept so that its id is not used again."""
    digest: str


@dataclass(eq=False)
class _Pending:
    id: str
    work: wire.Portable
    future: Future[Any] = field(default_factory=Future)
    is_sent: bool = False
    upload: _Upload | None = None
    holder: presence.Worker | None = None
    """The worker last seen with it."""
    missing_since: float | None = None
    met_outage: bool = False
    """Since it was last sent. If so, Redis may be what lost it."""
    failures: int = 0
    has_twin: bool = False

    @property
    def languages(self) -> set[str]:
        return wire.languages_needed(self.work)


class RemotePool(Pool):
    def __init__(self, url: str, tell: Callable[[str], None], *, unsafe: bool = False) -> None:
        """`tell` is given what is being waited for. `unsafe` is for building test sets here."""
        self._broker = Broker(url)
        self._broker.check()
        super().__init__(1, unsafe=unsafe)
        self.workers: list[presence.Worker] = []
        self._status, self._redis = Status(self._broker, tell), self._broker.redis
        self._watching = Broker(url, _WATCH_PATIENCE).redis
        self._client = os.urandom(8).hex()
        self._numbers = count()
        self._pending: dict[str, _Pending] = {}
        self._due: SimpleQueue[_Pending | None] = SimpleQueue()
        self._uploads: dict[int, _Upload] = {}
        self._own_bench = Workbench(Sandbox(unsafe=unsafe))
        """For the sending thread, since `bench` belongs to the caller's."""
        self._cannot_send = ""
        self._closed = threading.Event()
        self._threads = [
            threading.Thread(target=t, daemon=True) for t in (self._send_all, self._watch)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def waiting_for(self) -> str:
        return self._status.waiting_for

    @property
    def condition(self) -> object:
        workers = [(w.id, w.fault, len(w.jobs), w.is_overdue, w.is_slow) for w in self.workers]
        return self.waiting_for, workers

    def start(self) -> None:
        """Its workers are started on their own machines."""

    def _enlist(self, count: int) -> bool:
        return True

    def submit(self, work: Work[R]) -> Future[R]:
        if isinstance(work, BatchItem):
            return self._submit_item(work)
        job: Any = work
        pending = _Pending(job_id(self._client, next(self._numbers)), job)
        pending.future.set_running_or_notify_cancel()
        if not self._pending:
            self._status.progressed()
        self._pending[pending.id] = pending
        self._due.put(pending)
        return pending.future

    def _submit_item(self, item: BatchItem) -> Future[object]:
        """Only its job travels. As in `BatchItem.run`, a refused source is its result."""
        future: Future[object] = Future()
        future.set_running_or_notify_cancel()
        if isinstance(item.job, InputError):
            future.set_result(item.job)
        else:
            sent = self.submit(item.job)
            sent.add_done_callback(lambda _: future.set_result(sent.exception() or sent.result()))
        return future

    def close(self) -> None:
        self._closed.set()
        self._due.put(None)
        for thread in self._threads:
            thread.join(5)
        with suppress(RedisError):
            self._watching.delete(orders_key(self._client), replies_key(self._client))
        self._own_bench.close()
        super().close()

    def _send_all(self) -> None:
        while pending := self._due.get():
            while pending.id in self._pending and not self._closed.is_set():
                try:
                    self._send(pending)
                    break
                except RedisError as error:
                    self._cannot_send = self._broker.trouble(error)
                    self._closed.wait(_SWEEP_SECONDS)
                except (InputError, JudgeError, OSError) as error:
                    self._finish(pending, pending.work.crashed(str(error)))
                except Exception as error:
                    # Whatever it is, this thread must go on: every job depends on it.
                    self._finish(pending, pending.work.crashed(f"it could not be sent: {error!r}"))
            self._cannot_send = ""

    def _send(self, pending: _Pending) -> None:
        problem = pending.work.problem
        if (upload := self._uploads.get(id(problem))) is None:
            bundle = bundles.Bundle(problem, self._own_bench.test_set(problem))
            upload = self._uploads[id(problem)] = _Upload(
                problem, bundles.upload(self._redis, bundle)
            )
        pending.upload = upload
        order = msgspec.json.encode(wire.order_for(pending.work, upload.digest))
        key, queue = orders_key(self._client), queue_for(pending.languages)
        sending = self._redis.pipeline().hset(key, pending.id, order).lpush(queue, pending.id)
        sending.expire(key, KEPT_SECONDS).expire(queue, KEPT_SECONDS).execute()
        pending.is_sent, pending.met_outage = True, False

    def _watch(self) -> None:
        swept = 0.0
        while not self._closed.is_set():
            try:
                if time.monotonic() - swept >= _SWEEP_SECONDS:
                    self._sweep()
                    self._take_stock()
                    swept = time.monotonic()
                if popped := self._watching.blpop([replies_key(self._client)], _SWEEP_SECONDS):
                    self._hear(*wire.unpacked(popped[1]))
            except Exception as error:
                # Whatever it is, this thread must go on too. Meanwhile nothing is known of anyone.
                self.workers = []
                for pending in list(self._pending.values()):
                    pending.missing_since, pending.met_outage = None, True
                self._status.outage(self._broker.trouble(error))
                self._closed.wait(_SWEEP_SECONDS)

    def _hear(self, job: str, reply: wire.Reply) -> None:
        if (pending := self._pending.get(job)) is None:
            return
        if result := reply.judgement or reply.custom:
            self._finish(pending, result)
        elif reply.bad_input is not None:
            self._finish(pending, InputError(reply.bad_input))
        else:
            # Many jobs find one upload missing, and one more is enough for them all.
            if (
                reply.bundle_missing
                and self._uploads.get(id(pending.work.problem)) is pending.upload
            ):
                self._uploads.pop(id(pending.work.problem), None)
            self._again(pending, reply.failure)

    def _again(self, pending: _Pending, failure: str | None = None) -> None:
        pending.failures += failure is not None
        if failure is not None and pending.failures >= DELIVERIES:
            self._finish(pending, pending.work.crashed(given_up(failure)))
        else:
            pending.is_sent, pending.holder, pending.missing_since = False, None, None
            self._due.put(pending)

    def _finish(self, pending: _Pending, result: object) -> None:
        if self._pending.pop(pending.id, None) is None:
            return
        self._status.progressed()
        if isinstance(result, InputError):
            pending.future.set_exception(result)
        else:
            pending.future.set_result(result)
        with suppress(RedisError):
            self._watching.hdel(orders_key(self._client), pending.id)

    def _sweep(self) -> None:
        sent = [pending for pending in list(self._pending.values()) if pending.is_sent]
        key, queues = orders_key(self._client), {queue_for(each.languages) for each in sent}
        asking = self._watching.pipeline(transaction=False).hkeys(key).expire(key, KEPT_SECONDS)
        for queue in queues:
            asking.lrange(queue, 0, -1).expire(queue, KEPT_SECONDS)
        orders, *listed = asking.execute()[::2]
        ordered = {job.decode() for job in orders}
        queued = {job.decode(errors="replace") for jobs in listed for job in jobs}
        self.workers = presence.present(self._watching)
        holders = {job: (worker, age) for worker in self.workers for job, age in worker.jobs}
        now = time.monotonic()
        for pending in sent:
            if pending.id in holders:
                pending.holder, age = holders[pending.id]
                pending.missing_since = None
                if age > presence.OVERDUE_SECONDS:
                    self._send_twin(pending)
            elif pending.id not in ordered and pending.holder is None:
                self._again(pending)
            elif pending.id in queued:
                pending.missing_since = None
            elif pending.missing_since is None:
                pending.missing_since = now
            elif now - pending.missing_since > presence.LOST_SECONDS:
                self._again(pending, self._blame(pending, pending.id in ordered))

    def _blame(self, pending: _Pending, is_ordered: bool) -> str | None:
        """How a worker lost this job, if one did."""
        if (holder := pending.holder) is None:
            return None
        if all(worker.id != holder.id for worker in self.workers):
            return "its worker died"
        redis_is_sound = is_ordered and not pending.met_outage
        return f"{holder.name} took it and gave no result" if redis_is_sound else None

    def _send_twin(self, pending: _Pending) -> None:
        """Its process may have hung, so an idle core gets it too, once."""
        able = delays.able_to_take(pending.languages, self.workers)
        if not pending.has_twin and any(len(worker.jobs) < worker.cores for worker in able):
            pending.has_twin = True
            self._due.put(pending)

    def _take_stock(self) -> None:
        needs = {pending.id: pending.languages for pending in list(self._pending.values())}
        unmet = sum(not delays.able_to_take(need, self.workers) for need in needs.values())
        cores = sum(worker.cores for worker in self.workers if worker.takes_work)
        # A job that no worker can take uses no core, and must not keep the others out.
        self.size = cores + unmet if cores else 1
        self._status.update(self.workers, needs, self._cannot_send)
