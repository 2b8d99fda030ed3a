"""Validators, checkers and interactors that are whole programs, as in ICPC problem packages.

A checker or interactor is given the paths of the input, the expected answer and a feedback folder.
All three exit with 42 to accept and 43 to reject.
"""

import os
import select
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from io import FileIO

from msgspec.structs import replace

from judge.checkers.comparison import Check
from judge.engine import own
from judge.languages.program import CompileError, Outcome, Program, Task
from judge.languages.streams import StreamProgram
from judge.model.case import Blob, blob_text, open_blob
from judge.model.errors import JudgeError, ProblemError
from judge.model.judgement import Verdict
from judge.problem.problem import OwnProgram, Problem
from judge.sandbox.launcher import Sandbox
from judge.sandbox.process import Measurement
from judge.sandbox.removal import remove_tree

_ACCEPT, _REJECT = "exit 42", "exit 43"
_SETTLING_SECONDS = 0.02


class Standalone:
    def __init__(self, sandbox: Sandbox, problem: Problem, program: OwnProgram, role: str) -> None:
        self._role, self._source = role, program.source
        task = Task(None, own.generous(problem.limits), problem.packages)
        try:
            self._program = _streaming(own.prepare(sandbox, program.source, task))
        except CompileError as error:
            raise own.compile_fault(role, program.source, error) from None
        self._desk = sandbox.private_path()
        self._desk.mkdir()
        paths = [f"{self._desk}/{name}" for name in ("input", "answer", "feedback/")]
        files = () if role == "validator" else paths
        self._program.give((*files, *program.arguments), str(self._desk))

    def refusal(self, input: Blob) -> str | None:
        outcome = self._program.run(input)
        if self._accepts(outcome):
            return None
        return blob_text(outcome.printed, 300).strip() or "it exited with 43"

    def accepts(self, input: Blob) -> bool:
        return self._program.run(input).kind == _ACCEPT

    def check(self, input: Blob, expected: Blob, got: Blob) -> Check:
        self._lay_out(input, expected)
        return self._verdict(self._program.run(got))

    def interact(self, submission: Program, input: Blob, expected: Blob) -> tuple[Outcome, Check]:
        self._lay_out(input, expected)
        solver = _streaming(submission)
        solver_run, own_run, unprompted = self._converse(solver)
        outcome, ours = solver.outcome(solver_run, b""), self._program.outcome(own_run, b"")
        if ours.kind == _REJECT and unprompted:
            # Whatever the submission did once it had been cut off is beside the point.
            return replace(outcome, verdict=None, frames=()), self._verdict(ours)
        if outcome.verdict is Verdict.TLE and outcome.cpu < solver.limits.time:
            outcome = replace(outcome, message=f"{outcome.message} (is each line flushed?)")
        if outcome.verdict and (ours.kind in (_ACCEPT, _REJECT) or not unprompted):
            return outcome, Check(0)
        if ours.kind == "EOFError":
            return outcome, Check(0, "the program ended in the middle of the conversation")
        return outcome, self._verdict(ours)

    def _converse(self, solver: StreamProgram) -> tuple[Measurement, Measurement, bool]:
        """Both runs, and whether the interactor ended without having seen the submission end.

        We hold every end of the pipes, so neither sees the other go until we have noted the order,
        and neither is killed by SIGPIPE for a last word that the other did not wait for.
        """
        with ExitStack() as stack:
            (hears, asks), (listens, answers) = _pipe(stack), _pipe(stack)
            theirs = stack.enter_context(closing(solver.start(listens.fileno(), asks.fileno())))
            ours = stack.enter_context(
                closing(self._program.start(hears.fileno(), answers.fileno()))
            )
            theirs.partner, ours.partner = ours, theirs

            def supervise_ours() -> Measurement:
                try:
                    run = ours.wait(self._program.limits, self._program.setup)
                    if run.exit_status != 42:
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

    def _lay_out(self, input: Blob, expected: Blob) -> None:
        try:
            with suppress(FileNotFoundError):
                remove_tree(str(self._desk / "feedback"))
            (self._desk / "feedback").mkdir()
            for name, blob in (("input", input), ("answer", expected)):
                with open_blob(blob) as source, (self._desk / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
        except OSError as error:
            raise JudgeError(f"the {self._role}'s files could not be written: {error}") from None

    def _accepts(self, outcome: Outcome) -> bool:
        if outcome.kind in (_ACCEPT, _REJECT):
            return outcome.kind == _ACCEPT
        if outcome.verdict is None:
            outcome = replace(outcome, message="it must exit with 42 or 43, but exited with 0")
        raise own.run_fault(self._role, self._source, outcome)

    def _verdict(self, outcome: Outcome) -> Check:
        accepted = self._accepts(outcome)
        message = self._feedback("teammessage.txt") or self._feedback("judgemessage.txt")
        if not accepted:
            return Check(0, message or f"the {self._role} rejects this answer")
        with suppress(ValueError):
            if 0 <= (credit := float(self._feedback("score_multiplier.txt") or 1)) <= 1:
                return Check(credit, message)
        raise ProblemError(f"{self._source.name}: score_multiplier.txt must hold 0 to 1")

    def _feedback(self, name: str) -> str:
        try:
            with (self._desk / "feedback" / name).open("rb") as file:
                return file.read(500).decode(errors="replace").strip()
        except OSError:
            return ""

    def close(self) -> None:
        self._program.close()
        with suppress(OSError):
            remove_tree(str(self._desk))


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


def _streaming(program: Program) -> StreamProgram:
    assert isinstance(program, StreamProgram)
    return program
