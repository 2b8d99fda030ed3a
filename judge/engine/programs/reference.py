"""The solution whose answers are the expected ones."""

from msgspec.structs import replace

from judge.engine.programs.running import Runner
from judge.kinds.kind import Kind
from judge.model.case import Blob


class ProgramReference:
    def __init__(self, runner: Runner, kind: Kind) -> None:
        self._runner, self._kind = runner, kind

    def answer(self, input: Blob, case_name: str) -> Blob:
        doing = f" on {case_name}"
        if self._runner.program.leaks_state:
            self._runner.program.restart()
        outcome = self._runner.run(input, doing)
        try:
            return self._kind.standard_answer(input, outcome.answer)
        except ValueError as error:
            raise self._runner.fault(replace(outcome, message=str(error)), doing) from None


class EmptyAnswers:
    """For a kind whose cases have none."""

    def answer(self, input: Blob, case_name: str) -> Blob:
        return b""
