"""Weighing the cache, and dropping what was used longest ago."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PINS, TRIM_LOCK, LOCK = "in-use", "trim.lock", ".lock"


class CacheEntry(NamedTuple):
    used: float
    path: Path
    size: int


def entries(folder: Path) -> list[CacheEntry]:
    """The least lately used first. Only what has a lock beside it is taken to be ours."""
    found = []
    for lock in folder.glob(f"*/*{LOCK}"):
        path = lock.with_suffix("")
        with suppress(OSError):
            if not lock.parent.is_symlink() and not (status := lock.lstat()).st_size:
                found.append(CacheEntry(status.st_mtime, path, _size_of(path)))
    return sorted(found)


def _size_of(path: Path) -> int:
    """As the disk counts it, so that many small files are not thought to be free."""
    size = 0
    for each in (path, *(path.rglob("*") if path.is_dir() else ())):
        with suppress(OSError):
            size += 512 * each.lstat().st_blocks
    return size


def trim(folder: Path, most: int) -> None:
    """Down to `most` bytes, as far as that leaves every running judge what it needs."""
    with (folder / TRIM_LOCK).open("ab") as trimming:
        listed = entries(folder)
        fcntl.flock(trimming, fcntl.LOCK_EX)
        total, pinned = sum(each.size for each in listed), _pinned(folder)
        for each in listed:
            if (total > most or not most) and each.path not in pinned and _dropped(each.path):
                total -= each.size


def _pinned(folder: Path) -> set[Path]:
    """The lists of judges that have ended are removed."""
    found: set[Path] = set()
    for path in (folder / PINS).glob("*.pins"):
        with path.open("r+b") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                found.update(folder / os.fsdecode(name) for name in file.read().splitlines())
            else:
                path.unlink()
    return found


def _dropped(entry: Path) -> bool:
    """Unless it is being made."""
    try:
        with open(f"{entry}{LOCK}", "r+b") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            entry.unlink(missing_ok=True)
            os.unlink(lock.name)
    except OSError:
        return False
    return True
