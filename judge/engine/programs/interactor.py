"""A conversation between a submission and an interactor, and whose word stands at its end."""

import os
import select
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from io import FileIO
from typing import NamedTuple

from msgspec.structs import replace

from judge.engine.programs.protocols import status_of
from judge.engine.programs.standalone import Standalone, Terms, streaming
from judge.files.blobs import keep, read_blob
from judge.kinds.kind import Checker
from judge.languages.program import Outcome, Program
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob
from judge.model.judgement import Verdict
from judge.sandbox.process import Measurement
from judge.values.comparison import WRONG, Check

_SETTLING_SECONDS = 0.02


class StandaloneInteractor(NamedTuple):
    runner: Standalone
    terms: Terms = Terms()
    checker: Checker | None = None
    """It judges the file that the interactor writes, if that one has not rejected already."""

    def interact(self, program: Program, input: Blob, expected: Blob) -> tuple[Outcome, Check]:
        outcome, check = self._talk(streaming(program), input, expected)
        if self.checker and check.credit and not outcome.verdict:
            return outcome, min(check, self.checker.check(input, expected, self.written()))
        return outcome, check

    def written(self) -> Blob:
        """Its output file from the last conversation."""
        return keep(read_blob(self.runner.folder / "output"))

    def _talk(self, solver: StreamProgram, input: Blob, expected: Blob) -> tuple[Outcome, Check]:
        runner, protocol = self.runner, self.runner.protocol
        runner.lay_out(input=input, answer=expected, output=b"")
        with runner.called(protocol.interactor_files, self.terms) as interactor:
            solver_run, own_run, unprompted = _converse(solver, interactor, protocol.accepting)
        outcome, ours = solver.outcome(solver_run, b""), interactor.outcome(own_run, b"")
        status = status_of(ours)
        if status in protocol.rejecting and unprompted:
            # Whatever the submission did once it had been cut off is beside the point.
            return replace(outcome, verdict=None, frames=()), runner.verdict(ours, self.terms)
        if outcome.verdict is Verdict.TLE and outcome.cpu < solver.limits.time:
            outcome = replace(outcome, message=f"{outcome.message} (is each line flushed?)")
        if outcome.verdict and (
            status in protocol.accepting + protocol.rejecting or not unprompted
        ):
            return outcome, WRONG
        if ours.kind == "EOFError":
            return outcome, Check(0, "the program ended in the middle of the conversation")
        return outcome, runner.verdict(ours, self.terms)


def _converse(
    solver: StreamProgram, interactor: StreamProgram, accepting: tuple[int, ...]
) -> tuple[Measurement, Measurement, bool]:
    """Both runs, and whether the interactor ended without having seen the submission end.

    We hold every end of the pipes, so neither sees the other go until we have noted the order,
    and neither is killed by SIGPIPE for a last word that the other did not wait for.
    """
    with ExitStack() as stack:
        (hears, asks), (listens, answers) = _pipe(stack), _pipe(stack)
        theirs = stack.enter_context(closing(solver.start(listens.fileno(), asks.fileno())))
        ours = stack.enter_context(closing(interactor.start(hears.fileno(), answers.fileno())))
        theirs.partner, ours.partner = ours, theirs

        def supervise_ours() -> Measurement:
            try:
                run = ours.wait(interactor.limits, interactor.setup)
                if run.exit_status not in accepting:
                    theirs.kill()
                return run
            finally:
                answers.close()

        thread = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(ours.kill)
        stack.callback(asks.close)
        own_run = thread.submit(supervise_ours)
        thread.submit(_drain, hears, lambda: asks.closed)
        solver_run = theirs.wait(solver.limits, solver.setup)
        if solver_run.exit_status or solver_run.breach:
            # Let it finish with what the submission had already said.
            while not own_run.done() and (ours.busy or not ours.alive):
                with suppress(TimeoutError):
                    own_run.result(0.005)
            with suppress(TimeoutError):
                own_run.result(_SETTLING_SECONDS)
        unprompted = own_run.done() or not ours.alive
        asks.close()
        _drain(listens, lambda: answers.closed)
        return solver_run, own_run.result(), unprompted


def _pipe(stack: ExitStack) -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return stack.enter_context(FileIO(reading, "r")), stack.enter_context(FileIO(writing, "w"))


def _drain(pipe: FileIO, is_over: Callable[[], bool]) -> None:
    """Read what nobody else will, so that its writer is never blocked."""
    events = select.poll()
    events.register(pipe, select.POLLIN)
    while not is_over():
        if events.poll(50) and not pipe.read(1 << 16):
            return
