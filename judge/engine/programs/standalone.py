"""Validators, checkers and interactors that are whole programs, as in ICPC problem packages.

A checker or interactor is given the paths of the input, the expected answer and a feedback folder.
All three exit with 42 to accept and 43 to reject.
"""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.engine.programs.running import Runner
from judge.languages.program import Outcome, Program, Task
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob, blob_text, open_blob
from judge.model.errors import JudgeError, ProblemError
from judge.problem.problem import JuryProgram
from judge.sandbox.launcher import Sandbox
from judge.sandbox.removal import remove_tree
from judge.values.comparison import Check

ACCEPT, REJECT = "exit 42", "exit 43"


class Standalone(Runner):
    """It has a folder of its own, for the files that it is given and those that it writes."""

    def __init__(self, sandbox: Sandbox, role: str, program: JuryProgram, task: Task) -> None:
        super().__init__(sandbox, role, program.source, task)
        self._arguments = program.arguments
        self._folder: Path | None = None

    def _prepare(self) -> Program:
        program = streaming(super()._prepare())
        paths = [f"{self.folder}/{name}" for name in ("input", "answer", "feedback/")]
        files = () if self.role == "validator" else paths
        program.give((*files, *self._arguments), str(self.folder))
        return program

    @property
    def folder(self) -> Path:
        if self._folder is None:
            self._folder = self._sandbox.private_path()
            self._folder.mkdir()
        return self._folder

    def lay_out(self, input: Blob, expected: Blob) -> None:
        try:
            with suppress(FileNotFoundError):
                remove_tree(str(self.folder / "feedback"))
            (self.folder / "feedback").mkdir()
            for name, blob in (("input", input), ("answer", expected)):
                with open_blob(blob) as source, (self.folder / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
        except OSError as error:
            raise JudgeError(f"the {self.role}'s files could not be written: {error}") from None

    def accepts(self, outcome: Outcome) -> bool:
        if outcome.kind in (ACCEPT, REJECT):
            return outcome.kind == ACCEPT
        if outcome.verdict is None:
            outcome = replace(outcome, message="it must exit with 42 or 43, but exited with 0")
        raise self.fault(outcome)

    def verdict(self, outcome: Outcome) -> Check:
        accepted = self.accepts(outcome)
        message = self._feedback("teammessage.txt") or self._feedback("judgemessage.txt")
        if not accepted:
            return Check(0, message or f"the {self.role} rejects this answer")
        with suppress(ValueError):
            if 0 <= (credit := float(self._feedback("score_multiplier.txt") or 1)) <= 1:
                return Check(credit, message)
        raise ProblemError(f"{self.source.name}: score_multiplier.txt must hold 0 to 1")

    def _feedback(self, name: str) -> str:
        try:
            with (self.folder / "feedback" / name).open("rb") as file:
                return file.read(500).decode(errors="replace").strip()
        except OSError:
            return ""

    def close(self) -> None:
        super().close()
        folder, self._folder = self._folder, None
        if folder:
            with suppress(OSError):
                remove_tree(str(folder))


class StandaloneValidator:
    def __init__(self, runner: Standalone) -> None:
        self._runner = runner

    def refusal(self, input: Blob, group: str) -> str | None:
        outcome = self._runner.program.run(input)
        if self._runner.accepts(outcome):
            return None
        reason = blob_text(outcome.printed, 300).strip() or "it exited with 43"
        return f"{self._runner.source.file_name} refuses it: {reason}"

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        return [input for input in inputs if self._runner.program.run(input).kind == ACCEPT]


class StandaloneChecker:
    def __init__(self, runner: Standalone) -> None:
        self._runner = runner

    def check(self, input: Blob, expected: Blob, got: Blob) -> Check:
        self._runner.lay_out(input, expected)
        return self._runner.verdict(self._runner.program.run(got))


def streaming(program: Program) -> StreamProgram:
    assert isinstance(program, StreamProgram)
    return program
