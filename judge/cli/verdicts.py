"""A judgement on a terminal, written for the student who will read it."""

import shutil
import textwrap
from collections.abc import Sequence

from judge.cli.failures import failure_lines
from judge.cli.pictures import whole_lines
from judge.cli.terminal import clean, clean_line, plural, style, table
from judge.model.judgement import CaseResult, Failure, Frame, Judgement, Verdict
from judge.model.limits import format_seconds, format_size
from judge.problem.drawing import draw_failure
from judge.problem.problem import Group, Problem
from judge.reports.frames import CODE_INDENT, frame_lines
from judge.reports.growth import growth_sentence
from judge.values.brief import brief

_PRINTED_LINES = 12
_COLOURS = {Verdict.AC: "green", Verdict.WA: "red", Verdict.RTE: "red", Verdict.JE: "magenta"}


def badge(verdict: Verdict) -> str:
    return style(verdict.value, _COLOURS.get(verdict, "yellow"), bold=True)


def headline(judgement: Judgement) -> str:
    parts = [badge(judgement.verdict), clean_line(judgement.problem), clean_line(judgement.source)]
    if judgement.score is not None and judgement.max_score:
        parts.append(style(_out_of(judgement.score, judgement.max_score), bold=True))
    if judgement.verdict is Verdict.AC and judgement.cases:
        time, memory = _usage(judgement.cases)
        parts.append(
            style(f"{plural(len(judgement.cases), 'case')}, at most {time} and {memory}", dim=True)
        )
    if judgement.unsafe:
        parts.append(style("(unsafe: no sandbox)", "yellow"))
    return "  ".join(parts)


def judgement_lines(
    problem: Problem, judgement: Judgement, groups: bool, cases: bool, for_more: str = "--verbose"
) -> list[str]:
    """With `cases`, each case is listed, and a failing input is given whole. Without, the flag
    `for_more` is named where an input is cropped."""
    sections = [_labelled("Note:", note, "yellow") for note in judgement.notes]
    if problem.suite and judgement.cases:
        from judge.cli.test_results import test_sections

        helpers = badge, trace_lines, _printed_lines
        sections += test_sections(problem, judgement, groups + cases, *helpers)
        return [headline(judgement), *(f"  {line}" for each in sections for line in ("", *each))]
    if groups and len(judgement.groups) > 1:
        sections.append(_group_table(judgement))
    if cases and judgement.cases:
        rows = [[badge(case.verdict), case.name, *_usage([case])] for case in judgement.cases]
        sections.append(table(rows, right=(2, 3)))
    if failure := judgement.counterexample or judgement.failure:
        sections += _failure_sections(
            problem, failure, judgement.failure, "" if cases else for_more
        )
        if growth := judgement.growth:
            times = ", ".join(
                f"{format_seconds(ms / 1000)} at n = {n:,}" for n, ms in growth.points
            )
            sections.append(
                [*_labelled("Why:", growth_sentence(growth), "cyan"), style(times, dim=True)]
            )
        for other in judgement.further if groups else ():
            sections += _failure_sections(problem, other, other, "" if cases else for_more)
        failed = [group.name for group in judgement.groups if group.verdict is not Verdict.AC]
        about = (_about(problem.group(name)) for name in (failed if groups else failed[:1]))
        sections += filter(None, about)
    elif judgement.verdict is not Verdict.AC:
        title = f"{judgement.verdict.meaning.capitalize()}: {clean(judgement.message)}"
        sections.append([*title.split("\n"), *trace_lines(judgement.frames)])
    elif judgement.printed and groups:
        sections.append(_printed_lines(judgement.printed, judgement.printed_on))
    body = [f"  {line}" for section in sections for line in ("", *section)]
    return [headline(judgement), *body]


def _out_of(score: float, most: float) -> str:
    return f"{round(score, 2):g}/{round(most, 2):g}"


def _usage(cases: Sequence[CaseResult]) -> tuple[str, str]:
    if not cases:
        return "", ""
    time = max(case.time_ms for case in cases) / 1000
    return format_seconds(time), format_size(max(case.memory_kb for case in cases) * 1024)


def _group_table(judgement: Judgement) -> list[str]:
    rows = []
    for group in judgement.groups:
        ran = [case for case in judgement.cases if case.group == group.name]
        passed = f"{group.passed} of {group.total} passed"
        if len(ran) < group.total:
            passed = f"stopped at case {len(ran)} of {group.total}"
        if group.blocked_by:
            passed = f"needs {group.blocked_by} to pass"
        points = _out_of(group.score, group.max_score) if group.max_score else ""
        rows.append([badge(group.verdict), group.name, points, passed, *_usage(ran)])
    return table(rows, right=(2, 4, 5))


def _about(group: Group) -> list[str]:
    """What a failing group's cases have in common, and its hint."""
    if not (group.description or group.hint):
        return []
    hint = _labelled("Hint:", group.hint, "cyan") if group.hint else []
    return [*_labelled(f"Fails {group.name}.", group.description), *hint]


def _labelled(label: str, text: str, colour: str | None = None) -> list[str]:
    width = min(100, shutil.get_terminal_size().columns) - 2
    label = clean_line(label)
    whole = f"{label} {' '.join(clean(text).split())}"
    first, *rest = textwrap.wrap(whole, max(width, len(label) + 20), subsequent_indent="  ")
    return [style(label, colour, bold=True) + first.removeprefix(label), *rest]


def _failure_sections(
    problem: Problem, shown: Failure, first: Failure | None, for_more: str
) -> list[list[str]]:
    where = f" on {first.case}" if first and first.case else ""
    title = f"{shown.verdict.meaning.capitalize()}{where}"
    if shown.case is None:
        shrunk = shown.verdict in (Verdict.WA, Verdict.RTE) or (first and first.case)
        title += ". The smallest failing input found:" if shrunk else " on this input:"
    drawing = draw_failure(problem, shown)
    sections = [[style(clean_line(title), bold=True)], failure_lines(drawing)]
    if shown.outline:
        sections.insert(1, list(map(clean_line, shown.outline)))
    if drawing.cropped and not for_more:
        sections.append(whole_lines(drawing))
    elif any(panel.cropped and panel.whole for panel in drawing.panels):
        sections[-1].append(style(f"{for_more} gives the whole case.", dim=True))
    message = clean(shown.message).split("\n")
    # For a plain value, the drawing has just said the same.
    if shown.message != f"expected {brief(shown.expected)}, got {brief(shown.got)}":
        frames = trace_lines(shown.frames)
        stopped = ["It was stopped here:"] if frames and shown.verdict is not Verdict.RTE else []
        sections.append([*message, *stopped, *frames])
    if shown.printed:
        sections.append(_printed_lines(shown.printed))
    return sections


def trace_lines(frames: Sequence[Frame]) -> list[str]:
    lines = map(clean_line, frame_lines(frames))
    return [line if line.startswith(CODE_INDENT) else style(f"  {line}", "cyan") for line in lines]


def _printed_lines(printed: str, case: str = "") -> list[str]:
    lines = clean(printed).removesuffix("\n").split("\n")
    shown = [line if len(line) <= 160 else line[:160] + "…" for line in lines[:_PRINTED_LINES]]
    shown += ["…"] if len(lines) > _PRINTED_LINES else []
    where = f" on {clean(case)}" if case else ""
    title = style(f"What it printed{where} (this is not part of the answer):", dim=True)
    return [title, *(style("| ", dim=True) + line for line in shown)]
