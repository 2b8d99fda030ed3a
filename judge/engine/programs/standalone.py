"""Validators and checkers that are whole programs. protocols.py says how each is spoken to."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.engine.programs.protocols import PROTOCOLS, Ruling
from judge.engine.programs.running import Runner
from judge.languages.program import Outcome, Program, Task
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob, blob_text, open_blob
from judge.model.errors import JudgeError, ProblemError
from judge.problem.problem import JuryProgram
from judge.sandbox.launcher import Sandbox
from judge.sandbox.removal import remove_tree
from judge.values.comparison import Check

_ROUNDING = 1e-4
"""Of a case's points: programs print them to a few decimals."""
_LEAST_SCRIPT_SECONDS = 60.0


class Terms(NamedTuple):
    """What a checker's word on a case depends on, beyond the case's own files."""

    arguments: tuple[str, ...] | None = None
    """In place of the program's own."""
    worth: float = 0.0
    """The most points that the case can earn."""


class Standalone(Runner):
    """It has a folder of its own, for the files that it is given and those that it writes."""

    def __init__(self, sandbox: Sandbox, role: str, program: JuryProgram, task: Task) -> None:
        super().__init__(sandbox, role, program.source, task.for_jury())
        self.spec, self.protocol = program, PROTOCOLS[program.protocol]
        self.gives_points = False
        """Whether it has been seen to."""
        self._folder: Path | None = None

    def _prepare(self) -> Program:
        program = streaming(super()._prepare())
        program.give(str(self.folder))
        if self.spec.script:
            # Its interpreter takes some microseconds a token.
            time = max(program.limits.time, _LEAST_SCRIPT_SECONDS)
            program.limits = replace(program.limits, time=time)
        return program

    @property
    def folder(self) -> Path:
        if self._folder is None:
            self._folder = self._sandbox.private_path()
            self._folder.mkdir()
        return self._folder

    @contextmanager
    def called(self, names: Sequence[str], terms: Terms) -> Iterator[StreamProgram]:
        """The program, whose arguments begin with the paths of those of its files."""
        more = self.spec.arguments if terms.arguments is None else terms.arguments
        program = streaming(self.program)
        with program.arguments((*(f"{self.folder}/{name}" for name in names), *more)):
            yield program

    def lay_out(self, **files: Blob) -> None:
        try:
            with suppress(FileNotFoundError):
                remove_tree(str(self.folder / "feedback"))
            (self.folder / "feedback").mkdir()
            for name, blob in files.items():
                with open_blob(blob) as source, (self.folder / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
        except OSError as error:
            raise JudgeError(f"the {self.role}'s files could not be written: {error}") from None

    def verdict(self, outcome: Outcome, terms: Terms) -> Check:
        try:
            ruling = self.protocol.ruling(outcome, self.folder, self.spec.points != "ignored")
        except ValueError as error:
            raise self.fault(replace(outcome, message=str(error))) from None
        if ruling.points is not None:
            self.gives_points = True
            ruling = self._as_credit(ruling, ruling.points, terms.worth)
        if ruling.credit >= 1:
            return Check(1.0, ruling.message)
        unsaid = (
            "gives this answer only part of the credit" if ruling.credit else "rejects this answer"
        )
        return Check(ruling.credit, ruling.message or f"the {self.role} {unsaid}")

    def _as_credit(self, ruling: Ruling, points: float, worth: float) -> Ruling:
        if not (most := self.spec.out_of or worth):
            return ruling
        if points > most * (1 + _ROUNDING) and self.spec.points != "capped":
            raise ProblemError(
                f"{self.source.name}: the {self.role} gave {points:g} points to a case that is "
                f"worth {most:g}; correct the group's 'points', say with 'out_of' what the "
                f"{self.role}'s points are out of, or give it 'points: capped'"
            )
        credit = 1.0 if points >= most * (1 - _ROUNDING) else points / most
        told = f"{points:g} of {most:g} points: {ruling.message}".removesuffix(": ")
        return Ruling(credit, told)

    def close(self) -> None:
        super().close()
        folder, self._folder = self._folder, None
        if folder:
            with suppress(OSError):
                remove_tree(str(folder))


class StandaloneValidator:
    def __init__(self, runner: Standalone, arguments: Mapping[str, tuple[str, ...]]) -> None:
        """`arguments` has those of the groups that have their own."""
        self._runner, self._arguments = runner, arguments

    def _run(self, input: Blob, group: str) -> Outcome:
        with self._runner.called((), Terms(self._arguments.get(group))) as program:
            return program.run(input)

    def refusal(self, input: Blob, group: str) -> str | None:
        outcome = self._run(input, group)
        try:
            if self._runner.protocol.is_valid(outcome):
                return None
        except ValueError as error:
            raise self._runner.fault(replace(outcome, message=str(error))) from None
        reason = blob_text(outcome.printed, 300).strip().removeprefix("FAIL ")
        return f"{self._runner.source.file_name} refuses it: {reason or f'it {outcome.message}'}"

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        return [input for input in inputs if self._accepts(input, group)]

    def _accepts(self, input: bytes, group: str) -> bool:
        with suppress(ValueError):
            return self._runner.protocol.is_valid(self._run(input, group))
        return False


class StandaloneChecker(NamedTuple):
    runner: Standalone
    terms: Terms = Terms()

    def check(self, input: Blob, expected: Blob, got: Blob) -> Check:
        names = self.runner.protocol.checker_files
        is_named = "output" in names
        self.runner.lay_out(input=input, answer=expected, output=got if is_named else b"")
        with self.runner.called(names, self.terms) as program:
            outcome = program.run(b"" if is_named else got)
        return self.runner.verdict(outcome, self.terms)


def streaming(program: Program) -> StreamProgram:
    assert isinstance(program, StreamProgram)
    return program
