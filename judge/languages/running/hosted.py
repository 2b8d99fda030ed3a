"""What Java and JavaScript share: a runtime that starts a harness, which is sent the program."""

from msgspec import json

from judge.languages.running.calls import greet
from judge.languages.running.streams import StreamProgram
from judge.model.limits import MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Output, Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Process


def stack_size(limits: Limits) -> int:
    """Enough for deep recursion, and little enough that endless recursion is named as such."""
    return min(max(limits.memory // 2, 64 * MIB), 512 * MIB)


def setup_line(**fields: object) -> bytes:
    return json.encode(fields) + b"\n"


class HostedScript(StreamProgram):
    """The clock starts once the runtime is up and has been told to go."""

    def __init__(
        self,
        sandbox: Sandbox,
        launch: Launch,
        source: Source,
        limits: Limits,
        program: bytes,
        reports_position: bool,
    ) -> None:
        super().__init__(sandbox, launch, source, limits, b"go\n")
        self._program, self._reports_position = program, reports_position

    def start(self, stdin: int | None, stdout: int | Output) -> Process:
        process = greet(super().start(stdin, stdout), self._program)
        process.reports_position = self._reports_position
        return process
