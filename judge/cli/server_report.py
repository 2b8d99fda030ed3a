"""A server's report on a submission, for the terminal."""

from typing import Any

import msgspec

from judge.cli import terminal
from judge.cli.failures import failure_lines
from judge.cli.terminal import clean, clean_line
from judge.cli.verdicts import badge, trace_lines
from judge.kinds.drawing import Drawing
from judge.model.judgement import Frame, Verdict


def report_lines(report: dict[str, Any]) -> list[str]:
    """An older server's report lacks the fields that are read with `get`."""
    result, drawing, advice = report["result"], report["drawing"], report.get("advice", {})
    verdict = Verdict(result["verdict"])
    headline = [badge(verdict), clean_line(result["problem"]), clean_line(result["source"])]
    groups = [group for group in result["groups"] if group["max_score"]]
    headline.append(_points(result) if groups else verdict.meaning)
    rows = [[badge(Verdict(g["verdict"])), clean_line(g["name"]), _points(g)] for g in groups]
    frames = trace_lines(msgspec.convert(result["frames"], list[Frame]))
    printed = clean(result["printed"]).splitlines()[:12]
    case = report.get("printed_on") or ("that input" if drawing else "an example")
    where = clean_line(case.replace("examples/", "example "))
    sections = [
        terminal.table(rows, right=[2]),
        [
            clean_line(f"{name}: {lead}{' '.join(said[key].split())}")
            for name, said in advice.items()
            for key, lead in (("description", ""), ("hint", "Hint: "))
            if said[key]
        ],
        list(failure_lines(msgspec.convert(drawing, Drawing))) if drawing else [],
        [*clean(result["message"]).splitlines(), *frames],
        [f"It printed, on {where}:", *printed] if printed else [],
        [clean_line(f"Note: {note}") for note in result.get("notes", ())],
    ]
    body = [f"  {line}" for section in sections if section for line in ("", *section)]
    return ["  ".join(headline), *body]


def _points(scored: dict[str, Any]) -> str:
    return f"{round(scored['score'], 2):g}/{round(scored['max_score'], 2):g}"
