"""Ordinary things that the sandbox must refuse, done in a way that it allows."""

import _thread
import mmap
import os
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

_ANONYMOUS = -1


def install() -> None:
    mmap.mmap = _Map  # type: ignore[misc]
    os.truncate = _truncate
    for name in ("chmod", "utime"):
        setattr(os, name, _passing_in_scratch(getattr(os, name)))
    with suppress(ImportError, AttributeError):
        _multiprocessing: Any = __import__("_multiprocessing")
        _Lock.SEM_VALUE_MAX, _Lock.shared = (
            _multiprocessing.SemLock.SEM_VALUE_MAX,
            _multiprocessing.SemLock,
        )
        _multiprocessing.SemLock = _Lock


class _Lock:
    """`ThreadPool` takes a lock that processes could share. With only threads, theirs will do."""

    SEM_VALUE_MAX: int
    shared: Any
    name = handle = None

    def __new__(cls, kind: int, value: int, most: int, *rest: Any) -> Any:
        is_plain = kind == value == most == 1
        return super().__new__(cls) if is_plain else cls.shared(kind, value, most, *rest)

    def __init__(self, *_: Any) -> None:
        self._lock = _thread.allocate_lock()
        self.release, self.__exit__ = self._lock.release, self._lock.__exit__
        self.__enter__ = self.acquire

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        return self._lock.acquire(block, -1 if timeout is None or not block else max(timeout, 0))


class _Map(mmap.mmap):
    """Anonymous memory is shared by default. With no other process, private memory is the same."""

    def __new__(cls, fileno: int, length: int, *args: Any, **options: Any) -> "_Map":
        if fileno == _ANONYMOUS and not args and "flags" not in options:
            is_read_only = options.pop("access", None) == mmap.ACCESS_READ
            options |= {"flags": mmap.MAP_PRIVATE} | (
                {"prot": mmap.PROT_READ} if is_read_only else {}
            )
        return super().__new__(cls, fileno, length, *args, **options)


def _truncate(path: Any, length: int) -> None:
    """Through a descriptor, whose opening Landlock does confine."""
    with open(path, "r+b", closefd=not isinstance(path, int)) as file:
        file.truncate(length)


def _passing_in_scratch(function: Callable[..., None]) -> Callable[..., None]:
    """`shutil.copy` ends by copying modes and times, which Landlock cannot confine to scratch."""

    @wraps(function)
    def passing(path: Any, *args: Any, **options: Any) -> None:
        try:
            function(path, *args, **options)
        except PermissionError:
            is_near = not isinstance(path, int) and os.path.exists(path)
            if not (is_near and os.path.realpath(os.fsdecode(path)).startswith(os.getcwd() + "/")):
                raise

    return passing
