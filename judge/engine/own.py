"""What all of a problem's own programs share: their limits, and how their faults are told."""

from msgspec.structs import replace

from judge.languages import registry
from judge.languages.lookalikes import with_plain_spaces
from judge.languages.program import CompileError, Outcome, Program, Task
from judge.model.errors import ProblemError
from judge.model.judgement import Frame
from judge.model.limits import GIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox


def generous(limits: Limits) -> Limits:
    return Limits(max(5.0, 5 * limits.time), max(GIB, limits.memory), max(256 * MIB, limits.output))


def prepare(sandbox: Sandbox, source: Source, task: Task) -> Program:
    language = registry.named(source.language)
    limits = replace(task.limits, time=task.limits.time * language.time_factor)
    return language.prepare(sandbox, as_compiled(source)[0], replace(task, limits=limits))


def as_compiled(source: Source) -> tuple[Source, tuple[str, ...]]:
    """The source as its compiler is given it, and a note on each file that differs."""
    return with_plain_spaces(source, registry.named(source.language).literals)


def compile_fault(role: str, source: Source, error: CompileError) -> ProblemError:
    return ProblemError(f"{_place(source, error.frames)}: the {role} does not compile: {error}")


def run_fault(role: str, source: Source, outcome: Outcome, doing: str = "") -> ProblemError:
    place = _place(source, outcome.frames)
    return ProblemError(f"{place}: the {role} failed{doing}: {outcome.message}")


def _place(source: Source, frames: tuple[Frame, ...]) -> str:
    if not frames:
        return source.name
    return f"{source.name.removesuffix(source.file_name)}{frames[-1].file}:{frames[-1].line}"
