"""`judge export`"""

from collections.abc import Sequence
from pathlib import Path

import click

from judge.cli import options, terminal
from judge.engine.workbench import Workbench
from judge.exchange.gradescope.bundle import write_autograder
from judge.exchange.icpc.exporter import export_package
from judge.exchange.icpc.lacking import require_expressible, unenforced
from judge.problem.catalog import load_problem
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox


def _icpc(problem: Problem, out: Path, _: Sequence[str], unsafe: bool) -> list[str]:
    require_expressible(problem)
    with Workbench(Sandbox(unsafe=unsafe)) as bench:
        return export_package(bench, problem, out) + unenforced(problem)


def _gradescope(problem: Problem, out: Path, languages: Sequence[str], _: bool) -> list[str]:
    write_autograder(problem, out, languages)
    return []


# Each writes a problem to a path, and names what it could not carry over.
FORMATS = {"icpc": _icpc, "gradescope": _gradescope}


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
@options.unsafe
def command(name: str, to: str, out: str, languages: tuple[str, ...], unsafe: bool) -> None:
    """Write PROBLEM in another system's format."""
    for note in FORMATS[to](load_problem(name), Path(out), languages, unsafe):
        terminal.complain(note, "not carried over")
    terminal.say(f"Wrote {terminal.clean_line(out)}")
