"""Ordinary things that the sandbox must refuse, done in a way that it allows."""

import mmap
import os
from collections.abc import Callable
from functools import wraps
from typing import Any

_ANONYMOUS = -1


def install() -> None:
    mmap.mmap = _Map  # type: ignore[misc]
    for name in ("chmod", "utime"):
        setattr(os, name, _passing_in_scratch(getattr(os, name)))


class _Map(mmap.mmap):
    """Anonymous memory is shared by default. With no other process, private memory is the same."""

    def __new__(cls, fileno: int, length: int, *args: Any, **options: Any) -> "_Map":
        if fileno == _ANONYMOUS and not args and not options:
            options = {"flags": mmap.MAP_PRIVATE}
        return super().__new__(cls, fileno, length, *args, **options)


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
