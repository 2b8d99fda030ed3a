"""Worker processes, each with a workbench. They end with the judge, however it ends.

Each has a pipe and a thread of its own, and one piece of work at a time. So a death is known to be
that work's, and costs no other a try.
"""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from judge.engine.pool.work import Work
from judge.engine.retries import DELIVERIES, given_up
from judge.engine.workbench import Workbench
from judge.sandbox.launcher import Sandbox

R = TypeVar("R")

_Worker = tuple[BaseProcess, Connection]


def _work(unsafe: bool, orders: Connection, lifeline: Connection, ours: list[Connection]) -> None:
    """`ours` are the judge's ends of pipes, which a fork inherits."""
    for connection in ours:
        connection.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def end_with_judge() -> None:
        lifeline.poll(None)
        os._exit(1)

    threading.Thread(target=end_with_judge, daemon=True).start()
    with Workbench(Sandbox(unsafe=unsafe)) as bench, suppress(EOFError, ConnectionError):
        while True:
            work = orders.recv()
            try:
                orders.send((work.run(bench), None))
            except Exception as error:
                orders.send((None, error))


class Workers:
    def __init__(self, size: int, unsafe: bool, deliveries: int = DELIVERIES) -> None:
        self.size, self._unsafe, self._deliveries = size, unsafe, deliveries
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)
        self._waiting: SimpleQueue[tuple[Work[Any], Future[Any]] | None] = SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        self._lock = threading.Lock()
        self._closed = False
        # A fork starts at once, but is only safe while there is one thread.
        forking = sys.platform == "linux" and threading.active_count() == 1
        first: list[_Worker] = []
        for _ in range(size):
            inherited = [self._our_end, *(orders for _, orders in first)]
            first.append(self._start(inherited if forking else None))
        self._threads = [threading.Thread(target=self._tend, args=[w], daemon=True) for w in first]
        for thread in self._threads:
            thread.start()

    @property
    def idle(self) -> bool:
        return not self._unfinished

    def submit(self, work: Work[R]) -> Future[R]:
        result: Future[R] = Future()
        result.set_running_or_notify_cancel()
        self._unfinished.add(result)
        self._waiting.put((work, result))
        return result

    def _start(self, inherited: list[Connection] | None = None) -> _Worker:
        """By a fork, if it is told what a fork would inherit."""
        context: Any = multiprocessing.get_context("fork" if inherited else "spawn")
        ours, theirs = multiprocessing.Pipe()
        to_close = [*inherited, ours] if inherited else []
        with theirs:
            arguments = self._unsafe, theirs, self._lifeline, to_close
            process = context.Process(target=_work, args=arguments, daemon=True)
            process.start()
        return process, ours

    def _tend(self, first: _Worker) -> None:
        slot = [first]
        while taken := self._waiting.get():
            work, result = taken
            try:
                value, error = self._deliver(slot, work)
            except Exception as fault:
                value, error = None, fault
            self._unfinished.discard(result)
            if error:
                result.set_exception(error)
            else:
                result.set_result(value)
        _dismiss(slot)

    def _deliver(self, slot: list[_Worker], work: Work[R]) -> tuple[R, Exception | None]:
        for _ in range(self._deliveries):
            try:
                with self._lock:
                    if self._closed:
                        raise RuntimeError("the pool was closed")
                    if not slot:
                        slot.append(self._start())
                slot[0][1].send(work)
                reply: tuple[R, Exception | None] = slot[0][1].recv()
                return reply
            except (EOFError, OSError):
                _dismiss(slot)
        return work.crashed(given_up("its worker died", self._deliveries)), None

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._unfinished:
            self._our_end.close()
        for _ in self._threads:
            self._waiting.put(None)
        for thread in self._threads:
            thread.join()
        self._our_end.close()
        self._lifeline.close()


def _dismiss(slot: list[_Worker]) -> None:
    while slot:
        process, orders = slot.pop()
        orders.close()
        process.join()
