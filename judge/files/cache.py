"""The cache: files that can be made again, so a damaged or unwritable one is no error."""

import fcntl
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from judge.files import atomic

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cache_folder() -> Path:
    if os.path.isabs(home := os.environ.get("XDG_CACHE_HOME", "")):
        return Path(home, "judge")
    import platformdirs

    return platformdirs.user_cache_path("judge").absolute()


def cached(
    name: str, make: Callable[[], bytes], usable: Callable[[bytes], bool] = lambda _: True
) -> bytes:
    """What `make` returns. Of several judges that ask at once, one makes it and the rest wait."""
    path = cache_folder() / name
    if (content := _read(path)) is not None and usable(content):
        return content
    with locked(path):
        if (content := _read(path)) is None or not usable(content):
            content = make()
            with suppress(OSError):
                atomic.write(path, hashlib.sha256(content).digest() + content)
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
            lock = stack.enter_context(entry.with_name(f"{entry.name}.lock").open("wb"))
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
