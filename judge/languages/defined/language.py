"""A language that runs by its definition."""

import os
import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from judge.languages.compiling import builds, toolchains
from judge.languages.compiling.builds import STEM, Build, ProgramFolder
from judge.languages.compiling.diagnostics import compile_error, frames_named, renamed
from judge.languages.defined.definition import (
    PLACEHOLDER,
    Command,
    Definition,
    user_file,
    words,
)
from judge.languages.outcomes import out_of_memory
from judge.languages.program import Language, Outcome, Program, Task
from judge.languages.running.extras import Extras
from judge.languages.running.native import PROGRAM, NativeProgram, crash_reporter
from judge.model.case import Blob
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.limits import MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Measurement
from judge.values.signature import Signature

_REPORTER = "judge-crash.c"
# Not a key of a definition: another machine has only the package's own languages.
_DEBIAN_PACKAGES = {"c": ("gcc", "libc6-dev"), "rust": ("rustc", "gcc", "libc6-dev")}
_DEBIAN_PACKAGES |= {"pypy": ("pypy3",), "go": ("golang-go",)}


class Defined(Language):
    crash_frame = 0
    """Which of the lines that its account of a crash names is the one that crashed."""

    def __init__(self, name: str, definition: Definition) -> None:
        self.name, self.title, self.time_factor = name, definition.title, definition.time_factor
        self.aliases, self.extensions = tuple(definition.aliases), tuple(definition.extensions)
        self.greeter = definition.greeter
        self.debian_packages = _DEBIAN_PACKAGES.get(name, ())
        self._definition = definition
        self._install = definition.install or f"{self.title}, or correct {user_file()}"
        self._reads = [os.path.expanduser(folder) for folder in definition.reads]
        self._reports_crashes = "{crash_reporter}" in words(definition.compile)

    def toolchain(self) -> str:
        tool = self._command(self._definition.compile or self._definition.run)[0]
        asking = self._command(self._definition.version) or [tool, "--version"]
        said = toolchains.ask_once(*asking).partition("\n")[0][:100]
        return said or os.path.basename(tool)

    def starter(self, signature: Signature | None) -> str:
        return "" if signature else self._definition.starter

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        if task.signature is not None:
            raise InputError(
                f"{source.name}: {self.title} is for problems that read standard input, and this "
                "one calls a function; write it in Python, Java, C++ or JavaScript"
            )
        run = self._command(self._definition.run)
        files = builds.staged(self._as_built(source, task), self.extensions[0])
        built = (
            self._build(sandbox, files, self._extras(task)) if self._definition.compile else Build()
        )
        if built.errors:
            raise compile_error(built.errors, source, self.syntax)
        folder = ProgramFolder(sandbox, {**files, **built.files})
        runtime = None if PLACEHOLDER.match(run[0]) else run[0]
        policy = toolchains.running_policy(runtime, self._reads)
        policy = replace(policy, executable=(*policy.executable, folder.path))
        launch = Launch(
            policy,
            self._filled(run, folder.path, task.limits),
            tuple(self._environment(task.limits).items()),
            footprint=self._definition.footprint_mib * MIB,
            files=task.provided,
        )
        program = _Program(sandbox, launch, source, task.limits, folder, self._reports_crashes)
        program.definition, program.crash_frame = self._definition, self.crash_frame
        self._finish(program, source, task)
        return program

    def _environment(self, limits: Limits) -> dict[str, str]:
        given, memory = self._definition.environment, str(limits.memory // MIB)
        return {name: value.replace("{memory_mib}", memory) for name, value in given.items()}

    def _extras(self, task: Task) -> Extras:
        return Extras()

    def _finish(self, program: NativeProgram, source: Source, task: Task) -> None:
        return

    def _with_extras(self, command: list[str], extras: Extras) -> list[str]:
        return [*command, *extras.flags, *(name for name, _ in extras.files)]

    def _as_built(self, source: Source, task: Task) -> Source:
        return source

    def _build(self, sandbox: Sandbox, files: dict[str, str], extras: Extras) -> Build:
        extras = extras.suiting(files.values())
        command = self._with_extras(self._command(self._definition.compile), extras)
        support = {_REPORTER: crash_reporter()} if self._reports_crashes else {}
        support |= extras.files
        environment = {
            "PATH": f"{os.path.dirname(command[0])}:{toolchains.SYSTEM_PATH}",
            "LC_ALL": "C",
        }
        environment |= self._environment(builds.COMPILE_LIMITS)

        def build(sources: dict[str, str]) -> Build:
            filled = self._filled(command, "", builds.COMPILE_LIMITS)
            return self._compile(sandbox, sources | support, filled, environment)

        def require_sound() -> None:
            sound = self.greeter or self._definition.starter
            if errors := sound and build({STEM + self.extensions[0]: sound}).errors:
                reason = f"its compiler fails on a correct program ({errors[:300]})"
                raise toolchains.missing(self.title, reason, self._install)

        tools = self.toolchain(), toolchains.identity(command[0])
        ingredients = files, support, command, environment, self._reads, tools
        return builds.remembered(
            sandbox, ingredients, lambda: builds.compiled(lambda: build(files), require_sound)
        )

    def _compile(
        self,
        sandbox: Sandbox,
        files: dict[str, str],
        command: Sequence[str],
        environment: dict[str, str],
    ) -> Build:
        policy = toolchains.compiling_policy(command[0], self._reads)
        return builds.compile_files(sandbox, files, command, policy, environment)

    def _filled(self, command: list[str], folder: str, limits: Limits) -> tuple[str, ...]:
        values = {
            "source": os.path.join(folder, STEM + self.extensions[0]),
            "program": os.path.join(folder, PROGRAM),
            "folder": folder or ".",
            "memory_mib": str(limits.memory // MIB),
            "crash_reporter": _REPORTER,
        }
        return tuple(PLACEHOLDER.sub(lambda name: values[name[1]], word) for word in command)

    def _command(self, command: Command) -> list[str]:
        """With its tool found."""
        if not (parts := words(command)) or PLACEHOLDER.match(parts[0]):
            return parts
        return [toolchains.find(parts[0], self.title, self._install, self._path), *parts[1:]]

    @cached_property
    def _path(self) -> str | None:
        if not (asking := words(self._definition.home)):
            return None
        home = toolchains.ask(toolchains.find(asking[0], self.title, self._install), *asking[1:])
        if not os.path.isdir(home):
            raise toolchains.missing(self.title, f"'{' '.join(asking)}' fails", self._install)
        return f"{home}/bin:{os.environ.get('PATH', '')}"


class _Program(NativeProgram):
    """Reads a runtime's own account of a crash from what it printed."""

    definition: Definition
    crash_frame: int

    def outcome(self, run: Measurement, output: Blob | None) -> Outcome:
        outcome = super().outcome(run, output)
        said = renamed(outcome.printed.decode(errors="replace"), self._source)
        outcome = replace(outcome, printed=said.encode())
        if outcome.verdict is not Verdict.RTE or run.breach or outcome.frames:
            return outcome
        if self.definition.out_of_memory and re.search(self.definition.out_of_memory, said):
            return out_of_memory(outcome, self.limits)
        if self.definition.crash and (crash := re.search(self.definition.crash, said)):
            kind = crash.groupdict().get("kind") or outcome.kind
            message = crash.groupdict().get("message") or crash[0]
            outcome = replace(outcome, kind=kind[:100], message=f"{kind[:100]}: {message[:1000]}")
        frames = frames_named(said, self._source)
        return replace(outcome, frames=frames and (frames[self.crash_frame],))
