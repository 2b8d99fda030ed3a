"""Lending this machine: a Celery worker with a warm workbench on each core."""

import logging
import os
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations, count
from typing import Any

import msgspec
from msgspec.structs import replace

from judge.cluster import roll, store
from judge.cluster.broker import OUTAGES, TASK, Broker, RedisError, queue_for, wanted_key
from judge.cluster.wire import Order, Reply, as_text
from judge.engine.doctor import examine
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.selftest import self_test
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Judgement
from judge.sandbox.launcher import Sandbox
from judge.version import __version__

_LANGUAGES_IN_ONE_JOB = 4
_BEATS_BETWEEN_PACES = 60


def enlist(name: str, cores: int, wanted: tuple[str, ...]) -> roll.Worker:
    """Try the sandbox and each language for real. Raises JudgeError if a guard does not hold."""
    chosen = [registry.named(each) for each in wanted] or list(registry.languages())
    for finding in examine(all_languages=False):
        if finding.required and not finding.ok:
            raise JudgeError(f"this machine cannot take work: {finding.check}: {finding.detail}")
    working = ["python"]
    with Sandbox() as sandbox:
        for language in (each for each in chosen if each.name not in working):
            # A language that was not asked for by name may well be missing.
            with suppress(*([] if wanted else [JudgeError])):
                self_test(sandbox, language)
                working.append(language.name)
    languages = tuple(working)
    return roll.Worker(
        os.urandom(8).hex(), name, __version__, cores, languages, roll.measure_pace()
    )


def serve(broker: Broker, worker: roll.Worker, log: Callable[[str], None]) -> None:
    """Work until a signal comes."""
    from celery import signals

    app, stopping = broker.celery(for_worker=True), threading.Event()
    app.task(name=TASK)(_Desk(broker, worker, log).take)
    heart = threading.Thread(target=_beat, args=(broker, worker, stopping), daemon=True)
    signals.worker_ready.connect(lambda **_: heart.start(), weak=False)
    signals.setup_logging.connect(lambda **_: _log_briefly(log), weak=False)
    warnings.filterwarnings("ignore", message="You're running the worker with superuser")
    sizes = range(1, _LANGUAGES_IN_ONE_JOB + 1)
    queues = [queue_for(some) for size in sizes for some in combinations(worker.languages, size)]
    quiet = {
        "without_gossip": True,
        "without_mingle": True,
        "without_heartbeat": True,
        "quiet": True,
    }
    try:
        app.Worker(
            hostname=f"judge@{worker.id}", concurrency=worker.cores, queues=queues, **quiet
        ).start()
    finally:
        stopping.set()
        if heart.is_alive():
            heart.join()


def _log_briefly(log: Callable[[str], None]) -> None:
    class FirstLines(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            log(record.getMessage().strip().partition("\n")[0][:200])

    logging.basicConfig(level=logging.WARNING, handlers=[FirstLines()], force=True)


def _beat(broker: Broker, worker: roll.Worker, stopping: threading.Event) -> None:
    for beat in count(1):
        if beat % _BEATS_BETWEEN_PACES == 0:
            worker = replace(worker, pace_ms=roll.measure_pace())
        with suppress(*OUTAGES):
            roll.announce(broker.redis, worker)
        if stopping.wait(roll.HEARTBEAT_SECONDS):
            break
    with suppress(*OUTAGES):
        roll.leave(broker.redis, worker)


class _Desk:
    """Each of Celery's processes has a copy, and makes its own workbench when it is first used."""

    def __init__(self, broker: Broker, worker: roll.Worker, log: Callable[[str], None]) -> None:
        self._redis, self._worker, self._log = broker.redis, worker, log
        self._bench = cache(lambda: Workbench(Sandbox()))
        self._bundle = lru_cache(maxsize=12)(lambda digest: store.fetch(broker.redis, digest))

    def take(self, text: str) -> str:
        from celery.exceptions import Ignore

        if (version := msgspec.json.decode(text).get("version")) != __version__:
            return as_text(
                Reply(refusal=f"{self._worker.name} runs judge {__version__}, not {version}")
            )
        order = msgspec.json.decode(text, type=Order)
        key = wanted_key(order.client)
        try:
            # Not wanted: its judge has gone, or it was delivered twice and is done.
            if not self._redis.hexists(key, order.job):
                raise Ignore
            self._redis.pipeline().hset(key, order.job, self._worker.id).expire(key, 600).execute()
            return as_text(self._do(order))
        except (store.Missing, RedisError):
            # Not any OSError: with a full disk here, the job would go round for ever.
            return as_text(Reply(bundle_missing=True))

    def _do(self, order: Order) -> Reply:
        bundle, bench, started = self._bundle(order.bundle), self._bench(), time.monotonic()
        bench.adopt(bundle.problem, bundle.test_set)
        try:
            result: Any = order.work(bundle.problem).run(bench)
        except InputError as error:
            return Reply(bad_input=str(error))
        took = f"{time.monotonic() - started:.2f} s"
        self._log(
            f"{result.verdict or 'ran':<3}  {bundle.problem.id}  {order.source.file_name}  {took}"
        )
        if isinstance(result, Judgement):
            return Reply(judgement=replace(result, machine=self._worker.name))
        return Reply(tryout=result)
