"""`judge starter`"""

import click

from judge.cli import options
from judge.languages import registry
from judge.problem.catalog import load_problem


@click.command("starter")
@options.problem
@click.option(
    "--language",
    "-l",
    metavar="L",
    default="python",
    show_default=True,
    shell_complete=options.complete_language,
    help="The language to write it in.",
)
def command(name: str, language: str) -> None:
    """Print starter code for PROBLEM."""
    click.echo(registry.named(language).starter(load_problem(name).signature), nl=False)
