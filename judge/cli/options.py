"""Arguments and options that several commands share."""

import click
from click.shell_completion import CompletionItem


def complete_problem(_: click.Context, __: click.Parameter, start: str) -> list[CompletionItem]:
    from judge.problem.catalog import known_problems

    names = [CompletionItem(name) for name in known_problems() if name.startswith(start.casefold())]
    return names or [CompletionItem(start, type="file")]


def complete_language(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    from judge.languages.registry import languages

    return [language.name for language in languages() if language.name.startswith(start)]


any_path = click.Path(readable=False)
"""Completes as a path, and leaves the checking, with its better messages, to us."""

problem = click.argument("name", metavar="PROBLEM", shell_complete=complete_problem)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines and nothing else.")
jobs = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Use N cores.  [default: all that are allowed]",
)
language = click.option(
    "--language",
    "-l",
    metavar="L",
    shell_complete=complete_language,
    help="The language, if the file's ending does not tell.",
)
unsafe = click.option(
    "--unsafe",
    is_flag=True,
    help="Run with time, memory and output limits but no sandbox. Only for code that you trust.",
)

BROKER_VARIABLE = "JUDGE_BROKER"
broker = click.option(
    "--broker",
    envvar=BROKER_VARIABLE,
    metavar="URL",
    help="Judge on the machines that run 'judge worker' with this Redis.",
)
