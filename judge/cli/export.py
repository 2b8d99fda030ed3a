"""`judge export`"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from judge.classroom.assignment.assignment import Assignment, load_assignment_or_problem
from judge.cli import options, terminal
from judge.engine.workbench import Workbench
from judge.exchange.domjudge import DomjudgeExport
from judge.exchange.gradescope.bundle import write_autograder
from judge.exchange.handout.writing import write_handout
from judge.exchange.icpc.exporter import Export, export_package
from judge.exchange.icpc.lacking import require_expressible, unenforced
from judge.exchange.icpc.legacy import LegacyExport
from judge.languages import registry
from judge.model.errors import InputError
from judge.sandbox.launcher import Sandbox


class _Wishes(NamedTuple):
    out: Path
    with_checker: bool
    unsafe: bool
    pass_fail: bool
    markdown: bool


def _package(dialect: type[Export], assignment: Assignment, wishes: _Wishes) -> list[str]:
    if assignment.path:
        raise InputError(f"{assignment.path}: an ICPC package holds one problem; name that problem")
    problem = assignment.exercises[0].problem
    require_expressible(problem)
    with Workbench(Sandbox(unsafe=wishes.unsafe)) as bench:
        export = dialect(bench, problem, wishes.pass_fail, wishes.markdown)
        return export_package(export, wishes.out) + unenforced(problem)


def _gradescope(assignment: Assignment, wishes: _Wishes) -> list[str]:
    write_autograder(assignment.exercises, wishes.out, assignment.show_hidden_cases)
    by_hand = f"the rubric; add its {assignment.rubric_points:g} points as manual grading there"
    left = {
        by_hand: assignment.rubric,
        "the deadline and any late penalty; set them there": assignment.deadline,
        "what 'students' arranges": assignment.arrangements,
    }
    return [note for note, is_used in left.items() if is_used]


def _handout(assignment: Assignment, wishes: _Wishes) -> list[str]:
    with Workbench(Sandbox(unsafe=wishes.unsafe)) as bench:
        what = assignment.title, assignment.exercises, assignment.path
        return write_handout(bench, *what, wishes.out, wishes.with_checker)


# Each writes to a path, and names what it could not carry over.
FORMATS: dict[str, Callable[[Assignment, _Wishes], list[str]]] = {
    "icpc": partial(_package, Export),
    "kattis": partial(_package, LegacyExport),
    "domjudge": partial(_package, DomjudgeExport),
    "gradescope": _gradescope,
    "handout": _handout,
}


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
    help="For gradescope and handout, a language that students may use; give it again for more.  "
    "[default: the assignment's, or python]",
)
@click.option(
    "--with-checker",
    is_flag=True,
    help="For handout: give out the problem's own checker, interactor or tests' solution.",
)
@click.option("--pass-fail", is_flag=True, help="For a package: leave out the points.")
@click.option("--markdown", is_flag=True, help="For icpc: the statement in Markdown, not LaTeX.")
@options.unsafe
def command(
    name: str,
    to: str,
    out: str,
    languages: tuple[str, ...],
    with_checker: bool,
    pass_fail: bool,
    markdown: bool,
    unsafe: bool,
) -> None:
    """Write PROBLEM in another system's format, or as a handout for students.

    For gradescope and handout, PROBLEM may be an assignment file.
    """
    if markdown and to != "icpc":
        raise InputError("--markdown is for --to icpc; leave it out")
    allowed = tuple(dict.fromkeys(registry.named(each).name for each in languages))
    assignment = load_assignment_or_problem(name, unsafe)
    exercises = (
        replace(each, languages=allowed or each.languages) for each in assignment.exercises
    )
    assignment = replace(assignment, exercises=tuple(exercises))
    wishes = _Wishes(Path(out), with_checker, unsafe, pass_fail, markdown)
    for note in FORMATS[to](assignment, wishes):
        terminal.complain(note, "not carried over")
    terminal.say(f"Wrote {terminal.clean_line(out)}")
