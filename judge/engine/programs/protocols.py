"""How a stand-alone program is called and gives its verdict, as ICPC, testlib or CMS has it.

A run that gives no verdict is a ValueError, which says what was wrong with it.
"""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.languages.program import Outcome
from judge.model.case import blob_text

_MESSAGE_BYTES = 500


class Ruling(NamedTuple):
    credit: float
    message: str = ""
    points: float | None = None
    """If given, `credit` holds only for a case that is worth nothing."""


def status_of(outcome: Outcome) -> int | None:
    """None if it crashed, or broke a limit."""
    if outcome.verdict is None:
        return 0
    return int(found[1]) if (found := re.fullmatch(r"exit (\d+)", outcome.kind)) else None


def _number(text: str, most: float, complaint: str) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(text)) <= most and math.isfinite(number):
            return number
    raise ValueError(f"{complaint}, not {text[:40]!r}")


class Convention:
    checker_files: tuple[str, ...]
    """A checker's arguments. With no `output` among them, that is its standard input."""
    interactor_files: tuple[str, ...] = ()
    accepting: tuple[int, ...] = (0,)
    rejecting: tuple[int, ...] = ()

    def ruling(self, outcome: Outcome, folder: Path, reads_points: bool) -> Ruling:
        raise NotImplementedError

    def is_valid(self, outcome: Outcome) -> bool:
        if (status := status_of(outcome)) is None:
            raise ValueError(outcome.message)
        return status == 0


class Icpc(Convention):
    checker_files = interactor_files = ("input", "answer", "feedback/")
    accepting, rejecting = (42,), (43,)

    def is_valid(self, outcome: Outcome) -> bool:
        if (status := status_of(outcome)) == 0:
            raise ValueError(
                "it must exit with 42 or 43, but exited with 0; if it is written for testlib or "
                "CMS, say so with 'protocol'"
            )
        if status not in (42, 43):
            raise ValueError(outcome.message)
        return status == 42

    def ruling(self, outcome: Outcome, folder: Path, reads_points: bool) -> Ruling:
        def feedback(name: str) -> str:
            with suppress(OSError), (folder / "feedback" / name).open("rb") as file:
                return file.read(_MESSAGE_BYTES).decode(errors="replace").strip()
            return ""

        message = feedback("teammessage.txt") or feedback("judgemessage.txt")
        if not self.is_valid(outcome):
            return Ruling(0, message)
        if share := feedback("score_multiplier.txt"):
            return Ruling(_number(share, 1, "score_multiplier.txt must hold 0 to 1"), message)
        if reads_points and (points := feedback("score.txt")):
            return Ruling(1, message, _number(points, math.inf, "score.txt must hold 0 or more"))
        return Ruling(1, message)


class Testlib(Convention):
    checker_files = interactor_files = ("input", "output", "answer")
    accepting = (0, 7)
    # Wrong; unreadable; more than was asked for; too short.
    rejecting = (1, 2, 4, 8)

    _VERDICT = re.compile(
        r"(?ms)^(ok|wrong answer|wrong output format|unexpected eof|FAIL|points|partially correct)"
        r"\b ?(.*)"
    )

    def ruling(self, outcome: Outcome, folder: Path, reads_points: bool) -> Ruling:
        status, said = status_of(outcome), outcome.printed.decode(errors="replace")
        word, message = found.groups() if (found := self._VERDICT.search(said)) else ("", said)
        message = message.strip()[:_MESSAGE_BYTES]
        if word == "partially correct":
            # Its status is the number itself, so it could pass for any other verdict.
            raise ValueError("every judge reads _pc in its own way; give points with quitp")
        if status == 7:
            number, message = [*message.split(None, 1), "", ""][:2]
            points = _number(number, math.inf, "with status 7 it must print 'points' and a number")
            return Ruling(float(points > 0), message, points if reads_points else None)
        if status == 0 or status in self.rejecting:
            return Ruling(float(status == 0), message)
        raise ValueError(message if status == 3 and message else outcome.message)


class Cms(Convention):
    checker_files = ("input", "answer", "output")

    def ruling(self, outcome: Outcome, folder: Path, reads_points: bool) -> Ruling:
        if outcome.verdict:
            raise ValueError(outcome.message)
        share = blob_text(outcome.answer, _MESSAGE_BYTES).partition("\n")[0].strip()
        message = blob_text(outcome.printed, _MESSAGE_BYTES).partition("\n")[0].strip()
        credit = _number(share, 1, "it must print a number from 0 to 1")
        return Ruling(credit, "" if message.startswith("translate:") else message)


PROTOCOLS: dict[str, Convention] = {"icpc": Icpc(), "testlib": Testlib(), "cms": Cms()}
