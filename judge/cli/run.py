"""`judge run`"""

import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import starmap

import click

from judge.classroom.assignment.finding import is_assignment
from judge.cli import options, terminal
from judge.cli.verdicts import badge, judgement_lines
from judge.engine.job import Job
from judge.engine.pool.batch import judge_batch
from judge.engine.pool.local import Pool
from judge.engine.testset.building import example_cases
from judge.languages import registry
from judge.languages.program import Task
from judge.languages.sources import printable
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Judgement, Verdict
from judge.model.limits import MIB, Limits
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.problem.handed_in import require_units
from judge.problem.problem import Problem
from judge.sandbox import libc
from judge.sandbox.launcher import Sandbox
from judge.search.explained import ShrunkJob
from judge.submission.picking import read_solution

_Work = tuple[str, Source | InputError | None]
"""A path as it was given, and what is there, if that has been read."""


@click.command("run")
@options.problem
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...", type=options.any_path)
@click.option("--samples", is_flag=True, help="Run the examples alone.")
@click.option("--all", "all_cases", is_flag=True, help="Go on after a group's first failure.")
@click.option("--no-shrink", is_flag=True, help="Show the failing case as it is.")
@click.option(
    "--verbose", "-v", is_flag=True, help="List each case, and give a failing input whole."
)
@options.jobs
@options.language
@options.unsafe
@options.as_json
def command(
    name: str,
    sources: tuple[str, ...],
    samples: bool,
    all_cases: bool,
    no_shrink: bool,
    verbose: bool,
    jobs: int | None,
    language: str | None,
    unsafe: bool,
    as_json: bool,
) -> None:
    """Judge each SOURCE against PROBLEM, which may be an assignment file.

    A SOURCE is a file, which brings those beside it that it uses, or a notebook, a folder or a zip.
    """
    if language:
        registry.named(language)
    tally: Counter[Verdict | None] = Counter()
    kind, spaced = Job if no_shrink else ShrunkJob, False

    def judge(problem: Problem, work: Sequence[_Work]) -> Iterator[Judgement | InputError]:
        nonlocal spaced
        if samples and work and not example_cases(problem):
            raise InputError(f"{problem.path}: there are no examples to run; leave out --samples")

        def job_for(path: str, source: Source | InputError | None) -> Job | InputError:
            try:
                source = source or read_solution(path, problem.target, language)
            except InputError as error:
                return error
            if isinstance(source, InputError):
                return source
            spare = (pool.size - 1) * (len(work) == 1)
            return kind(problem, source, samples, all_cases, spare_cores=spare)

        jobs_ahead = starmap(job_for, work)
        require_units(problem, (job.source for job in jobs_ahead if isinstance(job, Job)))
        progress("Judging")
        for place, result in judge_batch(pool, starmap(job_for, work)):
            tally[result.verdict if isinstance(result, Judgement) else None] += 1
            if as_json:
                terminal.say_json(_line(problem, work[place][0], result))
            if isinstance(result, InputError):
                terminal.complain(str(result))
            elif not as_json:
                lines = judgement_lines(problem, result, verbose or len(work) == 1, verbose)
                gap = [""] if spaced or (tally.total() > 1 and len(lines) > 1) else []
                terminal.say(*gap, *lines)
                spaced = len(lines) > 1
            progress(f"Judged {place + 1} of {len(work)}")
            yield result

    with Pool(jobs, unsafe=unsafe) as pool, terminal.progress() as progress:
        pool.bench.progress = lambda building: progress(building or "Judging")
        if len(sources) == 1:
            libc.keep_freed_memory(32 * MIB)
            _warm_up(pool.bench.sandbox, sources[0], language)
        if is_assignment(name):
            from judge.classroom.assignment.assignment import load_assignment
            from judge.cli.run_assignment import run_assignment

            with_total = not (as_json or samples)
            run_assignment(load_assignment(name, unsafe), sources, language, judge, with_total)
        else:
            problem = load_problem(name, unsafe=unsafe)
            deque(judge(problem, [(path, None) for path in sources]), maxlen=0)
            if len(sources) > 1 and not as_json:
                counts = [f"{tally[each]} {badge(each)}" for each in Verdict if tally[each]]
                counts += [f"{tally[None]} not judged"] if tally[None] else []
                terminal.say("", f"{len(sources)} sources: {', '.join(counts)}")
    sys.exit(max(map(exit_status, tally), default=terminal.BAD_INPUT))


def _warm_up(sandbox: Sandbox, path: str, language: str | None) -> None:
    """Its server starts while the problem is read. A fault is met again, and told, by the job."""
    with suppress(InputError, JudgeError):
        if expected := registry.named(language) if language else registry.by_extension(path):
            expected.warm_up(sandbox, Task(None, Limits()))


def exit_status(verdict: Verdict | None) -> int:
    special = {
        Verdict.AC: terminal.HELD,
        Verdict.JE: terminal.JUDGE_FAILED,
        None: terminal.BAD_INPUT,
    }
    return special.get(verdict, terminal.FELL_SHORT)


def _line(problem: Problem, path: str, result: Judgement | InputError) -> dict[str, object]:
    if isinstance(result, Judgement):
        return result.to_json() | {"source": printable(path)}
    blank = Judgement(problem.id, path, "", Verdict.JE, None, problem.max_score, str(result))
    return blank.to_json() | {"language": None, "verdict": None}
