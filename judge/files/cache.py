"""The cache: files that can be made again, so a damaged or unwritable one is no error.

An entry is `KIND/NAME`, a file or a folder. `KIND/NAME.lock` has the time of its last use.
"""

import fcntl
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from judge.files import atomic
from judge.files.trimming import LOCK, PINS, TRIM_LOCK, trim
from judge.model.errors import InputError
from judge.model.limits import GIB, KIB, MIB

LIMIT_VARIABLE, _USUAL_LIMIT = "JUDGE_CACHE_MIB", 2 * GIB
_TALLY_UNIT = 16 * KIB
_pinned: set[Path] = set()
_pin_files: dict[Path, int] = {}
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cache_folder() -> Path:
    if os.path.isabs(home := os.environ.get("XDG_CACHE_HOME", "")):
        return Path(home, "judge")
    import platformdirs

    return platformdirs.user_cache_path("judge").absolute()


def size_limit() -> int:
    if not (text := os.environ.get(LIMIT_VARIABLE, "").strip()):
        return _USUAL_LIMIT
    if not (text.isascii() and text.isdigit() and len(text) < 13):
        raise InputError(f"{LIMIT_VARIABLE} is {text[:20]!r}; set it to a number of MiB, as in 500")
    return int(text) * MIB


def cached(
    name: str, make: Callable[[], bytes], usable: Callable[[bytes], bool] = lambda _: True
) -> bytes:
    """What `make` returns. Of several judges that ask at once, one makes it and the rest wait."""
    path = cache_folder() / name
    if (content := _read(path)) is not None and usable(content):
        _note_use(path)
        return content
    with locked(path):
        if (content := _read(path)) is None or not usable(content):
            content = make()
            with suppress(OSError):
                atomic.write(path, hashlib.sha256(content).digest() + content)
                note_growth(len(content))
    return content


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            checksum, content = file.read(_CHECKSUM_SIZE), file.read()
    except OSError:
        return None
    return content if hashlib.sha256(content).digest() == checksum else None


@contextmanager
def locked(entry: Path) -> Iterator[None]:
    """Keep other judges from making this entry. That only saves work: every write is atomic."""
    with ExitStack() as stack:
        with suppress(OSError):
            cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            entry.parent.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(open(f"{entry}{LOCK}", "wb"))
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _note_use(entry: Path) -> None:
    with suppress(OSError):
        os.utime(f"{entry}{LOCK}")


def pin(entry: Path) -> None:
    """Keep an entry that is used where it lies, while this process or a fork of it lives.

    Look whether it is there only after this.
    """
    ours = _pin_files.get(folder := entry.parent.parent)
    if ours is not None and not os.fstat(ours).st_nlink:
        # The cache has been removed by hand, and our list with it.
        _pin_files.pop(folder, None)
        _pinned.clear()
    if entry in _pinned:
        return
    _pinned.add(entry)
    if folder != cache_folder():
        return
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder / TRIM_LOCK).open("ab") as trimming:
            fcntl.flock(trimming, fcntl.LOCK_SH)
            if folder not in _pin_files:
                (folder / PINS).mkdir(exist_ok=True)
                flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
                _pin_files[folder] = os.open(
                    folder / PINS / f"{os.urandom(8).hex()}.pins", flags, 0o600
                )
                fcntl.flock(_pin_files[folder], fcntl.LOCK_SH)
                note_growth(0, may_trim=False)
            os.write(_pin_files[folder], os.fsencode(f"{entry.parent.name}/{entry.name}\n"))
    _note_use(entry)


def note_growth(size: int, may_trim: bool = True) -> None:
    """Weighing the whole cache is slow, so it is done each time that it has grown by a twentieth.

    The length of one file is the tally, since any number of judges can append at once.
    """
    limit = size_limit()
    with suppress(OSError), (cache_folder() / "growth").open("ab", buffering=0) as tally:
        tally.write(b"." * (1 + size // _TALLY_UNIT))
        if may_trim and tally.tell() * _TALLY_UNIT > limit / 20:
            tally.truncate(0)
            trim(cache_folder(), int(0.95 * limit))
