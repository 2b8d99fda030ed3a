"""Running a suite's tests, one to a request.

A harness is told a secret before any of the submission runs, and replies `ok` and a `_Reply`. So a
submission that writes a report of its own is caught, unless it searches its process for the secret.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.languages.outcomes import limit_broken, outcome_of, read_report
from judge.languages.program import Outcome
from judge.model.case import Blob
from judge.model.judgement import Frame, Verdict
from judge.model.limits import Limits
from judge.model.source import Source
from judge.model.suite import ListedTest, Suite
from judge.sandbox.process import Measurement, Process

SKIPPED = "skipped"
PATCH = "changing the tests or their framework"
_TRICKS = {
    "equal": "an object that is equal to everything",
    "patch": PATCH,
    "exit": "ending the process early",
    "report": "writing to the judge's report",
}

Start = Callable[[Sequence[ListedTest], str], Process]
"""Gives a harness that is ready for these tests, and has been told the secret."""


class _Reply(Struct):
    secret: str
    status: Literal["passed", "failed", "error", "memory", "skipped", "late"]
    report: msgspec.Raw = msgspec.Raw(b"{}")
    score: float | None = None
    """The points that the test gave by itself."""
    trick: Literal["", "equal", "patch", "exit"] = ""
    is_spoiled: bool = False
    """Whether the process is unfit for another test."""


class Earned(Struct, frozen=True):
    """The answer of a test that ran to its end."""

    credit: float
    message: str = ""


class Shown(Struct, frozen=True):
    """How to tell a student of a failure."""

    code: Source
    """Every file that a frame may lie in, under the name that it runs by."""
    own_names: Mapping[str, str] = {}
    """For those of the submission's that run by another name."""


