"""Running one of a problem's own programs, under generous limits."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from judge.engine.compiling import as_compiled, prepare
from judge.engine.programs.faults import compile_fault, run_fault
from judge.languages.program import CompileError, Outcome, Program, Task
from judge.languages.python.language import prepare_driven
from judge.model.case import Blob
from judge.model.errors import ProblemError
from judge.model.limits import GIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox


def generous(limits: Limits) -> Limits:
    return Limits(max(5.0, 5 * limits.time), max(GIB, limits.memory), max(256 * MIB, limits.output))


class Runner:
    """It starts the program when it is first needed, and again after `close`."""

    def __init__(self, sandbox: Sandbox, role: str, source: Source, task: Task) -> None:
        self.role, self.source, self._sandbox = role, source, sandbox
        self._task = replace(task, limits=generous(task.limits))
        self._program: Program | None = None

    @property
    def program(self) -> Program:
        if self._program is None:
            try:
                program = self._prepare()
            except CompileError as error:
                raise compile_fault(self.role, self.source, error) from None
            if program.notes:
                # A student's work is judged on its merit, but answers must not rest on half a one.
                program.close()
                raise ProblemError(
                    f"{self.source.name}: the {self.role} must run whole: {program.notes[0]}"
                )
            self._program = program
        return self._program

    def _prepare(self) -> Program:
        return prepare(self._sandbox, self.source, self._task)

    def run(self, input: Blob, doing: str = "") -> Outcome:
        """Any verdict is the problem's fault. `doing` goes into the message."""
        program = self.program
        used, outcome = program.used, program.run(input)
        if outcome.verdict and used and outcome.cpu < program.limits.time:
            program.restart()
            outcome = program.run(input)
        if outcome.verdict:
            raise self.fault(outcome, doing)
        return outcome

    def fault(self, outcome: Outcome, doing: str = "") -> ProblemError:
        return run_fault(self.role, self.source, outcome, doing)

    def close(self) -> None:
        program, self._program = self._program, None
        if program:
            program.close()


class Module(Runner):
    """A Python module, whose functions are called through those of driver.py."""

    def _prepare(self) -> Program:
        return prepare_driven(self._sandbox, as_compiled(self.source)[0], self._task, _driver())

    def ask(self, function: str, *arguments: object, doing: str = "") -> Any:
        answer = self.run(msgspec.json.encode([function, *arguments]), doing).answer
        try:
            return msgspec.json.decode(answer if isinstance(answer, bytes) else b"")
        except (ValueError, RecursionError) as error:
            raise ProblemError(
                f"{self.source.name}: the {self.role} gave an unusable value: {error}"
            ) from None


@cache
def _driver() -> dict[str, str]:
    here = Path(__file__).parent
    files = {"judge_rng": here.parents[1] / "values" / "rng.py", "judge_driver": here / "driver.py"}
    return {name: file.read_text(encoding="utf-8") for name, file in files.items()}
