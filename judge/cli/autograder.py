"""What the scripts in a Gradescope autograder run. It is not one of `judge`'s commands."""

import io
import json
import sys
from pathlib import Path

import click

from judge.classroom import autograder
from judge.cli import terminal
from judge.cli.failures import failure_lines
from judge.cli.pictures import whole_lines
from judge.exchange.gradescope.bundle import read_autograder
from judge.files import atomic
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Failure
from judge.problem.drawing import draw_failure
from judge.problem.problem import Problem
from judge.reports.frames import frame_lines


@click.command()
@click.argument("root", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--prepare", is_flag=True, help="Only build the tests, and try this machine.")
def command(root: Path, prepare: bool) -> None:
    def explain(problem: Problem, failure: Failure) -> str:
        drawing = draw_failure(problem, failure)
        lines = [*failure.outline, *failure_lines(drawing), "", failure.message]
        lines += frame_lines(failure.frames)
        lines += ["", "It printed:", failure.printed] if failure.printed else []
        lines += ["", *whole_lines(drawing)] if drawing.cropped else []
        return terminal.clean(click.unstyle("\n".join(lines)))

    # Gradescope's locale may be ASCII, and a student's text must not fail their run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    path = root / "results" / "results.json"
    try:
        path.unlink(missing_ok=True)
        packed = read_autograder(root / "source")
        with autograder.workbench(root) as bench:
            if prepare:
                autograder.prepare(packed, bench)
                return
            results = autograder.results(packed, root / "submission", bench, explain)
        atomic.write(path, json.dumps(results.for_student, indent=1))
        terminal.say(terminal.clean(results.for_staff))
    except (InputError, JudgeError) as error:
        terminal.complain(str(error))
        sys.exit(terminal.JUDGE_FAILED)


if __name__ == "__main__":
    command()
