"""Where Landlock is missing, root can run each process as a user of its own instead.

Such a process is kept from files by their permissions alone: it can read whatever everyone may, so
the caller must keep the tests private. The seccomp filter and the limits are the same as ever.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path

from judge.files.cache import cache_folder
from judge.sandbox.policy import Policy

# Above the ids that systems give out, and within the 65,536 that a container is given.
_IDS = range(40_000, 60_000)


def user_ids() -> Iterator[int]:
    start = int.from_bytes(os.urandom(4)) % len(_IDS)
    return cycle([*_IDS[start:], *_IDS[:start]])


def admit(user: int, scratch: str, policy: Policy, roots: Iterable[str]) -> None:
    """Open to `user` what its policy grants among the sandbox's own folders and the cache."""
    os.chown(scratch, user, user)
    cache, private = cache_folder().resolve(), [Path(root) for root in roots]
    for root in private:
        root.chmod(0o711)
    for path in map(Path, (*policy.readable, *policy.executable, *policy.writable)):
        top = next((top for top in (*private, cache) if top in path.parents), None)
        if top is None or not path.exists():
            continue
        for parent in path.parents:
            if parent.is_relative_to(top):
                _allow(parent, stat.S_IXOTH)
        for entry in (path, *path.rglob("*")):
            if top is not cache:
                os.chown(entry, user, user, follow_symlinks=False)
            elif not entry.is_symlink():
                # The cache is shared, so it is lent and not given.
                _allow(entry, stat.S_IROTH | (stat.S_IXOTH if os.access(entry, os.X_OK) else 0))


def _allow(path: Path, rights: int) -> None:
    path.chmod(stat.S_IMODE(path.stat().st_mode) | rights)
