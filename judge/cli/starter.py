"""`judge starter`"""

from pathlib import Path

import click

from judge.classroom.assignment.assignment import load_assignment_or_problem
from judge.cli import options, terminal
from judge.files import atomic
from judge.languages import registry
from judge.model.errors import InputError
from judge.problem.exercise import Exercise


@click.command("starter")
@options.problem
@click.option(
    "--language",
    "-l",
    metavar="L",
    shell_complete=options.complete_language,
    help="The language to write it in.  [default: the problem's own, or python]",
)
@click.option(
    "--out", "-o", metavar="DIR", type=options.any_path, help="Write its files to a new folder."
)
@options.unsafe
def command(name: str, language: str | None, out: str | None, unsafe: bool) -> None:
    """Print starter code for PROBLEM, which may be an assignment file."""
    exercises = load_assignment_or_problem(name, unsafe).exercises
    files = {
        f"{exercise.problem.id}/" * (len(exercises) > 1) + file: text
        for exercise in exercises
        for file, text in _files(exercise, language).items()
    }
    if out:
        with atomic.new_folder(Path(out)) as folder:
            for file, text in files.items():
                atomic.write(folder / file, text)
        terminal.say(*(terminal.clean_line(f"Wrote {Path(out, file)}") for file in files))
        return
    for number, (file, text) in enumerate(files.items()):
        if len(files) > 1:
            terminal.say(*[""] * bool(number), f"==> {terminal.clean_line(file)} <==")
        click.echo(text, nl=False)


def _files(exercise: Exercise, language: str | None) -> dict[str, str]:
    chosen, problem = registry.named(language or exercise.usual_language), exercise.problem
    if chosen.name not in (exercise.languages or [chosen.name]):
        allowed = " or ".join(exercise.languages)
        raise InputError(f"{problem.id} is not to be solved in {chosen.title}; choose {allowed}")
    if not (files := exercise.starter_files(chosen)):
        is_unfit = problem.kind.starter(chosen) is None
        kind = f"a {problem.kind.name} problem" if is_unfit else "this problem"
        raise InputError(f"{chosen.title} has no starter code for {kind}; choose another language")
    return files
