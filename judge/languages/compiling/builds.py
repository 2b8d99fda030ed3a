"""Running a compiler under guards, and remembering what came of it."""

import hashlib
import os
import re
import shutil
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct, msgpack
from msgspec.structs import replace

from judge.files.cache import cache_folder, cached, locked, note_growth, pin
from judge.languages.outcomes import limit_broken
from judge.model.errors import JudgeError
from judge.model.limits import GIB, MIB, Limits, format_size
from judge.model.source import Source
from judge.sandbox.jail import SCRATCH_BYTES
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch, Policy
from judge.sandbox.process import Breach, Measurement
from judge.sandbox.removal import remove_tree

COMPILE_LIMITS = Limits(time=30.0, memory=2 * GIB, output=MIB)
STEM = "submission"
"""Compilers see this name, since the student's own may hold anything."""

_FORMAT = 2
_INVENTORY = "inventory"
_ROOM_NEEDED = 16 * MIB
# The last word of GCC's or Rust's driver, when an outside signal has ended a pass or the linker.
_PASS_KILLED = re.compile(
    r"(?m)^(?:\S+: fatal error: (?:Killed|Terminated) signal terminated program "
    r"|(?: *= note: )?collect2: (?:fatal )?error: \S+ terminated with signal (?:9|15) "
    r"|error: linking with `\S+` failed: signal: (?:9|15)\b).*(?:\n.{0,50}){0,5}\Z"
)
_BLAMES_THE_SOURCE = re.compile(r"(?m)^compiling it used|\.\w+:\d+\S* error|undefined reference")
_KILLED = "the compiler was killed from outside; is the machine short of memory?"


class Build(Struct, frozen=True):
    files: dict[str, bytes] = {}
    errors: str = ""
    """What the compiler said, if it failed."""
    is_doubtful: bool = False
    """The errors name no line of the source, so they may yet be the machine's."""


class ProgramFolder:
    """Files where no guarded process can reach them unless granted. They last as long as this."""

    def __init__(self, sandbox: Sandbox, files: Mapping[str, str | bytes]) -> None:
        self.path = str(sandbox.private_path())
        self._given = set(files)
        try:
            os.mkdir(self.path, 0o700)
            weakref.finalize(self, _remove, self.path, os.getpid())
            for name, content in files.items():
                path = Path(self.path, name)
                if os.path.isabs(name) or ".." in path.parts:
                    raise JudgeError(f"the file '{name}' lies outside its program's folder")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)
                path.chmod(0o700)
        except OSError as error:
            raise JudgeError(f"a program's files could not be stored: {error}") from None

    def products(self) -> Build:
        """The files that have been made in it."""
        paths = {str(path.relative_to(self.path)): path for path in Path(self.path).rglob("*")}
        made = {name: p for name, p in paths.items() if name not in self._given and p.is_file()}
        if sum(path.stat().st_size for path in made.values()) > SCRATCH_BYTES:
            return Build(errors=f"the compiled program is larger than {format_size(SCRATCH_BYTES)}")
        return Build({name: path.read_bytes() for name, path in made.items()})


def _remove(path: str, owner: int) -> None:
    if os.getpid() == owner:
        with suppress(OSError):
            remove_tree(path)


def staged(source: Source, extension: str) -> dict[str, str]:
    return {**dict(source.companions), STEM + extension: source.content}


def digest(*ingredients: object) -> str:
    return hashlib.sha256(msgpack.encode((_FORMAT, ingredients))).hexdigest()[:40]


def remembered(sandbox: Sandbox, ingredients: Sequence[object], make: Callable[[], Build]) -> Build:
    """`ingredients` is all that decides the result: source, harness, flags and toolchain."""
    # A compiler without guards may have read what one with them could not.
    name = f"programs/{digest(sandbox.unsafe, *ingredients)}"
    stored = cached(name, lambda: msgpack.encode(make()), lambda old: not _decoded(old).is_doubtful)
    return _decoded(stored)


def _decoded(stored: bytes) -> Build:
    return msgpack.decode(stored, type=Build)


def lasting_folder(name: str, fill: Callable[[Path], object]) -> str | None:
    """A folder in the cache, for what only saves time and is too large to copy or to checksum."""
    pin(folder := cache_folder() / name)
    if not _is_whole(folder):
        with locked(folder), suppress(OSError, JudgeError):
            if not _is_whole(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                for path in filter(Path.is_file, folder.rglob("*")):
                    with path.open("rb") as file:
                        os.fsync(file.fileno())
                # Written last: without it the folder is not used, and is made again.
                (folder / _INVENTORY).write_bytes(_inventory(folder))
                note_growth(sum(path.stat().st_size for path in folder.rglob("*")))
    return str(folder) if _is_whole(folder) else None


def _inventory(folder: Path) -> bytes:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _INVENTORY)
    stats = ((path.name, path.stat()) for path in files)
    return repr(sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)).encode()


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / _INVENTORY).read_bytes() == _inventory(folder)
    except OSError:
        return False


def compiled(build: Callable[[], Build], require_sound: Callable[[], object]) -> Build:
    """What `build` gives. Complaints that name no line of the source may be the machine's fault.

    They stand only if it makes them again, after `require_sound` has compiled a correct program,
    and even then are not remembered.
    """
    if (built := _assessed(build())).is_doubtful:
        require_sound()
        return _assessed(build())
    return built


def _assessed(built: Build) -> Build:
    is_clear = not built.errors or _BLAMES_THE_SOURCE.search(built.errors)
    return replace(built, is_doubtful=not is_clear)


def compile_files(
    sandbox: Sandbox,
    files: Mapping[str, str | bytes],
    command: Sequence[str],
    policy: Policy,
    environment: Mapping[str, str],
) -> Build:
    folder = ProgramFolder(sandbox, files)
    errors = run_compiler(sandbox, folder.path, command, policy, environment)
    return Build(errors=errors) if errors else folder.products()


def run_compiler(
    sandbox: Sandbox,
    folder: str,
    command: Sequence[str],
    policy: Policy,
    environment: Mapping[str, str],
) -> str:
    """Run it in the folder. Returns its complaints if it fails, and otherwise nothing."""
    policy = replace(policy, writable=(folder,))
    launch = Launch(policy, tuple(command), tuple(environment.items()), directory=folder)
    with closing(sandbox.spawn(launch, COMPILE_LIMITS)) as process:
        run = process.wait(COMPILE_LIMITS)
    said = run.printed.decode(errors="replace").replace(folder + "/", "").strip()
    if run.breach is Breach.OUTPUT:
        return said or "the compiler printed too much"
    if excess := compiler_excess(run):
        return excess
    if run.exit_status == 0:
        return ""
    # A source can make a compiler say anything, so its word alone does not excuse a failure.
    if shutil.disk_usage(folder).free < _ROOM_NEEDED:
        raise JudgeError(f"{Path(folder).parents[1]}: too little free space to compile")
    if _PASS_KILLED.search(said) and not _BLAMES_THE_SOURCE.search(said):
        raise JudgeError(_KILLED)
    return said or f"the compiler ended with status {run.exit_status}"


def compiler_excess(run: Measurement) -> str:
    """The limit that a compiler broke, if any."""
    if broken := limit_broken(run, COMPILE_LIMITS):
        return f"compiling it {broken[1]}"
    return ""
