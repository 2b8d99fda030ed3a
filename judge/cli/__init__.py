"""The `judge` command: options and terminal output, with no logic of its own."""

import gc
import importlib
import io
import os
import signal
import sys
from typing import Any, NoReturn

import click

from judge.cli.terminal import BAD_INPUT, JUDGE_FAILED, complain
from judge.model.errors import InputError, JudgeError, did_you_mean
from judge.version import __version__

# Each command is the function `command` of the module named here, imported only when it is used.
COMMANDS = {
    "list": ("listing", "List the problems that are at hand."),
    "show": ("show", "Read a problem."),
    "starter": ("starter", "Print starter code for a problem."),
    "run": ("run", "Judge sources against a problem."),
    "gen": ("gen", "Print or write a problem's cases."),
    "verify": ("verify", "Check a problem: its cases, references and sample submissions."),
    "grade": ("grade", "Grade a class, from the course site's download to its gradebook."),
    "contest": ("contest", "Run a contest: make it, serve it, export its results."),
    "course": ("course", "Run a course: take work all term, mark it, publish the marks."),
    "submit": ("submit", "Send a source to a contest or a course, and wait for its verdict."),
    "import": ("importing", "Make a problem of an ICPC, Kattis, Polygon or CMS package."),
    "export": ("export", "Write a problem in another system's format."),
    "stress": ("stress", "Search beyond the test set for an input that fails a source."),
    "mutate": ("mutate", "Measure how many faulty copies of the references the tests catch."),
    "harden": ("harden", "Add the cases that a problem's tests lack."),
    "new": ("new", "Start a problem that already verifies."),
    "worker": ("worker", "Lend this machine to a class or a contest."),
    "doctor": ("doctor", "Try each of the sandbox's guards on this machine."),
    "cache": ("cache", "Show or clear the cache."),
    "schema": ("schema", "Print the JSON Schema of problem.yaml, for editors."),
    "completion": ("completion", "Print the script that completes commands in a shell."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f"No such command '{cmd_name}'{did_you_mean(cmd_name, COMMANDS)}.")
        # Importing makes many objects and no garbage.
        gc.disable()
        try:
            module = importlib.import_module(f"judge.cli.{COMMANDS[cmd_name][0]}")
        finally:
            gc.freeze()
            gc.enable()
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            _leave(str(error), BAD_INPUT)
        except JudgeError as error:
            _leave(str(error), JUDGE_FAILED)
        except KeyboardInterrupt:
            _leave("interrupted", 128 + signal.SIGINT)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("JUDGE_DEBUG"):
                raise
            if isinstance(error, OSError):
                _leave(f"{error.filename or 'the system'}: {error.strerror}", JUDGE_FAILED)
            _leave(f"a bug in the judge: {error!r}; JUDGE_DEBUG=1 shows where", JUDGE_FAILED)


def _leave(message: str, status: int) -> NoReturn:
    complain(message)
    sys.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    __version__, "--version", "-V", prog_name="judge", message="%(prog)s %(version)s"
)
def group() -> None:
    """Judge solutions to programming problems, in a sandbox.

    \b
    PROBLEM is a problem's folder or YAML file, or a name from 'judge list'.
    Exit status: 0 all held, 1 something fell short, 2 bad input, 3 the judge failed.
    """


def main() -> None:
    # Leaving by an exception lets every `with` block tidy up.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        group(prog_name="judge")
    finally:
        # Python would walk every object again as it exits, which takes as long as starting did.
        gc.freeze()
