"""What a guarded process may touch, and how it is started."""

import os
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct

from judge.model.limits import GIB
from judge.model.source import ProvidedFile


class Policy(Struct, frozen=True):
    """Beyond these paths, a process has its scratch folder and the harmless devices."""

    readable: tuple[str, ...] = ()
    executable: tuple[str, ...] = ()
    """Readable too. With none, `execve` itself is refused."""
    writable: tuple[str, ...] = ()
    processes: bool = False
    """For compilers: children are allowed, and die with their parent's process group."""
    spare_addresses: int = 6 * GIB
    """Address space beyond twice the memory limit, for stacks that are reserved but not used."""


class Warmup(Struct, frozen=True):
    """A module that a fork server imports. It calls `warm(*args)` once, and `main()` in a child."""

    module: str
    args: tuple[str, ...] = ()


class Launch(Struct, frozen=True):
    policy: Policy
    command: tuple[str, ...] | Warmup
    environment: tuple[tuple[str, str], ...] = ()
    """For a command, added to a fixed locale, and a home and temporary folder in its scratch."""
    directory: str = ""
    """Its working folder, if not its scratch."""
    footprint: int = 0
    """Memory beyond the limit for a runtime that holds the program's own heap to that limit."""
    files: tuple[ProvidedFile, ...] = ()
    """Copied into its scratch folder."""


@cache
def system_libraries() -> tuple[str, ...]:
    """What the dynamic loader reads, less any Python installation that lives among it."""
    triplet = sysconfig.get_config_var("MULTIARCH") or f"{os.uname().machine}-linux-gnu"
    folders = [f"/lib/{triplet}", f"/usr/lib/{triplet}"]
    if not any(map(os.path.isdir, folders)):
        folders = ["/lib", "/usr/lib"]
    folders += ["/lib64", "/usr/lib64"]
    return ("/etc/ld.so.cache", "/usr/lib/locale", *without_pythons(folders))


def without_pythons(folders: Iterable[str]) -> Iterator[str]:
    for folder in sorted({os.path.realpath(folder) for folder in folders}):
        yield from without(folder, [str(path) for path in Path(folder).glob("python[0-9]*/")])


def without(root: str, hidden: Iterable[str]) -> Iterator[str]:
    """Paths that cover `root` but for the `hidden` ones: Landlock can only grant, never deny."""
    beneath = [path for path in hidden if path.startswith(root.rstrip("/") + "/")]
    if not beneath:
        yield root
        return
    with os.scandir(root) as entries:
        # A link's target is either covered in its own right or not meant to be.
        children = sorted(entry.path for entry in entries if not entry.is_symlink())
    for child in children:
        if child not in beneath:
            yield from without(child, beneath)
