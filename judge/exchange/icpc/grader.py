"""Telling whether a package's own grader does what the default one does with some flags.

It is tried on every extreme, and on random results. Most are only a sum with a cap.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from judge.engine.programs.running import Runner
from judge.exchange.draft import Draft
from judge.languages.running.invocation import Invocation, ScriptTask, Transcript, packed
from judge.model.case import blob_text
from judge.model.errors import InputError, ProblemError
from judge.model.limits import Limits

_MODES: dict[str, Callable[[list[float]], float]] = {"sum": sum, "min": min}
_RANDOM_TRIALS = 60
_MOST_SINGLED_OUT = 50


class GradedItem(NamedTuple):
    """A case or a group, whose result the grader is given."""

    most: float
    is_whole: bool
    """Whether it is either accepted with all its points, or rejected with none."""
    is_strict: bool = False
    """Whether it can be rejected, and yet have points."""


class _Line(NamedTuple):
    verdict: str
    score: float


class Equivalent(NamedTuple):
    flags: list[str]
    caps: bool
    """Whether an item that has more than its most counts only for that."""


class CustomGrader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known: dict[object, Equivalent | None] = {}

    @property
    def is_used(self) -> bool:
        return bool(self._known)

    def equivalent(
        self, folder: Path, items: Callable[[str], list[GradedItem]], flags: list[str], breaks: bool
    ) -> Equivalent | None:
        """`items` gives the folder's, were its scores joined in that way."""
        options = {mode: tuple(items(mode)) for mode in _MODES}
        if (key := (*options.values(), *flags, breaks)) not in self._known:
            package = self._draft.package
            if len(programs := package.children("graders")) != 1:
                raise package.error(folder, "'grading: custom' needs one program in graders/")
            self._draft.progress(f"Trying the grader on {package.shown(folder)}")
            try:
                source = self._draft.read_program(programs[0])
                task = ScriptTask(None, Limits(), has_commands=True)
                with closing(Runner(self._draft.pool.bench.sandbox, "grader", source, task)) as own:
                    tried = (_tried(own, flags, *each, breaks) for each in options.items())
                    self._known[key] = next(filter(None, tried), None)
            except (InputError, ProblemError) as error:
                reason = str(error).replace(f"{package.folder}/", "").partition("\n")[0]
                raise package.error(
                    folder,
                    f"its grader does not run here ({reason}); correct it, or score the folder "
                    "with 'grading: default'",
                ) from None
        return self._known[key]


def _tried(
    runner: Runner, arguments: list[str], mode: str, items: Sequence[GradedItem], breaks: bool
) -> Equivalent | None:
    def agrees(lines: list[_Line], counted: list[float]) -> str:
        """Its verdict, if its score is the expected one."""
        text = "".join(f"{verdict} {score}\n" for verdict, score in lines)
        ran = runner.run(packed(Invocation(text.encode(), tuple(arguments), {}, ())))
        try:
            verdict, score = blob_text(Transcript.of(ran.answer).output or b"", 200).split()
            is_same = math.isclose(float(score), _MODES[mode](counted), abs_tol=1e-4)
        except ValueError:
            raise InputError("it must print a verdict and a score") from None
        return verdict if is_same and verdict != "JE" else ""

    is_strict = is_lenient = accepts_any_score = True
    for lines in _trials(items):
        failed = [index for index, line in enumerate(lines) if line.verdict != "AC"]
        given = lines[: failed[0] + 1] if failed and breaks else lines
        if not (verdict := agrees(given, scores := [line.score for line in given])):
            return None
        is_strict &= (verdict == "AC") == (not failed)
        is_lenient &= verdict == "AC"
        accepts_any_score &= verdict == "AC" or not _MODES[mode](scores)
    if not (is_strict or accepts_any_score):
        return None
    flag = [] if is_strict else ["always_accept" if is_lenient else "accept_if_any_accepted"]
    # With the others at a half, so that a cap on the total is not taken for one on each.
    halves = [item.most / 2 for item in items]
    caps = all(
        agrees(
            [_Line("AC", s) for s in (*halves[:index], item.most * 1.25, *halves[index + 1 :])],
            [*halves[:index], item.most, *halves[index + 1 :]],
        )
        for index, item in enumerate(items[:_MOST_SINGLED_OUT])
    )
    return Equivalent([mode, *flag], caps)


def _trials(items: Sequence[GradedItem]) -> Iterator[list[_Line]]:
    right = [_Line("AC", item.most) for item in items]
    wrong = [_Line("WA", 0)] * len(items)
    for usual, odd in ((right, wrong), (wrong, right)):
        yield usual
        for index in range(min(len(items), _MOST_SINGLED_OUT)):
            yield [*usual[:index], odd[index], *usual[index + 1 :]]
    random = Random(0)

    def drawn(item: GradedItem, chance: float) -> _Line:
        if random.random() < chance:
            kept = round(item.most * random.random(), 6) if item.is_strict else 0
            return _Line(random.choice(("WA", "TLE", "RTE")), kept)
        share = 1 if item.is_whole else random.choice((0, 1, random.random(), random.random()))
        return _Line("AC", round(item.most * share, 6))

    for number in range(_RANDOM_TRIALS):
        yield [drawn(item, number / _RANDOM_TRIALS) for item in items]
