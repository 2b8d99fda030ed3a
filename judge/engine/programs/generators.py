"""Generators that are whole programs, such as testlib's: arguments in, and one input out."""

from collections.abc import Callable

from msgspec.structs import replace

from judge.engine.programs.standalone import Standalone, Terms
from judge.kinds.kind import Kind
from judge.model.case import blob_text
from judge.problem.problem import GeneratorCall, JuryProgram
from judge.values.signature import Args

_SEEDS = 2**31


class ProgramGenerator:
    def __init__(self, runner_of: Callable[[JuryProgram], Standalone], kind: Kind) -> None:
        self._runner_of, self._kind = runner_of, kind

    def generate(
        self, call: GeneratorCall, seed: int, reach: int = 0, steered: int = 0
    ) -> list[Args]:
        """It is seeded by its arguments, so a call for several cases adds one."""
        assert call.program
        arguments = call.program.arguments + (str(seed % _SEEDS),) * bool(call.count)
        runner = self._runner_of(replace(call.program, arguments=()))
        with runner.called((), Terms(arguments)):
            outcome = runner.run(b"", f" with the arguments '{' '.join(arguments)}'")
        text = blob_text(outcome.answer).replace("\r\n", "\n")
        return [self._kind.read_generated(text)]
