"""The setter's report: one page on what `verify` found."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from judge.authoring.verify import Verification
from judge.engine.samples import Sample
from judge.files import atomic
from judge.kinds.drawing import Drawing
from judge.languages import registry
from judge.model.case import Case, blob_size
from judge.model.errors import InputError
from judge.model.judgement import CaseResult, Judgement, Verdict
from judge.model.limits import format_seconds, format_size
from judge.problem.drawing import draw_case
from judge.problem.problem import Problem
from judge.reports.pages import render
from judge.values.brief import brief

_CASES_DRAWN = 400
_COMMONEST = 10
_TEXT_KEPT = 20_000


class Plot(Struct, frozen=True):
    """A bar for each case, on a scale that is logarithmic away from zero."""

    title: str
    bars: list[tuple[float, float, str]]
    """Where each begins and ends, from 0 to 1, and its tooltip."""
    bottom: str
    top: str
    highest: str
    """The case that has the greatest value."""


class SampleRow(Struct, frozen=True):
    sample: Sample
    judgement: Judgement
    results: dict[str, CaseResult]
    seconds: dict[str, float]
    """By case, over the language's time factor, as the time limit's check counts them."""

    @property
    def slowest(self) -> str:
        return max(self.seconds, key=self.seconds.__getitem__)

    @property
    def failed(self) -> int:
        return sum(case.verdict is not Verdict.AC for case in self.results.values())


def write_report(verifications: Sequence[Verification], path: Path) -> None:
    try:
        problems = list(map(_section, verifications))
        atomic.write(path, render("verify.html", problems=problems, seconds=format_seconds))
    except (PermissionError, NotADirectoryError, FileExistsError) as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}); choose another") from None


def _section(done: Verification) -> dict[str, Any]:
    problem, cases = done.problem, done.cases
    rows = [_row(sample, judgement) for sample, judgement in done.judged]
    caught = Counter(c.name for _, r in done.judged for c in r.cases if c.verdict is not Verdict.AC)
    accepted = [row for row in rows if row.judgement.verdict is Verdict.AC in row.sample.expected]
    plots = [_plot("Size of the input", cases, [blob_size(c.input) for c in cases], format_size)]
    answers = [problem.kind.answer_of(case.expected, 200) for case in cases]
    if numbers := _as_numbers(answers):
        plots.append(_plot("Answer", cases, numbers, "{:,.12g}".format))
    else:
        plots.append(
            _plot("Size of the answer", cases, [blob_size(c.expected) for c in cases], format_size)
        )
    if accepted:
        times = [max(row.seconds.get(case.name, 0) for row in accepted) for case in cases]
        plots.append(_plot("Time of the slowest accepted", cases, times, format_seconds))
    languages = map(registry.named, dict.fromkeys(row.judgement.language for row in rows))
    tally = Counter(case.expected for case in cases).most_common(_COMMONEST)
    return {
        "problem": problem,
        "findings": done.findings,
        "cases": cases,
        "groups": Counter(case.group for case in cases),
        "rows": rows,
        "factors": {each.title: each.time_factor for each in languages if each.time_factor != 1},
        "plots": plots,
        "commonest": [(brief(problem.kind.answer_of(a, 200), 40), n) for a, n in tally if n > 1],
        "drawn": [
            (case, _drawing(problem, case), caught[case.name]) for case in cases[:_CASES_DRAWN]
        ],
    }


def _row(sample: Sample, judgement: Judgement) -> SampleRow:
    factor = registry.named(judgement.language).time_factor
    seconds = {case.name: case.time_ms / 1000 / factor for case in judgement.cases}
    return SampleRow(sample, judgement, {case.name: case for case in judgement.cases}, seconds)


def _as_numbers(answers: list[Any]) -> list[float] | None:
    try:
        numbers = [float(answer) for answer in answers]
    except (TypeError, ValueError):
        return None
    return numbers if all(map(math.isfinite, numbers)) else None


def _plot(title: str, cases: Sequence[Case], values: Sequence[Any], label: Any) -> Plot:
    least, most = min(0, *values), max(0, *values)
    low, high = math.asinh(least), math.asinh(most)

    def height(value: float) -> float:
        return (math.asinh(value) - low) / (high - low or 1)

    bars = [
        (height(min(0, value)), height(max(0, value)), f"{case.name}: {label(value)}")
        for case, value in zip(cases, values, strict=True)
    ]
    return Plot(title, bars, label(least), label(most), cases[values.index(max(values))].name)


def _drawing(problem: Problem, case: Case) -> Drawing:
    return draw_case(problem, case.input, case.expected, text_limit=_TEXT_KEPT)
