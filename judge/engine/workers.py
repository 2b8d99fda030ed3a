"""Worker processes, each with a workbench. They end with the judge, however it ends."""

import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, Any, TypeVar

from judge.engine.workbench import Workbench
from judge.model.errors import JudgeError
from judge.sandbox.launcher import Sandbox

if TYPE_CHECKING:
    from judge.engine.pool import Work

R = TypeVar("R")

_TRIES = 3
_bench: Workbench
"""Set in a worker alone."""


def _start_worker(unsafe: bool, lifeline: Connection, judges_end: Connection | None) -> None:
    global _bench
    if judges_end:
        judges_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def end_with_judge() -> None:
        lifeline.poll(None)
        os._exit(1)

    threading.Thread(target=end_with_judge, daemon=True).start()
    _bench = Workbench(Sandbox(unsafe=unsafe))
    multiprocessing.util.Finalize(None, _bench.close, exitpriority=1)


def _do(work: "Work[R]") -> R:
    return work.run(_bench)


class Workers:
    def __init__(self, size: int, unsafe: bool) -> None:
        self.size, self._unsafe = size, unsafe
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)
        self._lock = threading.RLock()
        self._executor: ProcessPoolExecutor | None = None
        self._unfinished: set[Future[Any]] = set()
        self._closed = False

    @property
    def idle(self) -> bool:
        return not self._unfinished

    def submit(self, work: "Work[R]") -> Future[R]:
        result: Future[R] = Future()
        result.set_running_or_notify_cancel()
        self._unfinished.add(result)
        self._send(work, result, _TRIES)
        return result

    def _send(self, work: "Work[R]", result: Future[R], tries: int) -> None:
        def settle(done: Future[R]) -> None:
            if self._closed:
                return
            error = done.exception()
            if isinstance(error, BrokenProcessPool) and tries > 1:
                # Not from here: the broken executor's own thread is calling, with its locks held.
                threading.Thread(target=self._send, args=(work, result, tries - 1)).start()
                return
            self._unfinished.discard(result)
            if isinstance(error, BrokenProcessPool):
                try:
                    result.set_result(work.crashed("a worker process died while judging this"))
                except JudgeError as fatal:
                    result.set_exception(fatal)
            elif error:
                result.set_exception(error)
            else:
                result.set_result(done.result())

        with self._lock:
            if self._closed:
                return
            sent = None
            if self._executor:
                with suppress(BrokenProcessPool):
                    sent = self._executor.submit(_do, work)
            if sent is None:
                self._executor = self._new_executor()
                sent = self._executor.submit(_do, work)
        sent.add_done_callback(settle)

    def _new_executor(self) -> ProcessPoolExecutor:
        # A fork starts at once, but is only safe while there is one thread.
        forking = sys.platform == "linux" and threading.active_count() == 1
        return ProcessPoolExecutor(
            self.size,
            multiprocessing.get_context("fork" if forking else "spawn"),
            _start_worker,
            (self._unsafe, self._lifeline, self._our_end if forking else None),
        )

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._unfinished:
            self._our_end.close()
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
        self._our_end.close()
        self._lifeline.close()
        while self._unfinished:
            self._unfinished.pop().set_exception(RuntimeError("the pool was closed"))
