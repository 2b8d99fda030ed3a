"""What judging a source produces."""

from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"
    JE = "JE"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.RTE: "run-time error",
    Verdict.CE: "compile error",
    Verdict.JE: "judge error",
}


class Frame(Struct, frozen=True):
    """A place in the submission's own code."""

    file: str
    line: int
    function: str = ""
    text: str = ""
    repeats: int = 1


class CaseResult(Struct, frozen=True):
    name: str
    group: str
    verdict: Verdict
    time_ms: float
    memory_kb: int
    message: str = ""
    """Why it failed."""
    frames: tuple[Frame, ...] = ()
    printed: str = ""
    """These two are kept for a test that failed, as it has no input to show."""

    def to_json(self) -> dict[str, Any]:
        names = "name", "group", "verdict", "time_ms", "memory_kb", "message"
        return {name: getattr(self, name) for name in names}


class GroupResult(Struct, frozen=True):
    name: str
    verdict: Verdict
    score: int | float
    max_score: int | float
    passed: int
    total: int
    blocked_by: str = ""
    """A group that it requires, and that failed. It then has that one's verdict, and no score."""


class Failure(Struct, frozen=True):
    """An input and how a submission failed on it. A standard input is the argument `input`."""

    args: dict[str, Any]
    expected: Any
    got: Any
    verdict: Verdict
    message: str
    answered: bool = False
    """Whether `got` is what the submission gave, and not just null for the lack of it."""
    case: str | None = None
    """The test case's name; none for an input from outside the test set."""
    hidden: bool = False
    frames: tuple[Frame, ...] = ()
    printed: str = ""
    outline: tuple[str, ...] = ()
    """An input that is too large to read, in words."""

    def to_json(self) -> dict[str, Any]:
        return {"args": self.args, "expected": self.expected, "got": self.got}


class Growth(Struct, frozen=True):
    """A solution's time is about its input's size to the power of `exponent`."""

    exponent: float
    reference_exponent: float
    points: tuple[tuple[int, float], ...]
    """Sizes, and the milliseconds beyond those of the smallest input."""
    reference_points: tuple[tuple[int, float], ...] = ()


class Judgement(Struct, frozen=True):
    problem: str
    source: str
    language: str
    verdict: Verdict
    score: int | float | None
    """None for JE: a judge's fault is never scored."""
    max_score: int | float
    message: str = ""
    """May quote a hidden case's values, as `failure` and `counterexample` do."""
    cases: tuple[CaseResult, ...] = ()
    groups: tuple[GroupResult, ...] = ()
    failure: Failure | None = None
    """The first failing case."""
    counterexample: Failure | None = None
    """For WA, RTE and a TLE that never ends, the smallest input found that fails in that way."""
    frames: tuple[Frame, ...] = ()
    """For CE, the place of the error."""
    printed: str = ""
    """What the submission printed on the first visible case on which it printed anything."""
    unsafe: bool = False
    machine: str = ""
    """The name of the machine, or the worker, that judged it."""
    notes: tuple[str, ...] = ()
    """What was made of the source so that it could be judged. They owe nothing to any case."""
    printed_on: str = ""
    """The name of the case that `printed` is from."""
    tricks: tuple[str, ...] = ()
    """For the teacher: what it did that is known as a way to pass tests without solving them."""
    further: tuple[Failure, ...] = ()
    """Where a solution is several functions, a counterexample for each other one that fails."""
    growth: Growth | None = None
    """For a TLE that is only slow."""
    is_cut_short: bool = False
    """Whether it stopped at the first failure, so that its groups and its score are not whole."""

    def to_json(self) -> dict[str, Any]:
        """The line that `judge run --json` prints."""
        shown = self.counterexample or self.failure
        line: dict[str, Any] = msgspec.to_builtins(
            {
                "problem": self.problem,
                "source": self.source,
                "language": self.language,
                "verdict": self.verdict,
                "score": self.score,
                "max_score": self.max_score,
                "message": self.message,
                "cases": [case.to_json() for case in self.cases],
                "groups": list(self.groups),
                "counterexample": self.counterexample and self.counterexample.to_json(),
                "further": [failure.to_json() for failure in self.further],
                "growth": self.growth,
                "frames": list(shown.frames if shown else self.frames),
                "printed": shown.printed if shown else self.printed,
                "unsafe": self.unsafe,
                "machine": self.machine,
                "notes": list(self.notes),
                "tricks": list(self.tricks),
            }
        )
        return line
