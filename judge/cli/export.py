"""`judge export`"""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from judge.cli import options, terminal
from judge.exchange.gradescope.bundle import write_autograder
from judge.problem.catalog import load_problem
from judge.problem.problem import Problem

# For each format, what writes a problem to a path, given the languages asked for.
FORMATS: dict[str, Callable[[Problem, Path, Sequence[str]], None]] = {
    "gradescope": write_autograder,
}


@click.command("export")
@options.problem
@click.option(
    "--to",
    required=True,
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="The format.",
)
@click.option(
    "--out", "-o", required=True, metavar="PATH", type=options.any_path, help="Write it here."
)
@click.option(
    "--language",
    "-l",
    "languages",
    multiple=True,
    metavar="L",
    shell_complete=options.complete_language,
    help="For gradescope, a language that students may use; give it again for more.  "
    "[default: python]",
)
def command(name: str, to: str, out: str, languages: tuple[str, ...]) -> None:
    """Write PROBLEM in another system's format."""
    FORMATS[to](load_problem(name), Path(out), languages)
    terminal.say(f"Wrote {terminal.clean_line(out)}")
