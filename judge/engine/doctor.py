"""Trying each of the sandbox's guards for real, on things made for the purpose."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
from msgspec import Struct

from judge.files.cache import cache_folder
from judge.languages import registry
from judge.languages.program import Outcome, Task
from judge.languages.python.language import Python
from judge.languages.registry import HOST_LANGUAGE
from judge.languages.selftest import self_test
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.model.limits import KIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox import landlock
from judge.sandbox.launcher import UNSAFE_ADVICE, Sandbox, missing_guard
from judge.values.signature import Signature
from judge.values.types.calls import Method, Param
from judge.values.types.scalars import Int
from judge.values.types.sequences import String

_SIGNATURE = Signature(None, (Method("probe", (Param("it", String()),), Int()),))
_LIMITS = Limits(time=2.0, memory=48 * MIB, output=64 * KIB)
_BROKEN = "The kernel accepts this guard but does not enforce it. Use another kernel or machine."


class Diagnosis(Struct, frozen=True):
    check: str
    ok: bool
    detail: str
    fix: str = ""
    required: bool = True
    """Whether judging Python is unsafe or impossible without it."""


def examine(all_languages: bool = True) -> Iterator[Diagnosis]:
    if reason := missing_guard():
        yield Diagnosis("sandbox", False, reason, UNSAFE_ADVICE)
    else:
        yield Diagnosis(
            "Landlock", True, f"version {landlock.abi()}, on Linux {os.uname().release}"
        )
    with Sandbox(unsafe=bool(reason)) as sandbox:
        try:
            if not reason:
                yield from _guards(sandbox)
            yield from _limits(sandbox)
        except JudgeError as error:
            yield Diagnosis("sandbox", False, str(error), UNSAFE_ADVICE)
        yield from _other_languages(sandbox) if all_languages else ()
    yield _cache()


def _probe(sandbox: Sandbox, code: str, target: object = "", limits: Limits = _LIMITS) -> Outcome:
    source = Source(
        "probe.py", f"import os, socket, time\ndef probe(it):\n    {code}\n", HOST_LANGUAGE
    )
    with closing(Python().prepare(sandbox, source, Task(_SIGNATURE, limits))) as program:
        return program.run(msgspec.json.encode([str(target)]))


def _guards(sandbox: Sandbox) -> Iterator[Diagnosis]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        canary = Path(folder, "canary")
        canary.write_text("secret")
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(f"\0judge-doctor-{os.urandom(8).hex()}")
        listener.listen()
        waiting = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
        bystander = stack.enter_context(subprocess.Popen(waiting, stdin=subprocess.PIPE))
        address = listener.getsockname().decode()
        for check, action, code, target in (
            ("reading", "read a file outside", "open(it).read()", canary),
            ("writing", "write a file outside", "open(it + '.new', 'w')", canary),
            ("truncating", "empty a file outside", "os.truncate(it, 0)", canary),
            ("file modes", "change a file's mode", "os.chmod(it, 0o600)", canary),
            ("network", "open a socket", "socket.socket(socket.AF_UNIX).connect(it)", address),
            ("processes", "start a process", "os.fork() or os._exit(0)", ""),
            ("signals", "signal another process", "os.kill(int(it), 0)", bystander.pid),
            ("inspection", "inspect another process", "open(f'/proc/{it}/environ')", bystander.pid),
            ("privileges", "gain privileges", "os.setgroups([])", ""),
        ):
            outcome = _probe(sandbox, code, target)
            if outcome.kind == "PermissionError":
                yield Diagnosis(check, True, f"a submission cannot {action}")
            else:
                result = outcome.message or "it succeeded"
                yield Diagnosis(
                    check, False, f"a try to {action} was not refused: {result}", _BROKEN
                )


def _limits(sandbox: Sandbox) -> Iterator[Diagnosis]:
    quick = Limits(time=0.05)
    spin = "sum(1 for _ in iter(lambda: time.process_time() < 3, False))"
    for check, verdict, code, limits in (
        ("time limit", Verdict.TLE, spin, quick),
        ("memory limit", Verdict.MLE, f"hoard = b'x' * {2 * _LIMITS.memory}", _LIMITS),
        ("output limit", Verdict.OLE, f"print('x' * {2 * _LIMITS.output})", _LIMITS),
    ):
        outcome = _probe(sandbox, code, limits=limits)
        detail = f"a program that goes past it gets {outcome.verdict or 'no verdict'}"
        yield Diagnosis(
            check, outcome.verdict is verdict, detail, _BROKEN * (outcome.verdict is not verdict)
        )
    outcome = _probe(sandbox, "import decimal, hashlib, zlib; return 1")
    detail = outcome.message or f"{Python().toolchain()} runs, with its standard library"
    fix = "Use a Python whose libraries lie in its own or the system's library folders."
    yield Diagnosis(HOST_LANGUAGE, outcome.verdict is None, detail, fix if outcome.verdict else "")


def _other_languages(sandbox: Sandbox) -> Iterator[Diagnosis]:
    try:
        others = [each for each in registry.languages() if each.name != HOST_LANGUAGE]
    except InputError as error:
        yield Diagnosis("languages", False, str(error), required=False)
        return
    for language in others:
        try:
            yield Diagnosis(language.name, True, self_test(sandbox, language), required=False)
        except JudgeError as error:
            detail, _, install = str(error).partition(". Install ")
            fix = install and f"Install {install}"
            yield Diagnosis(language.name, False, detail, fix, required=False)


def _cache() -> Diagnosis:
    folder = cache_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        fix = "Test sets will be built anew each time. Set XDG_CACHE_HOME to a folder of yours."
        return Diagnosis("cache", False, f"{folder}: {error.strerror}", fix, required=False)
    return Diagnosis("cache", True, str(folder), required=False)
