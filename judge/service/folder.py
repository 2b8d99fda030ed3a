"""A server's folder, which holds secrets and has one server at a time."""

import fcntl
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.model.errors import InputError


def require_unused(folder: Path, names: Iterable[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; name a new folder")
    for name in names:
        if (folder / name).exists():
            raise InputError(f"{folder / name}: already exists; name a new folder")


def write_private(path: Path, content: bytes) -> None:
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(content)


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    # A record lock, which forked workers do not inherit and which ends with its process.
    with (folder / ".lock").open("a") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise InputError(f"{folder}: is already being served; stop that server first") from None
        yield
