"""Python, on the interpreter that runs the judge, forked warm from a server."""

import re
import sys
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from typing import Any

import msgspec

from judge.languages.description import described
from judge.languages.exceptions import usual_name
from judge.languages.outcomes import limit_broken, read_report
from judge.languages.program import CompileError, Language, Program, Task
from judge.languages.python import access, imports
from judge.languages.python.syntax import SYNTAX
from judge.languages.running.calls import STARTUP_LIMITS, CallProgram, checked, greet, startup_fault
from judge.languages.running.standby import Standby
from judge.languages.running.streams import StreamProgram
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.pasted import paste_hint
from judge.languages.scanning.project import Project
from judge.model.errors import JudgeError
from judge.model.source import Source
from judge.sandbox.launcher import EARLY_REQUEST_LIMIT, Sandbox
from judge.sandbox.policy import Launch, Warmup
from judge.sandbox.process import Process
from judge.values.signature import Signature

_HARNESS = "judge.languages.python.inside.harness"
_FEW_PROCESSES = 12
_FORKED_AHEAD = 2


class Python(Language):
    name = "python"
    title = "Python"
    aliases = ("python3", "py")
    extensions = (".py",)
    syntax = SYNTAX
    contest_api_id = "python3"
    call_microseconds = 150
    debian_packages = ("libseccomp2",)
    greeter = 'print("hello", input())'

    def follow_imports(self, project: Project) -> None:
        imports.follow(project)

    def package_root(self, file: CodeFile) -> str:
        return imports.package_root(file)

    def toolchain(self) -> str:
        return "Python {}.{}.{}".format(*sys.version_info)

    def starter(self, signature: Signature | None) -> str:
        from judge.languages.python.starter import starter

        return starter(signature)

    def exception_name(self, name: str) -> str:
        return usual_name(name, "python")

    def free_import_hint(self, sandbox: Sandbox, source: Source, task: Task, failure: str) -> str:
        from judge.languages.python.hints import FreeName, hint_on

        request = _line({"mode": "free names", "files": source.files})
        with closing(sandbox.spawn(_launch(task), task.limits)) as process:
            word, _, body = process.exchange(request, STARTUP_LIMITS).reply.partition(b" ")
        names = msgspec.json.decode(body, type=list[FreeName]) if word == b"ok" else []
        return hint_on(names, failure)

    def warm_up(self, sandbox: Sandbox, task: Task) -> None:
        sandbox.server(_warmup(task))

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        if task.signature is None:
            process, setup, _ = _compile(sandbox, source, task, {"mode": "script"})
            process.close()
            return StreamProgram(sandbox, _launch(task), source, task.limits, setup)
        job: dict[str, Any] = {"mode": "call", "signature": described(task, "python")}
        job["salvages"] = task.signature.several and not task.has_rules
        return checked(_callable(sandbox, source, task, job))


def prepare_driven(
    sandbox: Sandbox, source: Source, task: Task, modules: Mapping[str, str]
) -> CallProgram:
    """A problem's own module, run once and then used through the last of the judge's `modules`.

    An input `[name, argument, …]` calls that one's function with the module and the arguments.
    """
    return _callable(sandbox, source, task, {"mode": "driven", "modules": modules})


def _warmup(task: Task) -> Warmup:
    folders = access.package_folders(task.packages)
    return Warmup(_HARNESS, (access.given_package(), ",".join(task.packages), *folders))


def _launch(task: Task) -> Launch:
    return Launch(access.policy(task.packages), _warmup(task), files=task.provided)


def _callable(sandbox: Sandbox, source: Source, task: Task, job: dict[str, Any]) -> CallProgram:
    first, setup, leaks_state = _compile(sandbox, source, task, job)
    first.reports_position = True
    program = _Callable(sandbox, source, task, setup, first)
    program.leaks_state = leaks_state
    return program


class _Callable(CallProgram):
    """Once it is getting through processes, the next are forked while the present one works."""

    def __init__(
        self, sandbox: Sandbox, source: Source, task: Task, setup: bytes, first: Process
    ) -> None:
        super().__init__(self._next, source, task.limits, first)
        early = setup if len(setup) <= EARLY_REQUEST_LIMIT else b""
        self._standby = Standby(sandbox)
        self._take = partial(self._standby.take, _launch(task), task.limits, first_request=early)
        self._late = setup[len(early) :]
        self._started = 0

    def _next(self) -> Process:
        self._started += 1
        spare = _FORKED_AHEAD if self._started > _FEW_PROCESSES else 0
        process = greet(self._take(spare), self._late)
        process.reports_position = True
        return process

    def close(self) -> None:
        super().close()
        self._standby.close()


def _compile(
    sandbox: Sandbox, source: Source, task: Task, job: dict[str, Any]
) -> tuple[Process, bytes, bool]:
    """The process that compiled it, a set-up line for later ones, and whether it leaks state."""
    job = {**job, "main": source.file_name, "strict": task.strict}
    process = sandbox.spawn(_launch(task), task.limits)
    try:
        run = process.exchange(_line({**job, "files": source.files}), STARTUP_LIMITS)
        word, _, body = run.reply.partition(b" ")
        if word == b"ok":
            # Made before any of the submission ran, and never unpacked outside the sandbox.
            compiled, leaks_state = msgspec.json.decode(body, type=tuple[msgspec.Raw, bool])
            return process, _line({**job, "compiled": compiled}), leaks_state
        if word in (b"error", b"memory"):
            report, frames = read_report(body, source)
            codes = re.findall(r"U\+([0-9A-F]{4})\b", report.message)
            hint = paste_hint("".join(chr(int(code, 16)) for code in codes))
            raise CompileError(f"{report.kind}: {report.message}{hint}", frames)
        if broken := limit_broken(run, STARTUP_LIMITS):
            raise CompileError(f"compiling it {broken[1]}")
        raise JudgeError(f"the harness did not start: {startup_fault(run)}")
    except BaseException:
        process.close()
        raise


def _line(message: dict[str, Any]) -> bytes:
    return msgspec.json.encode(message) + b"\n"
