"""`judge stress`"""

import math
import secrets
import sys
import time

import click
from msgspec.structs import replace

from judge.authoring.found import add_found
from judge.cli import options, terminal
from judge.cli.run import exit_status
from judge.cli.verdicts import judgement_lines
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.languages.sources import printable
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.problem.catalog import load_with_inputs
from judge.search.explained import ShrunkJob
from judge.search.stress import StressResult, stress
from judge.submission.picking import read_solution


@click.command("stress")
@options.problem
@click.argument("path", metavar="SOURCE", type=options.any_path)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 1e7, min_open=True),
    default=10,
    metavar="S",
    help="Search for this long.  [default: 10]",
)
@click.option("--seed", type=int, metavar="S", help="Repeat the search that had this seed.")
@click.option("--save", is_flag=True, help="Add the failing input to the problem's tests.")
@options.jobs
@options.language
@options.unsafe
@options.as_json
def command(
    name: str,
    path: str,
    seconds: float,
    seed: int | None,
    save: bool,
    jobs: int | None,
    language: str | None,
    unsafe: bool,
    as_json: bool,
) -> None:
    """Search for an input on which SOURCE fails, small ones first, and shrink it."""
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a number.", param_hint="'--seconds'")
    problem = load_with_inputs(name, unsafe=unsafe)
    source = read_solution(path, problem.target, language)
    seed = secrets.randbelow(10**6) if seed is None else seed
    finding, saved = StressResult(0), None
    with Pool(jobs, unsafe=unsafe) as pool, terminal.progress() as progress:
        progress("Judging on the test set")
        judgement = on_tests = Job(problem, source).run(pool.bench)
        started = time.monotonic()
        if judgement.verdict not in (Verdict.CE, Verdict.JE):
            try:
                finding = stress(
                    pool, problem, source, seed, seconds, lambda n: progress(f"Tried {n:,} cases")
                )
            except JudgeError as error:
                judgement = Job(problem, source).crashed(str(error))
        took = time.monotonic() - started
        if failure := finding.failure:
            judgement = replace(on_tests, verdict=failure.verdict, message=failure.message)
            judgement = replace(judgement, failure=None, counterexample=failure)
        elif judgement.counterexample or judgement.verdict is Verdict.TLE:
            judgement = ShrunkJob(problem, source).run(pool.bench)
        if (
            save
            and finding.case
            and all(finding.case.input != c.input for c in pool.bench.test_set(problem).cases)
        ):
            note = f"fails {source.file_name}; found with seed {seed}"
            saved = str(add_found(pool.bench.jury(problem), [(finding.case, note)]))
    if as_json:
        terminal.say_json(
            judgement.to_json()
            | {"source": printable(path), "seed": seed, "tried": finding.tried, "saved": saved}
        )
    else:
        # The test set's score would mislead beside a failure that is not in it.
        shown = replace(judgement, score=0, max_score=0) if finding.failure else judgement
        terminal.say(*judgement_lines(problem, shown, groups=False, cases=False, for_more="--json"))
        tried = f"{terminal.plural(finding.tried, 'new case')} in {took:.1f} s, with --seed {seed}."
        if finding.tried:
            terminal.say("", f"{'Found after' if finding.failure else 'No failure in'} {tried}")
        if finding.failure and on_tests.verdict is Verdict.AC and not save:
            terminal.say("The test set does not catch this; --save adds the case to it.")
        if save and finding.failure:
            terminal.say(
                terminal.clean(f"Added to {saved}." if saved else "The test set has this case.")
            )
    sys.exit(exit_status(judgement.verdict))
