"""Running a function problem: a harness takes one line of arguments and replies with one line."""

from collections.abc import Callable

from judge.languages.outcomes import (
    limit_broken,
    outcome_of,
    read_report,
    read_text,
    skipped_notes,
)
from judge.languages.program import CompileError, Outcome
from judge.languages.running.stages import call
from judge.model.case import Blob
from judge.model.errors import JudgeError
from judge.model.limits import GIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox.process import Measurement, Process

STARTUP_LIMITS = Limits(time=10.0, memory=GIB, output=64 * MIB)


def greet(process: Process, setup: bytes = b"") -> Process:
    """Wait for a new harness to say `ok`. It has run none of the submission, so a fault is ours."""
    try:
        run = process.exchange(setup, STARTUP_LIMITS)
        if not run.reply.startswith(b"ok "):
            raise JudgeError(f"the harness did not start: {startup_fault(run)}")
    except BaseException:
        process.close()
        raise
    return process


def startup_fault(run: Measurement) -> str:
    if broken := limit_broken(run, STARTUP_LIMITS):
        return f"it {broken[1]}"
    said = (run.reply or run.printed).decode(errors="replace").strip()[-500:]
    return said or f"it ended with status {run.exit_status}"


class CallProgram:
    """Cases share a process until `restart`, or until one leaves it unfit."""

    def __init__(
        self,
        start: Callable[[], Process],
        source: Source,
        limits: Limits,
        started: Process | None = None,
    ) -> None:
        """`start` gives a harness that is ready for a case; `started` is one that already is."""
        self.limits = limits
        self.used = self.leaks_state = False
        self.notes: tuple[str, ...] = ()
        self._start, self._source, self._process = start, source, started
        self._dying: Process | None = None

    def check(self) -> None:
        """Raise CompileError if the class or method is missing. A case shows other faults."""
        word, _, body = self._exchange(b"check").reply.partition(b" ")
        if word == b"missing":
            raise CompileError(read_text(body))
        if word == b"syntax":
            report, frames = read_report(body, self._source)
            raise CompileError(f"{report.kind}: {report.message}", frames)
        if word == b"ok":
            self.notes = skipped_notes(body, self._source)
        else:
            self._discard()
        self.used = self._process is not None

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        assert isinstance(input, bytes)
        outcome = outcome_of(self._exchange(input, answer_size), self.limits, self._source)
        self.used = self._process is not None
        if outcome.verdict and outcome.kind == "interference":
            self._discard()
        return outcome

    def _exchange(self, request: bytes, answer_size: int = 0) -> Measurement:
        process = self._process = self._process or self._start()
        try:
            run = call(process, request, self.limits, answer_size, to_its_end=not process.precise)
        except BaseException:
            self._discard()
            raise
        if not process.is_reusable:
            self._discard()
        return run

    def restart(self) -> None:
        if self.used and self._process:
            # It dies while the next case runs, and is not waited for until then.
            self._process.kill()
            earlier, self._dying, self._process, self.used = self._dying, self._process, None, False
            if earlier:
                earlier.close()

    def close(self) -> None:
        self._discard()

    def _discard(self) -> None:
        processes = self._process, self._dying
        self._process, self._dying, self.used = None, None, False
        for process in filter(None, processes):
            process.close()


def checked(program: CallProgram) -> CallProgram:
    """The program, if it has what the signature asks for. If not, it is closed."""
    try:
        program.check()
    except BaseException:
        program.close()
        raise
    return program
