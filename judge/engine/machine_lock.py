"""Lets one case have this machine to itself, among all the judges that share a cache on it.

It is a readers' and writer's lock, made of two `flock`s. Whoever wants the room alone holds the
gate, so that the others cannot keep it occupied for ever by taking turns.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from judge.files.cache import cache_folder

_PATIENCE_SECONDS = 15
"""A judge that has been suspended keeps its locks, and must not stop the others."""


class MachineLock:
    """Where the locks cannot be had, nobody waits."""

    def __init__(self, _: object = None) -> None:
        self._locks: list[int] = []
        self._is_held = False
        with suppress(OSError):
            cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in ("gate", "room"):
                path = cache_folder() / f"{os.uname().nodename}-{name}.lock"
                self._locks.append(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))

    def shared(self) -> AbstractContextManager[None]:
        return self._held(fcntl.LOCK_SH)

    def alone(self) -> AbstractContextManager[None]:
        return self._held(fcntl.LOCK_EX)

    @contextmanager
    def _held(self, mode: int) -> Iterator[None]:
        if self._is_held or len(self._locks) < 2:
            yield
            return
        gate, room = self._locks
        self._is_held = True
        try:
            is_through = _taken(gate, mode) and _taken(room, mode)
            _release(gate)
            if not is_through and mode == fcntl.LOCK_SH:
                self.close()
            yield
        finally:
            self._is_held = False
            if self._locks:
                _release(room)

    def close(self) -> None:
        while self._locks:
            os.close(self._locks.pop())


def _taken(lock: int, mode: int) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(lock, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.002)
        except OSError:
            return False
        else:
            return True
    return False


def _release(lock: int) -> None:
    with suppress(OSError):
        fcntl.flock(lock, fcntl.LOCK_UN)
