"""Running a program that a compiler left in a folder, and finding the line on which it crashed."""

import re
import shutil
from contextlib import closing
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from judge.languages.compiling.builds import COMPILE_LIMITS, ProgramFolder
from judge.languages.compiling.diagnostics import frames_at, renamed
from judge.languages.compiling.toolchains import running_policy
from judge.languages.outcomes import out_of_memory, outcome_of
from judge.languages.program import Language, Outcome
from judge.languages.running import sanitizers
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob
from judge.model.judgement import Frame, Verdict
from judge.model.limits import Limits, format_size
from judge.model.source import Source
from judge.sandbox.launcher import Output, Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Measurement, Process

PROGRAM = "program"
_FRAMES_SHOWN = 12
_CRASH = re.compile(rb"^crash (\w+)((?: [0-9a-f]{16}){0,64})\n", re.MULTILINE)
_BUILD_FOLDER = re.compile(r"^/.*/[0-9a-f]{16}/(\./)?")
_ASSERTION = re.compile(r"Assertion [`'](.{1,500})' failed")


@cache
def crash_reporter() -> str:
    return Path(__file__).with_name("crash.c").read_text()


class NativeProgram(StreamProgram):
    has_own_lines = True
    """Whether its lines are its author's, so that a crash is worth locating."""

    def __init__(
        self,
        sandbox: Sandbox,
        launch: Launch,
        source: Source,
        limits: Limits,
        folder: ProgramFolder,
        reports_crashes: bool = True,
    ) -> None:
        super().__init__(sandbox, launch, source, limits)
        self._folder, self._reports_crashes = folder, reports_crashes
        self._is_sanitized = False
        self._places: dict[bytes, tuple[Frame, ...]] = {}

    def sanitized(self, language: Language) -> None:
        """Say that it was built with the sanitizers."""
        sanitizers.require_working(self._sandbox, language)
        self.launch, self.limits = sanitizers.with_room(self.launch, self.limits)
        self._is_sanitized = True

    def start(self, stdin: int | None, stdout: int | Output) -> Process:
        process = super().start(stdin, stdout)
        process.reports_position = self._reports_crashes
        return process

    def outcome(self, run: Measurement, output: Blob | None) -> Outcome:
        said = run.printed
        if self._is_sanitized:
            run = replace(run, printed=sanitizers.without_chatter(said))
        crash = _CRASH.search(run.reply) if run.exit_status else None
        if crash is None:
            return outcome_of(run, self.limits, self._source, output)
        run = replace(run, reply=run.reply[: crash.start()])
        outcome = outcome_of(run, self.limits, self._source, output)
        if crash[1] == b"stack" and outcome.verdict in (Verdict.RTE, Verdict.MLE):
            message = f"filled {format_size(self.limits.memory)} of stack; does the recursion end?"
            outcome = replace(outcome, verdict=Verdict.MLE, kind="", message=message)
        elif crash[1] == b"allocation" and outcome.verdict is Verdict.RTE:
            outcome = out_of_memory(outcome, self.limits)
        elif (
            outcome.kind == "SIGABRT"
            and self._is_sanitized
            and (found := sanitizers.finding(run.reply, said))
        ):
            outcome = replace(outcome, kind=found[0], message=": ".join(found))
        elif outcome.kind == "SIGABRT":
            failed = _ASSERTION.findall(run.printed.decode(errors="replace"))
            if failed:
                outcome = replace(outcome, message=f"SIGABRT: failed assert({failed[-1][:200]})")
        if crash[2] not in self._places:
            self._places[crash[2]] = self._locate(crash[2].decode().split())
        return replace(outcome, frames=self._places[crash[2]])

    def _locate(self, addresses: list[str]) -> tuple[Frame, ...]:
        if not addresses or not self.has_own_lines or not (tool := shutil.which("addr2line")):
            return ()
        # The program's author chose its bytes, so what reads them is guarded too.
        program = f"{self._folder.path}/{PROGRAM}"
        command = (tool, "--functions", "--inlines", "--demangle", "-e", program, *addresses)
        launch = Launch(running_policy(tool, [program]), command)
        with closing(self._sandbox.spawn(launch, COMPILE_LIMITS)) as process:
            listing = process.wait(COMPILE_LIMITS).printed.decode(errors="replace")
        places = [
            (renamed(_BUILD_FOLDER.sub("", path), self._source), int(line), _plain_name(function))
            for function, path, line in re.findall(r"^(.*)\n(.*):(\d{1,9})\b", listing, re.M)
        ]
        runs = groupby(place for place in reversed(places) if place[0] in self._source.files)
        counted = [(*place, len(list(repeats))) for place, repeats in runs]
        return frames_at(counted[-_FRAMES_SHOWN:], self._source)


def _plain_name(function: str) -> str:
    return "" if function == "??" else function.partition("(")[0].rpartition("::")[2]
