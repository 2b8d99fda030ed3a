"""`judge gen`"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from msgspec.structs import replace

from judge.authoring.casefiles import case_line, write_case
from judge.cli import options, terminal
from judge.engine.testset.building import fresh_cases
from judge.engine.workbench import Workbench
from judge.model.case import Case, blob_size
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.problem.catalog import load_with_inputs
from judge.problem.problem import Problem, tidy_points
from judge.sandbox.launcher import Sandbox


@click.command("gen")
@options.problem
@click.option("--count", "-n", type=click.IntRange(min=1), metavar="N", help="Make N fresh cases.")
@click.option(
    "--seed", type=int, metavar="S", help="Draw from this seed.  [default: the problem's]"
)
@click.option("--out", type=options.any_path, metavar="DIR", help="Write .in and .ans files there.")
@options.unsafe
@options.as_json
def command(
    name: str, count: int | None, seed: int | None, out: str | None, unsafe: bool, as_json: bool
) -> None:
    """Make PROBLEM's test set or, with --count, fresh cases."""
    problem = load_with_inputs(name, unsafe=unsafe)
    if out and Path(out).exists() and not Path(out).is_dir():
        raise InputError(f"{out}: this is a file; --out takes a folder")
    with Workbench(Sandbox(unsafe=unsafe)) as bench, terminal.progress() as progress:
        bench.progress = progress
        cases: Iterable[Case]
        if count:
            progress("Making cases")
            cases = fresh_cases(bench.jury(problem), count, problem.seed if seed is None else seed)
        else:
            cases = bench.test_set(problem if seed is None else replace(problem, seed=seed)).cases
        made: Counter[str] = Counter()
        largest: dict[str, int] = {}
        for case in cases:
            made[case.group] += 1
            largest[case.group] = max(largest.get(case.group, 0), blob_size(case.input))
            if out:
                write_case(problem, case, Path(out))
            if as_json:
                terminal.say_json(case_line(problem, case))
            progress(f"Made {made.total():,} cases")
    if count and made.total() < count:
        terminal.warn(f"only {terminal.plural(made.total(), 'different case')} could be made")
    if not as_json:
        terminal.say(*_summary(problem, made, largest))
        where = f"written to {out}" if out else "made; --out DIR writes them, --json prints them"
        terminal.say("", terminal.clean(f"{terminal.plural(made.total(), 'case')} {where}"))


def _summary(problem: Problem, made: Counter[str], largest: dict[str, int]) -> Iterator[str]:
    rows = [[terminal.style(t, bold=True) for t in ("Group", "Points", "Cases", "Largest input")]]
    for group in problem.groups:
        if count := made[group.name]:
            points = f"{tidy_points(group.points):g}"
            rows.append([group.name, points, f"{count:,}", format_size(largest[group.name])])
    yield from terminal.table(rows, right=(1, 2, 3))
