"""`judge starter`"""

import click

from judge.cli import options
from judge.languages import registry
from judge.model.errors import InputError
from judge.problem.catalog import load_problem


@click.command("starter")
@options.problem
@click.option(
    "--language",
    "-l",
    metavar="L",
    default=registry.HOST_LANGUAGE,
    show_default=True,
    shell_complete=options.complete_language,
    help="The language to write it in.",
)
def command(name: str, language: str) -> None:
    """Print starter code for PROBLEM."""
    problem, chosen = load_problem(name), registry.named(language)
    if not (code := problem.kind.starter(chosen)):
        kind = f"a {problem.kind.name} problem" if code is None else "this problem"
        raise InputError(f"{chosen.title} has no starter code for {kind}; choose another language")
    click.echo(code, nl=False)
