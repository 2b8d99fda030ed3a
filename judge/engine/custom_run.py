"""Running a source on an input of its author's own, with no answer to compare against."""

from contextlib import closing

from msgspec import Struct

from judge.engine.checking import printed_text
from judge.engine.retries import retried
from judge.engine.workbench import Workbench
from judge.kinds.text.commands import transcribed
from judge.kinds.text.kind import Stdin
from judge.languages.program import CompileError
from judge.model.case import Blob, blob_text
from judge.model.judgement import Frame, Verdict
from judge.model.source import Source
from judge.problem.problem import Problem

_ANSWER_SHOWN = 64 * 1024


class CustomResult(Struct, frozen=True):
    verdict: Verdict | None
    """None if it answered within its limits."""
    message: str = ""
    answer: str = ""
    """Standard output, or the JSON of what a function returned. A long one is cut short."""
    printed: str = ""
    frames: tuple[Frame, ...] = ()
    time_ms: float = 0
    memory_kb: int = 0


class CustomRun(Struct, frozen=True):
    """The reference is not run: in a contest, it would answer any question that a team asked."""

    problem: Problem
    source: Source
    input: bytes

    def run(self, bench: Workbench) -> CustomResult:
        return retried(bench, self._try, self.crashed)

    def _try(self, bench: Workbench) -> CustomResult:
        try:
            program = bench.program(self.problem, self.source)
        except CompileError as error:
            return CustomResult(Verdict.CE, str(error), frames=error.frames)
        with closing(program):
            outcome = program.run(self.input)
            return CustomResult(
                outcome.verdict,
                outcome.message,
                "" if outcome.verdict else self._shown(outcome.answer),
                printed_text(outcome),
                outcome.frames,
                round(outcome.cpu * 1000, 3),
                outcome.memory // 1024,
            )

    def _shown(self, answer: Blob) -> str:
        kind = self.problem.kind
        if isinstance(kind, Stdin):
            return transcribed(kind.shown_answer(answer, b"", _ANSWER_SHOWN))[: _ANSWER_SHOWN + 1]
        return blob_text(answer, _ANSWER_SHOWN)

    def crashed(self, reason: str) -> CustomResult:
        return CustomResult(Verdict.JE, reason)
