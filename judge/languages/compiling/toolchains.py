"""Finding a compiler or a runtime, and the folders that it needs to read."""

import hashlib
import os
import re
import shutil
import site
import subprocess
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from judge.files.cache import cached
from judge.model.errors import JudgeError
from judge.sandbox.policy import Policy, system_libraries, without, without_pythons

SYSTEM_PATH = "/usr/bin:/bin"
_ANSWER_SECONDS = 60
# These hold everybody's software, so a tool gets only the parts that bear its name.
_SHARED_PREFIXES = ("/", "/usr", "/usr/local", os.path.expanduser("~/.local"))
_BUILD_TOOLS = ("/usr/bin", "/bin", "/usr/include", "/usr/lib/gcc", "/usr/libexec/gcc")


def missing(title: str, reason: str, install: str) -> JudgeError:
    return JudgeError(f"{title} cannot be judged here: {reason}. Install {install}.")


def find(tool: str, title: str, install: str, path: str | None = None) -> str:
    if (found := shutil.which(os.path.expanduser(tool), path=path)) is None:
        raise missing(title, f"'{tool}' was not found", install)
    return os.path.abspath(found)


def ask(*command: str) -> str:
    """What a tool says about itself, or nothing if it fails. It sees no submission."""
    try:
        done = subprocess.run(
            command, capture_output=True, stdin=subprocess.DEVNULL, cwd="/", timeout=_ANSWER_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    said = b"" if done.returncode else done.stdout or done.stderr
    return said.decode(errors="replace").strip()


def ask_once(*command: str) -> str:
    """As `ask`, but an answer is remembered until the tool's file changes."""
    name = hashlib.sha256(repr((command, identity(command[0]))).encode()).hexdigest()[:32]
    return cached(f"toolchains/{name}", lambda: ask(*command).encode(), bool).decode()


def identity(tool: str) -> str:
    status = os.stat(tool)
    return f"{os.path.realpath(tool)} {status.st_size} {status.st_mtime_ns}"


def running_policy(tool: str | None, extra: Iterable[str] = ()) -> Policy:
    """For a submission: its runtime, if it has one, and no other program."""
    readable = (*system_libraries(), *(own_folders(tool) if tool else ()), *_cleared(extra))
    return Policy(readable, (*_loaders(), *([os.path.realpath(tool)] if tool else [])))


def compiling_policy(tool: str, extra: Iterable[str] = ()) -> Policy:
    """For a compiler, which runs others: the assembler, the linker, its own passes."""
    real = Path(os.path.realpath(tool))
    beside = [str(real.parent if real.parent.name == "bin" else real)]
    folders = (*_cleared([*_BUILD_TOOLS, *beside, *extra]), *own_folders(tool))
    return Policy(executable=(*system_libraries(), *folders), processes=True)


@cache
def own_folders(tool: str) -> tuple[str, ...]:
    """Where an installed tool keeps its libraries and headers."""
    real = Path(os.path.realpath(tool))
    prefix = real.parents[1] if real.parent.name == "bin" else None
    if prefix is None or prefix == Path.home():
        return ()
    parts = [prefix / name for name in ("lib", "lib64", "libexec", "include", "share")]
    if str(prefix) in _SHARED_PREFIXES:
        stem = re.split(r"[^A-Za-z]", os.path.basename(tool))[0]
        parts = [each for part in parts for each in part.glob(f"{stem}*") if stem]
    else:
        # A cross compiler's own system, as conda lays it out.
        parts += prefix.glob("*-linux-gnu")
    return tuple(_cleared(str(part) for part in parts if part.is_dir()))


def _cleared(folders: Iterable[str]) -> Iterator[str]:
    """The folders less Python's installed packages, which may include the problems."""
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    installed = [os.path.realpath(folder) for folder in installed if os.path.isdir(folder)]
    for folder in without_pythons(filter(os.path.exists, folders)):
        if folder not in installed:
            yield from without(folder, installed)


@cache
def _loaders() -> tuple[str, ...]:
    """The kernel runs a program's dynamic loader, so that must be executable too."""
    found = (path for folder in ("/lib", "/lib64") for path in Path(folder).glob("ld-*.so*"))
    return tuple(sorted({os.path.realpath(path) for path in found}))
