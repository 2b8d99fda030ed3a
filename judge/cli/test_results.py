"""A test file's results on a terminal: every test, and the cause of each that failed."""

from collections.abc import Callable, Sequence
from itertools import groupby

from judge.cli.terminal import clean, clean_line, style, table
from judge.model.judgement import CaseResult, Frame, Judgement, Verdict
from judge.problem.problem import Problem
from judge.suites.cautions import left_out

_FEW = 12
_NAMES_SHOWN = 3
_MESSAGE_LINES = 20


def test_sections(
    problem: Problem,
    judgement: Judgement,
    detail: int,
    badge: Callable[[Verdict], str],
    trace: Callable[[Sequence[Frame]], list[str]],
    printed: Callable[[str], list[str]],
) -> list[list[str]]:
    """With a `detail` of 0, the first cause alone; with 1, each; with 2, each test too."""
    failed = [case for case in judgement.cases if case.verdict is not Verdict.AC]
    sections = []
    if detail == 2 or (detail and failed):
        points = {
            group.name: f"{round(group.score, 2):g}/{round(group.max_score, 2):g}"
            for group in judgement.groups
        }
        is_whole = detail == 2 or len(judgement.cases) - len(failed) <= _FEW
        rows = [
            [
                badge(case.verdict),
                clean_line(case.name),
                points[case.group],
                style("hidden", dim=True) * problem.group(case.group).hidden,
            ]
            for case in (judgement.cases if is_whole else failed)
        ]
        passed = [] if is_whole else [f"{len(judgement.cases) - len(failed)} more passed"]
        sections.append([*table(rows, right=(2,)), *passed])
    causes = [list(alike) for _, alike in groupby(failed, key=_cause)]
    for alike in causes if detail else causes[:1]:
        case = alike[0]
        names = ", ".join(each.name for each in alike[:_NAMES_SHOWN])
        names += f" and {len(alike) - _NAMES_SHOWN} more" * (len(alike) > _NAMES_SHOWN)
        title = style(clean_line(f"{case.verdict.meaning.capitalize()} on {names}"), bold=True)
        about = problem.group(case.group).description if len(alike) == 1 else ""
        message = clean(case.message).split("\n")
        message[_MESSAGE_LINES:] = ["…"] * (len(message) > _MESSAGE_LINES)
        lines = [title, *[style(clean_line(about), dim=True)] * bool(about), *message]
        sections.append(
            [*lines, *trace(case.frames), *(printed(case.printed) if case.printed else ())]
        )
    if not detail and causes[1:]:
        sections.append([style(f"{len(failed)} of {len(judgement.cases)} tests fail.", dim=True)])
    if detail and problem.suite and (said := left_out(problem.suite)):
        sections.append([style(clean_line(f"Note: {said}"), dim=True)])
    return sections


def _cause(case: CaseResult) -> object:
    return case.verdict, case.message, case.frames[-1:]
