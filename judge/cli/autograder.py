"""What the scripts in a Gradescope autograder run. It is not one of `judge`'s commands."""

import json
import sys
from pathlib import Path

import click

from judge.classroom import autograder
from judge.cli import terminal
from judge.cli.pictures import drawing_lines
from judge.exchange.gradescope.bundle import read_autograder
from judge.files import atomic
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Failure
from judge.problem.drawing import draw_failure


@click.command()
@click.argument("root", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--prepare", is_flag=True, help="Only build the tests.")
def command(root: Path, prepare: bool) -> None:
    def explain(failure: Failure) -> str:
        lines = [*drawing_lines(draw_failure(packed.problem, failure)), "", failure.message]
        lines += [f"{frame.file}, line {frame.line}: {frame.text}" for frame in failure.frames]
        lines += ["", "It printed:", failure.printed] if failure.printed else []
        return terminal.clean(click.unstyle("\n".join(lines)))

    try:
        packed = read_autograder(root / "source")
        with autograder.workbench(root) as bench:
            bench.test_set(packed.problem)
            if not prepare:
                results = autograder.results(packed, root / "submission", bench, explain)
                atomic.write(root / "results" / "results.json", json.dumps(results, indent=1))
    except (InputError, JudgeError) as error:
        terminal.complain(str(error))
        sys.exit(terminal.JUDGE_FAILED)


if __name__ == "__main__":
    command()
