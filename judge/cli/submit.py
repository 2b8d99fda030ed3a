"""`judge submit`"""

import sys
from collections.abc import Sequence

import click

from judge.cli import options, terminal
from judge.cli.hand_in import hand_in, read_several
from judge.cli.server_report import report_lines
from judge.cli.terminal import clean_line, say
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.submission.picking import pick_solution, read_solution
from judge.submission.target import Target
from judge.web.api.client import Client
from judge.web.link import Link, NoSuchRoute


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
    help="The contest's or course's address.",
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
    """Send SOURCE to a running contest or course, and wait for its verdict.

    PROBLEM is the problem's letter or its name, or in a course the assignment's id. SOURCE is a
    file, which takes along those beside it that it needs, or a notebook, a folder, a zip, or
    several files.
    """
    if not ((user and password) or sys.stdin.isatty()):
        raise click.UsageError("Give --user and --password, or JUDGE_USER and JUDGE_PASSWORD.")
    user = user or click.prompt("Username", err=True)
    link = Link(url, user, password or click.prompt("Password", hide_input=True, err=True))
    try:
        client = Client(link)
    except NoSuchRoute:
        sys.exit(hand_in(link, problem, paths, language, samples, not no_wait, as_json))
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
        say(*report_lines(report))
    sys.exit(terminal.HELD if result["verdict"] == Verdict.AC else terminal.FELL_SHORT)


def _source(paths: Sequence[str], target: Target, language: str | None) -> Source:
    if len(paths) == 1:
        return read_solution(paths[0], target, language)
    return pick_solution(read_several(paths), target, language=language)
