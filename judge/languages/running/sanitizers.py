"""AddressSanitizer and UndefinedBehaviorSanitizer: how to run under them, and what they found."""

import re
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from judge.languages.program import Language, Task
from judge.model.errors import JudgeError
from judge.model.limits import MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch

HOOKS = "judge-sanitizers.c"
# With more optimisation, a faulty access whose result is unused would be dropped unseen.
FLAGS = (
    "-Og",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize=vptr,nonnull-attribute,shift-base",
    "-fno-sanitize-recover=all",
    "-fno-builtin-malloc",
    "-fno-builtin-free",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
)
INSTALL = "GCC's sanitizer libraries (on Fedora, dnf install libasan libubsan)"
_SLOWDOWN = 5
_SHADOW_ADDRESSES = 1 << 45
_FOOTPRINT = 64 * MIB

_ADDRESS = re.compile(rb"(?m)^address (\S+) (\d) (\d{1,20}) (-?\d{1,20}) (\d{1,20}) (.*)\n")
_UNDEFINED = re.compile(rb"(?m)^undefined (\S+) (.*)\n")
_LIBRARY_CHECK = re.compile(rb"/c\+\+/[^\n]{1,900}Assertion '([^\n]{1,200})' failed")
_CHATTER = re.compile(
    rb"(?m)(?:^==\d+==|={60}|^False positive error|^For details see h|^/usr/\S*/c\+\+/).*\n"
)
_MISUSES = {
    "double-free": "freed the same memory twice",
    "bad-free": "freed memory that did not come from malloc or new",
    "alloc-dealloc-mismatch": "freed memory in the wrong way: malloc goes with free, new with "
    "delete, and new[] with delete[]",
    "new-delete-type-mismatch": "deleted an object as another type; does its base class lack a "
    "virtual destructor?",
    "negative-size-param": "gave a negative size to a function such as memcpy",
    "param-overlap": "copied between two pieces of memory that overlap; use memmove",
}
_STALE = {
    "heap-use-after-free": "memory that had already been freed",
    "stack-use-after-scope": "a variable after the end of the block that declares it",
    "stack-use-after-return": "a local variable of a function that has returned",
}
_PLAINER = {
    "null-pointer-use": "used a null pointer",
    "missing-return": "reached the end of a function that must return a value, without 'return'",
    "integer-divide-by-zero": "divided by zero",
}


@cache
def hooks_source() -> str:
    return Path(__file__).with_name("sanitizers.c").read_text()


def with_room(launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
    """The checks cost time, and a margin around each allocation. Neither is the program's doing."""
    policy = replace(launch.policy, spare_addresses=_SHADOW_ADDRESSES)
    launch = replace(launch, policy=policy, footprint=limits.memory + _FOOTPRINT)
    return launch, replace(limits, time=limits.time * _SLOWDOWN)


def require_working(sandbox: Sandbox, language: Language) -> None:
    """A machine on which they cannot start would otherwise fail every submission."""
    tried = sandbox.owned(_Tried)
    if tried.is_done:
        return
    # First, since the trial is itself a sanitized program.
    tried.is_done = True
    try:
        source = Source(f"trial{language.extensions[0]}", "int main() { return 0; }", language.name)
        task = Task(None, Limits(), sanitize=True)
        with closing(language.prepare(sandbox, source, task)) as program:
            outcome = program.run(b"")
        if outcome.verdict:
            raise JudgeError(
                f"the sanitizers cannot start on this machine ({outcome.message}). "
                "They reserve terabytes of addresses, so start the judge without 'ulimit -v', and "
                "with vm.overcommit_memory other than 2; or remove 'sanitize'"
            )
    except BaseException:
        tried.is_done = False
        raise


class _Tried:
    def __init__(self, sandbox: Sandbox) -> None:
        self.is_done = False

    def close(self) -> None:
        return


def finding(reply: bytes, printed: bytes) -> tuple[str, str] | None:
    """The kind of fault for which the program was aborted, and what it did."""
    if found := _ADDRESS.search(reply):
        kind, name = (found[at].decode(errors="replace")[:80] for at in (1, 6))
        is_write, width, offset, size = map(int, found.groups()[1:5])
        known = next((text for end, text in _MISUSES.items() if kind.endswith(end)), None)
        return kind, known or _bad_access(kind, bool(is_write), width, offset, size, name)
    if found := _UNDEFINED.search(reply):
        kind, message = (part.decode(errors="replace")[:300] for part in found.groups())
        message = re.sub(r" ?0x[0-9a-f]{6,}", "", message[:1].lower() + message[1:])
        return kind, _PLAINER.get(kind) or message.removeprefix("signed integer overflow: ")
    if found := _LIBRARY_CHECK.search(printed):
        if b"size()" in found[1]:
            return "out-of-bounds-index", "used an index past the end of a vector, string or array"
        if b"empty()" in found[1]:
            return "empty-container", "asked for an item of a container that is empty"
    return None


def without_chatter(printed: bytes) -> bytes:
    return _CHATTER.sub(b"", printed)


def _bad_access(kind: str, is_write: bool, width: int, offset: int, size: int, name: str) -> str:
    verb = "wrote to" if is_write else "read"
    if kind in _STALE:
        return f"{verb} {_STALE[kind]}"
    if not size:
        return f"{verb} memory that it does not own"
    bytes_ = f"{size:,} byte{'s' * (size != 1)}"
    what = f"'{name}' ({bytes_})" if name.isidentifier() else f"a block of {bytes_}"
    what += " from malloc or new" * kind.startswith("heap")
    side = "before the start" if offset < 0 else "past the end"
    told = f"{'wrote' if is_write else 'read'} {side} of {what}"
    if width in (1, 2, 4, 8) and not (size % width or offset % width):
        return f"{told}: it has items 0 to {size // width - 1}, and this was item {offset // width}"
    return told
