"""`judge new`"""

import shlex
from pathlib import Path

import click

from judge.authoring.new import new_problem
from judge.cli import options, terminal


@click.command("new")
@click.argument("name", type=options.any_path)
@click.option(
    "--stdin", is_flag=True, help="For programs that read standard input, not a function."
)
def command(name: str, stdin: bool) -> None:
    """Start a problem in the new folder NAME. It verifies as it stands."""
    files = new_problem(Path(name), "stdin" if stdin else "function")
    terminal.say(*(terminal.clean_line(f"  {file}") for file in files))
    quoted = terminal.clean_line(shlex.quote(name))
    terminal.say("", f"Make these your own, then: judge verify {quoted} && judge harden {quoted}")
