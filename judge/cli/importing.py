"""`judge import`"""

import shlex
from pathlib import Path

import click

from judge.cli import options, terminal
from judge.engine.pool.local import Pool
from judge.exchange.importing import import_package
from judge.problem.catalog import load_problem
from judge.problem.wording import limits_sentence


@click.command("import")
@click.argument("package", type=options.any_path)
@click.option(
    "--out",
    "-o",
    required=True,
    metavar="DIR",
    type=options.any_path,
    help="The new problem's folder.",
)
@options.jobs
@options.unsafe
@options.as_json
def command(package: str, out: str, jobs: int | None, unsafe: bool, as_json: bool) -> None:
    """Make a problem of a PACKAGE from ICPC, Kattis, Polygon or CMS, or of bare tests.

    It is a folder or a zip.
    """
    with Pool(jobs, unsafe=unsafe) as pool, terminal.progress() as progress:
        notes = import_package(pool, Path(package), Path(out), progress)
    problem = load_problem(Path(out))
    cases = len({case.place for group in problem.groups for case in group.cases})
    if as_json:
        terminal.say_json(
            {"problem": problem.id, "path": problem.path, "cases": cases, "notes": notes}
        )
        return
    for note in notes:
        terminal.complain(note, "not carried over")
    terminal.say(
        terminal.clean_line(
            f"Wrote {problem.path}: {problem.title}, {terminal.plural(cases, 'case')}."
        ),
        limits_sentence(problem),
        terminal.clean_line(f"Check it with: judge verify {shlex.quote(out)}"),
    )
