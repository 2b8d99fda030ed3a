"""Lending this machine: taking jobs from Redis, for a warm workbench on each core."""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import combinations

from msgspec.structs import replace

from judge.cluster import presence, wire
from judge.cluster.broker import (
    KEPT_SECONDS,
    Broker,
    RedisError,
    client_of,
    orders_key,
    queue_for,
    replies_key,
)
from judge.cluster.tasks import HealthCheck, RemoteJob
from judge.engine.doctor import examine
from judge.engine.pool.workers import Workers
from judge.languages import registry
from judge.languages.selftest import self_test
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.sandbox.launcher import Sandbox
from judge.version import __version__

_LANGUAGES_IN_ONE_JOB = 4
_BENCHMARK_SECONDS = 60
_HEALTH_CHECK_SECONDS = 3
_RECONNECT_SECONDS = 0.25


def prepare_worker(name: str, cores: int, wanted: tuple[str, ...]) -> presence.Worker:
    """Try the sandbox and each language for real. Raises JudgeError if a guard does not hold."""
    chosen = [registry.named(each) for each in wanted] or list(registry.languages())
    for finding in examine(all_languages=False):
        if finding.required and not finding.ok:
            raise JudgeError(f"this machine cannot take work: {finding.check}: {finding.detail}")
    working = [registry.HOST_LANGUAGE]
    with Sandbox() as sandbox:
        for language in (each for each in chosen if each.name not in working):
            # A language that was not asked for by name may well be missing.
            with suppress(*([] if wanted else [JudgeError])):
                self_test(sandbox, language)
                working.append(language.name)
    languages = tuple(working)
    return presence.Worker(
        os.urandom(8).hex(), name, __version__, cores, languages, presence.run_benchmark()
    )


def serve(broker: Broker, worker: presence.Worker, log: Callable[[str], None]) -> None:
    """Work until a signal comes, and finish the jobs in hand unless a second one does."""
    # The judge that sent a job counts its tries, so a death here is reported at once.
    with closing(Workers(worker.cores, unsafe=False, deliveries=1)) as cores:
        consumer = _Consumer(broker, worker, cores, log)
        usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(*_: object) -> None:
            consumer.stopping = True
            for number, handler in usual.items():
                signal.signal(number, handler)

        for number in usual:
            signal.signal(number, stop)
        try:
            consumer.run()
        finally:
            with suppress(RedisError):
                presence.leave(broker.redis, worker)


@dataclass(eq=False)
class _Taken:
    job: str
    since: float = field(default_factory=time.monotonic)


class _Consumer:
    """One loop both asks for jobs and says that the worker is present, so that neither can go on
    without the other. It keeps nothing about its connection that an outage could leave wrong."""

    def __init__(
        self, broker: Broker, worker: presence.Worker, cores: Workers, log: Callable[[str], None]
    ) -> None:
        self.stopping = False
        self._broker, self._worker, self._cores, self._logger = broker, worker, cores, log
        self._redis = broker.redis
        self._taken: list[_Taken] = []
        self._fault = ""
        self._freed = threading.Event()
        self._benchmarked = time.monotonic()
        sizes = range(1, _LANGUAGES_IN_ONE_JOB + 1)
        self._queues = [
            queue_for(some) for n in sizes for some in combinations(worker.languages, n)
        ]

    def run(self) -> None:
        trouble = ""
        while not self.stopping or self._taken:
            try:
                self._turn()
            except RedisError as error:
                if trouble != (trouble := self._broker.trouble(error)):
                    self._log(f"waiting for {trouble}")
                time.sleep(_RECONNECT_SECONDS)
            else:
                if trouble:
                    self._log("Redis is back")
                trouble = ""

    def _turn(self) -> None:
        self._freed.clear()
        now = time.monotonic()
        if now - self._benchmarked > _BENCHMARK_SECONDS:
            self._worker, self._benchmarked = (
                replace(self._worker, benchmark_ms=presence.run_benchmark()),
                now,
            )
        jobs = tuple((taken.job, round(now - taken.since, 1)) for taken in self._taken.copy())
        fault = "it is stopping" if self.stopping else self._fault
        presence.announce(self._redis, replace(self._worker, jobs=jobs, fault=fault))
        if fault or len(jobs) >= self._worker.cores:
            self._freed.wait(presence.HEARTBEAT_SECONDS)
        elif popped := self._redis.brpop(self._queues, int(presence.HEARTBEAT_SECONDS)):
            queue, job = (part.decode(errors="replace") for part in popped)
            # Redis looks at the queues in order, so the one just served goes last.
            self._queues.sort(key=queue.__eq__)
            # With no order, its judge has gone or has its result.
            if order := self._redis.hget(orders_key(client_of(job)), job):
                self._taken.append(taken := _Taken(job))
                threading.Thread(target=self._see_through, args=[taken, order], daemon=True).start()

    def _see_through(self, taken: _Taken, order: bytes) -> None:
        found_fault = False
        try:
            # A machine that has just been found unfit may still have been asking for a job.
            reply, line = (wire.Reply(), "") if self._fault else self._reply_to(order)
            if _may_be_our_fault(reply) and (fault := self._check_health()):
                found_fault, self._fault, reply = not self._fault, fault, wire.Reply()
            self._deliver(taken.job, reply)
        finally:
            self._taken.remove(taken)
            self._freed.set()
        # Only now, as a terminal that nobody reads can block for ever.
        if line:
            self._log(f"{line}  {time.monotonic() - taken.since:.2f} s")
        if found_fault:
            self._rest()

    def _log(self, line: str) -> None:
        # The terminal may have gone, or the disk be full.
        with suppress(OSError, ValueError):
            self._logger(line)

    def _reply_to(self, order: bytes) -> tuple[wire.Reply, str]:
        task = RemoteJob(self._broker.url, self._worker.name, order)
        try:
            return self._cores.submit(task).result()
        except Exception as error:
            return task.crashed(f"its worker failed: {error!r}")

    def _check_health(self) -> str:
        try:
            return self._cores.submit(HealthCheck(self._worker.languages)).result()
        except Exception as error:
            return repr(error)

    def _rest(self) -> None:
        """Leave the jobs to other machines until this one works again."""
        self._log(f"taking no jobs: {self._fault}")
        while self._fault and not self.stopping:
            time.sleep(_HEALTH_CHECK_SECONDS)
            self._fault = self._check_health()
        if not self._fault:
            self._log("taking jobs again")

    def _deliver(self, job: str, reply: wire.Reply) -> None:
        """Through an outage the result is kept, and the job stays this worker's."""
        key = replies_key(client_of(job))
        try:
            message = wire.packed(job, reply)
        except Exception as error:
            message = wire.packed(
                job, wire.Reply(failure=f"its result could not be sent ({error!a})")
            )
        while True:
            with suppress(RedisError):
                self._redis.pipeline().rpush(key, message).expire(key, KEPT_SECONDS).execute()
                return
            if self.stopping:
                return
            time.sleep(_RECONNECT_SECONDS)


def _may_be_our_fault(reply: wire.Reply) -> bool:
    result = reply.judgement or reply.custom
    return result.verdict is Verdict.JE if result else reply.failure is not None
