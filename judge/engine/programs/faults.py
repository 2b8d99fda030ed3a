"""How the faults of a problem's own programs are told."""

from judge.languages.program import CompileError, Outcome
from judge.model.errors import ProblemError
from judge.model.judgement import Frame
from judge.model.source import Source


def compile_fault(role: str, source: Source, error: CompileError) -> ProblemError:
    return ProblemError(f"{_place(source, error.frames)}: the {role} does not compile: {error}")


def run_fault(role: str, source: Source, outcome: Outcome, doing: str = "") -> ProblemError:
    place = _place(source, outcome.frames)
    return ProblemError(f"{place}: the {role} failed{doing}: {outcome.message}")


def _place(source: Source, frames: tuple[Frame, ...]) -> str:
    if not frames:
        return source.name
    return f"{source.name.removesuffix(source.file_name)}{frames[-1].file}:{frames[-1].line}"
