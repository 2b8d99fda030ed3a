"""`judge submit`"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from judge.cli import options, terminal
from judge.cli.failures import failure_lines
from judge.cli.terminal import clean, clean_line, say
from judge.cli.verdicts import badge, trace_lines
from judge.files.text import read_bytes
from judge.kinds.drawing import Drawing
from judge.model.judgement import Frame, Verdict
from judge.model.source import Source
from judge.submission.files import size_limit
from judge.submission.picking import pick_solution, read_solution
from judge.submission.target import Target
from judge.web.api.client import Client


@click.command("submit")
@click.argument("problem")
@click.argument("paths", metavar="SOURCE...", nargs=-1, required=True, type=options.any_path)
@click.option(
    "--url",
    envvar="JUDGE_URL",
    show_envvar=True,
    default="http://127.0.0.1:8000",
    show_default=True,
    metavar="URL",
    help="The contest's address.",
)
@click.option(
    "--user", "-u", envvar="JUDGE_USER", show_envvar=True, metavar="NAME", help="Your username."
)
@click.option(
    "--password",
    envvar="JUDGE_PASSWORD",
    show_envvar=True,
    metavar="TEXT",
    help="Asked for if not given.",
)
@click.option("--samples", is_flag=True, help="Only try it on the examples, which costs nothing.")
@click.option("--no-wait", is_flag=True, help="Do not wait for the verdict.")
@options.language
@options.as_json
def command(
    problem: str,
    paths: tuple[str, ...],
    url: str,
    user: str | None,
    password: str | None,
    samples: bool,
    no_wait: bool,
    language: str | None,
    as_json: bool,
) -> None:
    """Send SOURCE to a running contest, and wait for its verdict.

    PROBLEM is the problem's letter or its name. SOURCE is a file, which takes along those beside it
    that it needs, or a notebook, a folder, a zip, or several files.
    """
    if not ((user and password) or sys.stdin.isatty()):
        raise click.UsageError("Give --user and --password, or JUDGE_USER and JUDGE_PASSWORD.")
    user = user or click.prompt("Username", err=True)
    client = Client(url, user, password or click.prompt("Password", hide_input=True, err=True))
    source, number = _source(paths, client.target(problem), language), None
    if samples:
        report = client.try_examples(problem, source)
    else:
        number = client.submit(problem, source)
        if no_wait and as_json:
            terminal.say_json({"id": number})
            return
        others = ", ".join(name for name, _ in source.companions)
        along = f", with {others}" if others else ""
        click.echo(clean_line(f"Submission {number} is saved{along}."), err=not no_wait)
        if no_wait:
            return
        with terminal.progress() as progress:
            progress("Waiting for the verdict")
            report = client.wait_for(number)
    result = report["result"] | {"source": source.name}
    if as_json:
        terminal.say_json({"id": number, **result})
    elif result["verdict"] == Verdict.AC and samples and not result["cases"]:
        say("It compiles. This problem has no examples, so nothing was run.")
    else:
        say(*_lines(report))
    sys.exit(terminal.HELD if result["verdict"] == Verdict.AC else terminal.FELL_SHORT)


def _source(paths: Sequence[str], target: Target, language: str | None) -> Source:
    if len(paths) == 1:
        return read_solution(paths[0], target, language)
    whole = [os.path.abspath(path) for path in paths]
    top = os.path.commonpath([os.path.dirname(path) for path in whole])
    files = {
        os.path.relpath(place, top): read_bytes(Path(path), size_limit(path))
        for path, place in zip(paths, whole, strict=True)
    }
    return pick_solution(files, target, language=language)


def _lines(report: dict[str, Any]) -> list[str]:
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