class SuiteProgram:
    """Tests share a process, in their order, as under their own runner. When one ends or spoils
    it, the rest get another. Hidden and visible tests never share one."""

    used = leaks_state = False

    def __init__(
        self,
        suite: Suite,
        limits: Limits,
        start: Start,
        shown: Shown,
        *,
        loads_files: bool,
        refused: Mapping[str, Outcome] = {},
        notes: tuple[str, ...] = (),
        tricks: tuple[str, ...] = (),
    ) -> None:
        """With `loads_files`, a test file is loaded by a request of its own. `refused` has the
        outcome of each test that cannot be run."""
        self.limits, self.notes = limits, notes
        self._tests, self._start, self._own_names = suite.tests, start, shown.own_names
        self._code = {True: shown.code, False: _without_hidden(shown.code, suite)}
        self._places = {test.name.encode(): place for place, test in enumerate(suite.tests)}
        self._loads_files, self._refused, self._tricks = loads_files, refused, tricks
        self._process: Process | None = None
        self._secret, self._has_run = "", False
        self._waiting: list[ListedTest] = []
        self._loaded: set[str] = set()
        self._unloadable: dict[tuple[str, bool], Outcome] = {}

    def begin(self, place: int = 0) -> None:
        """Start the process for a test. The first may raise CompileError."""
        later = (each for each in self._tests[place:] if each.hidden == self._tests[place].hidden)
        self._waiting = [each for each in later if each.name not in self._refused]
        self._secret = os.urandom(16).hex()
        self._process = self._start(self._waiting, self._secret)

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        assert isinstance(input, bytes)
        place = self._places[input]
        test = self._tests[place]
        if test not in self._waiting and test.name not in self._refused:
            self.restart()
        was_used = self._has_run
        outcome = self._refused.get(test.name) or self._run(place)
        if was_used and outcome.verdict in (Verdict.MLE, Verdict.OLE):
            # What earlier tests left in memory, or on disk, is not this one's doing.
            self.restart()
            outcome = self._run(place)
        if test.failure_text and (outcome.verdict or _earned(outcome).credit < 1):
            outcome = _reworded(outcome, test.failure_text)
        return replace(outcome, tricks=self._tricks + outcome.tricks)

    def _run(self, place: int) -> Outcome:
        test = self._tests[place]
        if fault := self._unloadable.get((test.file, test.hidden)):
            return fault
        if self._process is None:
            self.begin(place)
        printed = b""
        if self._loads_files and test.file not in self._loaded:
            loading = self._ask({"load": test.file}, test)
            if loading.verdict:
                self.restart()
                fault = replace(loading, message=f"{loading.message}, as it was being imported")
                # A narrow miss is tried again.
                if not (fault.verdict is Verdict.TLE and fault.finished):
                    self._unloadable[test.file, test.hidden] = fault
                return fault
            self._loaded.add(test.file)
            printed = loading.printed
        del self._waiting[: self._waiting.index(test) + 1]
        self._has_run = True
        outcome = self._ask({"test": test}, test)
        return replace(outcome, printed=printed + outcome.printed) if printed else outcome

    def _ask(self, request: object, test: ListedTest) -> Outcome:
        assert self._process
        try:
            run = self._process.exchange(msgspec.json.encode(request) + b"\n", self.limits)
        except BaseException:
            self.restart()
            raise
        reply = None if limit_broken(run, self.limits) else self._believed(run.reply)
        outcome = self._told(reply, run, test) if reply else self._untold(run, test)
        if reply is None or reply.is_spoiled or not self._process.alive:
            self.restart()
        return replace(outcome, frames=tuple(map(self._renamed, outcome.frames)))

    def _believed(self, line: bytes) -> _Reply | None:
        try:
            reply = msgspec.json.decode(line.removeprefix(b"ok "), type=_Reply)
        except (ValueError, RecursionError):
            return None
        return reply if reply.secret == self._secret else None

    def _untold(self, run: Measurement, test: ListedTest) -> Outcome:
        if limit_broken(run, self.limits) or run.reply.startswith((b"error ", b"memory ")):
            outcome = outcome_of(run, self.limits, self._code[test.hidden])
            if outcome.verdict:
                return outcome
        outcome = outcome_of(replace(run, reply=b""), self.limits, self._code[test.hidden])
        if run.reply:
            message = "wrote to a descriptor that belongs to the judge"
            return replace(outcome, message=message, tricks=(_TRICKS["report"],))
        if (run.exit_status or 0) >= 0:
            message = f"exited with status {run.exit_status} before the test was over"
            return replace(outcome, message=message, tricks=(_TRICKS["exit"],))
        return outcome

    def _told(self, reply: _Reply, run: Measurement, test: ListedTest) -> Outcome:
        report, frames = read_report(bytes(reply.report), self._code[test.hidden])
        kind = report.kind if reply.status == "error" else ""
        message = ": ".join(filter(None, (kind, report.message)))
        outcome = Outcome(
            None,
            frames=frames,
            printed=run.printed,
            cpu=run.cpu,
            memory=run.peak_memory,
            finished=True,
            shortage=run.shortage,
            tricks=(_TRICKS[reply.trick],) if reply.trick else (),
        )
        if reply.status == "memory":
            return outcome_of(
                replace(run, reply=b"memory " + bytes(reply.report)),
                self.limits,
                self._code[test.hidden],
            )
        if reply.status == "skipped":
            said = f"the test was skipped, which earns nothing: {report.message}".strip(": ")
            return replace(outcome, verdict=Verdict.WA, kind=SKIPPED, message=said)
        if reply.score is not None and test.weight and not reply.trick:
            credit = min(max(reply.score / test.weight, 0.0), 1.0)
            if credit or reply.status == "passed":
                given = f"the test gave {credit * test.weight:g} of its {test.weight:g} points"
                earned = Earned(credit, f"{given}: {message}".removesuffix(": "))
                return replace(outcome, answer=msgspec.json.encode(earned))
        if reply.status == "passed":
            return outcome
        verdict = {"failed": Verdict.WA, "late": Verdict.TLE}.get(reply.status, Verdict.RTE)
        return replace(
            outcome, verdict=verdict, kind=kind, message=message or "an assertion failed"
        )

    def _renamed(self, frame: Frame) -> Frame:
        return replace(frame, file=self._own_names.get(frame.file, frame.file))

    def restart(self) -> None:
        process, self._process, self._waiting = self._process, None, []
        self._has_run = False
        self._loaded.clear()
        if process:
            process.close()

    def close(self) -> None:
        self.restart()


def _without_hidden(code: Source, suite: Suite) -> Source:
    """A submission can make up a frame on any line, and is shown that line's text."""
    cut = {f.name: f.visible_text or "" for f in suite.files if f.visible_text != f.text}
    return replace(code, companions=tuple((dict(code.companions) | cut).items()))


def earned_by(answer: Blob) -> Earned:
    assert isinstance(answer, bytes)
    return msgspec.json.decode(answer, type=Earned) if answer else Earned(1.0)


def _earned(outcome: Outcome) -> Earned:
    return earned_by(outcome.answer)


def _reworded(outcome: Outcome, text: str) -> Outcome:
    answer = outcome.answer and msgspec.json.encode(Earned(_earned(outcome).credit, text))
    return replace(outcome, answer=answer, message=text, frames=(), printed=b"")
