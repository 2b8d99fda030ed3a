"""What Java and JavaScript share: a runtime that starts a harness, which is sent the program."""

import base64

from msgspec import json
from msgspec.structs import replace

from judge.files.blobs import content_of
from judge.languages.program import Outcome
from judge.languages.running.calls import greet
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob, blob_size
from judge.model.limits import KIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Output, Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Process

_LARGEST_SHARED = 16 * KIB
_SHARE_OF_TIME, _SHARE_OF_MEMORY = 0.2, 0.5
"""A warm runtime is quicker, so it speaks only for a case that is nowhere near its limits."""
_WARMING_SECONDS = 0.3
_CASES_TO_PAY = 4
"""A runtime that is given up before it has run so many has saved no time."""


def stack_size(limits: Limits) -> int:
    """Enough for deep recursion, and little enough that endless recursion is named as such."""
    return min(max(limits.memory // 2, 64 * MIB), 512 * MIB)


def setup_line(**fields: object) -> bytes:
    return json.encode(fields) + b"\n"


class HostedScript(StreamProgram):
    """The clock starts once the runtime is up and has been told to go.

    If it `may_share`, small cases after the first go to one runtime, as `case BASE64`. That replies
    `ok` if the program came to an ordinary end. After any other reply the case is run alone.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        launch: Launch,
        source: Source,
        limits: Limits,
        program: bytes,
        reports_position: bool,
        can_share: bool = False,
    ) -> None:
        super().__init__(sandbox, launch, source, limits, b"go\n")
        self._program, self._reports_position = program, reports_position
        self._can_share = can_share
        self._shared: Process | None = None
        self._cases_shared = 0
        self._next_alone = self._pause = 1
        """How many runs are to be alone: from now, and when a runtime was last given up."""

    def start(self, stdin: int | None, stdout: int | Output) -> Process:
        process = greet(super().start(stdin, stdout), self._program)
        process.reports_position = self._reports_position
        return process

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        is_alone, self._next_alone = self._next_alone > 0, max(0, self._next_alone - 1)
        may_try = self._shares and not is_alone and blob_size(input) <= _LARGEST_SHARED
        if may_try and (outcome := self._run_shared(content_of(input))):
            return outcome
        return super().run(input, answer_size)

    @property
    def _shares(self) -> bool:
        is_plain = not (
            self.has_commands or self.input_file or self.output_file or self.marks_prompts
        )
        is_roomy = self.limits.time * (1 - _SHARE_OF_TIME) >= _WARMING_SECONDS
        return self.may_share and is_plain and is_roomy and self._can_share

    def _run_shared(self, input: bytes) -> Outcome | None:
        is_new = self._shared is None
        self._cases_shared = 1 if is_new else self._cases_shared + 1
        process = self._shared = self._shared or self.start(None, Output.SINK)
        output, limits = bytearray(), self.limits
        process.sink, process.reports_position = output.extend, False
        room = replace(limits, time=limits.time * _SHARE_OF_TIME, overtime=0)
        try:
            run = process.exchange(b"case " + base64.b64encode(input) + b"\n", room)
        except BaseException:
            self._discard_shared()
            raise
        ended = run.reply == b"ok null\n" and process.alive and not run.breach
        is_quick = ended and process.precise and run.cpu <= room.time
        is_lean = run.peak_memory <= limits.memory * _SHARE_OF_MEMORY
        # The garbage of earlier cases calls for a new runtime. Anything else would happen again.
        self._can_share = is_quick and (is_lean or not is_new)
        if not (is_quick and is_lean and process.is_reusable):
            self._discard_shared()
        if not (is_quick and is_lean):
            return None
        outcome = self.outcome(replace(run, exit_status=0, reply=b""), bytes(output))
        return replace(outcome, is_provisional=True)

    def restart(self) -> None:
        self._discard_shared()
        self._next_alone = max(1, self._next_alone)

    def close(self) -> None:
        self._discard_shared()
        super().close()

    def _discard_shared(self) -> None:
        process, self._shared = self._shared, None
        if process:
            # Or a program that is often wrong, or makes much garbage, would pay for two runtimes.
            self._pause = 1 if self._cases_shared >= _CASES_TO_PAY else 2 * self._pause
            self._next_alone = self._pause
            process.close()
