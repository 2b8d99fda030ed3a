"""A scratch folder, and the Landlock rules that confine a process to it."""

import os
from collections.abc import Sequence
from contextlib import suppress

from judge.model.limits import MIB
from judge.model.source import ProvidedFile
from judge.sandbox import landlock
from judge.sandbox.policy import Policy, without
from judge.sandbox.removal import remove_tree

SCRATCH_BYTES = 64 * MIB
SCRATCH_ENTRIES = 256
_UNKNOWN_SIZE = SCRATCH_BYTES // 4

_DEVICES = (
    ("/dev/null", landlock.WRITE),
    ("/dev/urandom", landlock.READ),
    ("/dev/random", landlock.READ),
)


class Jail:
    """Serves one process after another for as long as none leaves a trace in it."""

    def __init__(self, root: str, policy: Policy, hidden: Sequence[str], abi: int) -> None:
        self.scratch = os.path.join(root, os.urandom(8).hex())
        os.mkdir(self.scratch, 0o700)
        # Times far in the past, so that the slightest use shows whatever the clock's grain.
        os.utime(self.scratch, (0, 0))
        self._size = os.stat(self.scratch).st_size
        self.hidden = hidden
        self._laid: list[str] = []
        self._laid_size = 0
        self.user = 0
        """Whom its processes run as, if not as the judge."""
        self.ruleset: int | None = None
        if abi:
            grants = [(self.scratch, landlock.WRITE), *_DEVICES]
            for paths, rights in (
                (policy.readable, landlock.READ),
                (policy.executable, landlock.EXECUTE),
                (policy.writable, landlock.WRITE),
            ):
                grants += [(part, rights) for path in paths for part in without(path, hidden)]
            self.ruleset = landlock.ruleset(grants, abi)

    def lay(self, files: Sequence[ProvidedFile]) -> None:
        """They come on top of what a process may write."""
        for file in files:
            path = self.scratch
            *folders, name = file.name.split("/")
            for folder in folders:
                if (path := f"{path}/{folder}") not in self._laid:
                    os.mkdir(path, 0o700)
                    self._laid.append(path)
            with open(f"{path}/{name}", "xb") as copy:
                self._laid_size += copy.write(file.content)
            self._laid.append(copy.name)
        for path in (*self._laid, self.scratch):
            if self.user:
                os.chown(path, self.user, self.user)
            os.utime(path, (0, 0))

    @property
    def touched(self) -> bool:
        try:
            status = os.stat(self.scratch)
            changed = any(os.stat(path).st_mtime_ns for path in self._laid)
        except OSError:
            return True
        return bool(changed or status.st_mtime_ns or status.st_atime_ns)

    def renewed(self) -> bool:
        """Whether it is as new. One that was given files is emptied: its rules are slow to make."""
        if self._laid:
            with suppress(OSError):
                for entry in list(os.scandir(self.scratch)):
                    (remove_tree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
                if not os.listdir(self.scratch) and os.stat(self.scratch).st_size == self._size:
                    os.utime(self.scratch, (0, 0))
                    self._laid, self._laid_size = [], 0
        return not (self._laid or self.touched)

    @property
    def is_cramped(self) -> bool:
        """Whether its disk has less room than a process is allowed."""
        with suppress(OSError):
            disk = os.statvfs(self.scratch)
            return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < SCRATCH_BYTES
        return False

    def overfull(self, deleted: Sequence[int | None]) -> bool:
        """`deleted` are the sizes of the files that have left it but are still held."""
        entries, size = (
            len(deleted) - len(self._laid),
            sum(_UNKNOWN_SIZE if each is None else each for each in deleted) - self._laid_size,
        )
        pending = [self.scratch]
        while pending:
            try:
                with os.scandir(pending.pop()) as listing:
                    for entry in listing:
                        entries += 1
                        if entry.is_dir(follow_symlinks=False):
                            pending.append(entry.path)
                        with suppress(FileNotFoundError):
                            size += entry.stat(follow_symlinks=False).st_size
                        if entries > SCRATCH_ENTRIES or size > SCRATCH_BYTES:
                            return True
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:
                # A folder that is too deep or closed to look into could hide anything.
                return True
        return entries > SCRATCH_ENTRIES or size > SCRATCH_BYTES

    def close(self) -> None:
        if self.ruleset is not None:
            os.close(self.ruleset)
        # What is left goes with the server's folder.
        with suppress(OSError):
            remove_tree(self.scratch)
