"""A pool whose workers are on other machines. Each job gets one result, whatever is lost."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

from judge.cluster import roll, store, wire
from judge.cluster.broker import OUTAGES, TASK, Broker, queue_for, wanted_key
from judge.engine.batch import Entry
from judge.engine.pool import Pool, Work, in_order
from judge.engine.workbench import Workbench
from judge.model.errors import InputError, JudgeError
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox
from judge.version import __version__

R = TypeVar("R")

_TRIES = 3
_SWEEP_SECONDS = 0.5
_UNCLAIMED_SECONDS = 10.0
"""How long a job may be neither in its queue nor started before it is sent again."""
_ABANDONED_SECONDS = 60
_RESULTS = "celery-task-meta-"
_ALIVE = "alive"


@dataclass(eq=False)
class _Pending:
    id: str
    work: wire.Portable
    in_batch: bool
    future: Future[Any] = field(default_factory=Future)
    sent: int = 0
    sent_at: float | None = None
    """None while it is due to be sent."""
    failures: int = 0


class RemotePool(Pool):
    def __init__(self, url: str, tell: Callable[[str], None], *, unsafe: bool = False) -> None:
        """`tell` is given what is being waited for. `unsafe` is for building test sets here."""
        self._broker = Broker(url)
        self._broker.check()
        super().__init__(1, unsafe=unsafe)
        self.workers: list[roll.Worker] = []
        self.waiting_for = ""
        self._teller, self._redis = tell, self._broker.redis
        self._app = self._broker.celery(for_worker=False)
        self._was_cut_off = False
        self._client = os.urandom(8).hex()
        self._numbers = count()
        self._pending: dict[str, _Pending] = {}
        self._bundles: dict[int, tuple[Problem, str]] = {}
        self._own_bench = Workbench(Sandbox(unsafe=unsafe))
        self._flagged: set[str] = set()
        self._lock, self._due, self._closed = (
            threading.RLock(),
            threading.Event(),
            threading.Event(),
        )
        self._threads = [
            threading.Thread(target=t, daemon=True) for t in (self._send_and_sweep, self._listen)
        ]
        for thread in self._threads:
            thread.start()

    def map(self, works: Iterable[Work[R]], ahead: int = 16) -> Iterator[R]:
        return in_order(map(self.submit, works), lambda: ahead * self.size)

    def submit(self, work: Work[R]) -> Future[R]:
        job: Any = work.job if isinstance(work, Entry) else work
        pending = _Pending(f"{self._client}-{next(self._numbers)}", job, isinstance(work, Entry))
        pending.future.set_running_or_notify_cancel()
        if isinstance(job, InputError):
            pending.future.set_result(job)
        else:
            with self._lock:
                self._pending[pending.id] = pending
            self._due.set()
        return pending.future

    def close(self) -> None:
        self._closed.set()
        self._due.set()
        for thread in self._threads:
            thread.join(5)
        with suppress(*OUTAGES):
            self._redis.delete(wanted_key(self._client))
        self._app.close()
        self._own_bench.close()
        super().close()

    def _waiting(self) -> list[_Pending]:
        with self._lock:
            return list(self._pending.values())

    def _send_and_sweep(self) -> None:
        swept = 0.0
        while not self._closed.is_set():
            self._due.clear()
            try:
                if time.monotonic() - swept >= _SWEEP_SECONDS:
                    self._sweep()
                    swept = time.monotonic()
                for pending in self._waiting():
                    if pending.sent_at is None and not self._closed.is_set():
                        self._send_or_fail(pending)
            except Exception as error:
                # Whatever it is, this thread must go on: every job depends on it.
                self._was_cut_off = True
                self._wait_for(f"Redis at {self._broker.shown} ({type(error).__name__})")
                self._closed.wait(_SWEEP_SECONDS)
            self._due.wait(_SWEEP_SECONDS)

    def _send_or_fail(self, pending: _Pending) -> None:
        try:
            self._send(pending)
        except OUTAGES:
            pending.sent_at = None
            raise
        except Exception as error:
            self._finish(pending, pending.work.crashed(f"it could not be sent: {error!r}"))

    def _send(self, pending: _Pending) -> None:
        problem = pending.work.problem
        if (known := self._bundles.get(id(problem))) is None:
            try:
                bundle = store.Bundle(problem, self._own_bench.test_set(problem))
            except (InputError, JudgeError, OSError) as error:
                self._finish(pending, pending.work.crashed(str(error)))
                return
            known = self._bundles[id(problem)] = problem, store.upload(self._redis, bundle)
        order = wire.order_for(pending.work, self._client, pending.id, known[1])
        self._redis.hset(wanted_key(self._client), pending.id, "")
        with self._lock:
            pending.sent, pending.sent_at = pending.sent + 1, time.monotonic()
        queue = queue_for(wire.languages_needed(pending.work))
        task_id = f"{pending.id}.{pending.sent}"
        self._app.send_task(TASK, [wire.as_text(order)], task_id=task_id, queue=queue)

    def _listen(self) -> None:
        while not self._closed.is_set():
            try:
                with self._redis.pubsub(ignore_subscribe_messages=True) as results:
                    results.psubscribe(f"{_RESULTS}{self._client}-*")
                    while not self._closed.is_set():
                        if message := results.get_message(timeout=0.1):
                            task_id = message["channel"].decode().removeprefix(_RESULTS)
                            self._hear(task_id, message["data"])
            except Exception:
                # The sweep picks up whatever is published in the meantime.
                self._closed.wait(_SWEEP_SECONDS)

    def _hear(self, task_id: str, stored: bytes) -> None:
        job, _, number = task_id.rpartition(".")
        reply = wire.reply_in(stored)
        with self._lock:
            pending = self._pending.get(job)
            if pending is None:
                pass
            elif reply.judgement or reply.tryout:
                self._finish(pending, reply.judgement or reply.tryout)
            elif reply.bad_input:
                self._finish(pending, InputError(reply.bad_input))
            elif number == str(pending.sent) and pending.sent_at is not None:
                if reply.bundle_missing:
                    self._bundles.pop(id(pending.work.problem), None)
                self._again(pending, reply.refusal)
        self._redis.delete(_RESULTS + task_id)

    def _again(self, pending: _Pending, failure: str | None = None) -> None:
        """Only a failure of the job itself counts as a try; the broker's losses do not."""
        with self._lock:
            pending.failures += failure is not None and pending.sent_at is not None
            if pending.failures >= _TRIES:
                self._finish(pending, pending.work.crashed(f"{failure}, {_TRIES} times over"))
            pending.sent_at = None
        self._due.set()

    def _finish(self, pending: _Pending, result: object) -> None:
        with self._lock:
            if self._pending.pop(pending.id, None) is None:
                return
        if isinstance(result, InputError) and not pending.in_batch:
            pending.future.set_exception(result)
        else:
            pending.future.set_result(result)
        with suppress(*OUTAGES):
            self._redis.hdel(wanted_key(self._client), pending.id)

    def _sweep(self) -> None:
        key = wanted_key(self._client)
        sent = [pending for pending in self._waiting() if pending.sent_at is not None]
        task_ids = [f"{pending.id}.{pending.sent}" for pending in sent]
        results = self._redis.mget([_RESULTS + each for each in task_ids]) if sent else ()
        for task_id, stored in zip(task_ids, results, strict=True):
            if stored:
                self._hear(task_id, stored)
        claims = {job.decode(): worker.decode() for job, worker in self._redis.hgetall(key).items()}
        self._redis.pipeline().hset(key, _ALIVE, "").expire(key, _ABANDONED_SECONDS).execute()
        if _ALIVE not in claims:
            # Redis has been emptied.
            self._bundles.clear()
        before, self.workers = self.workers, roll.present(self._redis)
        present = {worker.id for worker in self.workers}
        someone_left = any(worker.id not in present for worker in before)
        for pending in sent:
            claimant, since = claims.get(pending.id), time.monotonic() - (pending.sent_at or 0)
            if claimant and self._was_cut_off:
                # Its worker may have had nowhere to put the result.
                self._again(pending)
            elif claimant and claimant not in present and since > 2 * roll.HEARTBEAT_SECONDS:
                self._again(pending, "its worker died")
            elif claimant is None or (
                not claimant
                and (someone_left or since > _UNCLAIMED_SECONDS)
                and not self._redis.llen(queue_for(wire.languages_needed(pending.work)))
            ):
                self._again(pending)
        self._was_cut_off = False
        self._take_stock()

    def _take_stock(self) -> None:
        ours = [worker for worker in self.workers if worker.is_our_version]
        for worker in ours:
            if worker.is_slow and worker.id not in self._flagged:
                self._flagged.add(worker.id)
                self._tell(
                    f"{worker.name} is {worker.slowness:.1f} times slower than the other workers"
                )
        needs = [wire.languages_needed(pending.work) for pending in self._waiting()]
        unmet = sorted(
            sorted(need) for need in needs if not any(need <= set(w.languages) for w in ours)
        )
        # A job that no worker can take uses no core, and must not keep the others out.
        self.size = sum(worker.cores for worker in ours) + len(unmet) if ours else 1
        others = ", ".join(f"{w.name} runs {w.version}" for w in self.workers if w not in ours)
        wanted = f"a worker with {' and '.join(unmet[0])}" if unmet else ""
        advice = f"; start one with 'judge worker --broker {self._broker.shown}'"
        if wanted and others:
            advice = f" and judge {__version__} ({others})"
        self._wait_for(wanted and wanted + advice)

    def _tell(self, news: str) -> None:
        # The terminal may have gone.
        with suppress(OSError, ValueError):
            self._teller(news)

    def _wait_for(self, what: str) -> None:
        if what and what != self.waiting_for:
            self._tell(f"waiting for {what}")
        self.waiting_for = what
