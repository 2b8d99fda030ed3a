"""`judge mutate`"""

import sys
from typing import Any

import click

from judge.authoring.mutants import Mutant
from judge.authoring.mutation import Mutation, mutate
from judge.authoring.trials import Trial
from judge.cli import options
from judge.cli.pictures import drawing_lines
from judge.cli.terminal import FELL_SHORT, HELD, clean_line, plural, progress, say, say_json, style
from judge.engine.pool.local import Pool
from judge.problem.catalog import load_to_prove
from judge.problem.drawing import draw_failure
from judge.problem.problem import Problem


@click.command("mutate")
@options.problem
@options.jobs
@options.unsafe
@options.as_json
def command(name: str, jobs: int | None, unsafe: bool, as_json: bool) -> None:
    """Judge faulty copies of PROBLEM's references, and show those that pass.

    The exit status is 1 if an input is found that would kill one of them.
    """
    problem = load_to_prove(name, unsafe=unsafe)
    with Pool(jobs, unsafe=unsafe) as pool, progress() as show:
        mutation = mutate(pool, problem, show)
    killable = sum(bool(trial.killer) for _, trial in mutation.survivors)
    if as_json:
        survivors = [_survivor(*pair) for pair in mutation.survivors]
        counts = {"mutants": mutation.mutants, "killed": mutation.killed}
        say_json({"problem": problem.id, **counts, "survivors": survivors})
    else:
        # What can be acted on comes last, nearest to the prompt.
        for mutant, trial in sorted(mutation.survivors, key=lambda pair: bool(pair[1].killer)):
            say(*_survivor_lines(problem, mutant, trial), "")
        say(*summary(mutation, has_inputs=not problem.suite))
        if killable:
            say(f"'judge harden {clean_line(name)}' adds cases that kill them.")
    sys.exit(FELL_SHORT if killable else HELD)


def summary(mutation: Mutation, has_inputs: bool = True) -> list[str]:
    killable = sum(bool(trial.killer) for _, trial in mutation.survivors)
    share = f" ({mutation.killed / mutation.mutants:.1%})" if mutation.mutants else ""
    lines = [
        f"The test set kills {mutation.killed} of {plural(mutation.mutants, 'mutant')}{share}."
    ]
    if not has_inputs:
        lines = [lines[0].replace("The test set kills", "The tests catch")]
        missed = "Each of the others is a fault that they miss, unless it changes no behaviour."
        return lines + [missed] * bool(mutation.survivors)
    if alike := len(mutation.survivors) - killable:
        lines.append(f"For {alike}, no difference was found: they may well be right too.")
    if killable:
        lines.append(f"For {killable}, an input was found that the test set lacks.")
    return lines


def _survivor(mutant: Mutant, trial: Trial) -> dict[str, Any]:
    failure = trial.failure
    return {
        "source": mutant.source.name,
        "file": mutant.file or mutant.source.file_name,
        "line": mutant.line,
        "kind": mutant.kind,
        "diff": mutant.diff,
        "counterexample": failure and failure.to_json(),
        "tries": trial.tries,
    }


def _survivor_lines(problem: Problem, mutant: Mutant, trial: Trial) -> list[str]:
    outcome = style(f"no difference found in {trial.tries:,} tries", dim=True)
    if problem.suite:
        outcome = style("passes every test", "red")
    elif trial.failure:
        outcome = style("survives, and here is an input that kills it", "red")
    place = clean_line(f"{mutant.file or mutant.source.file_name}:{mutant.line}")
    lines = [f"{style(place, bold=True)}  {mutant.kind}: {outcome}"]
    colours = {"-": "red", "+": "green"}
    changed = (line for line in mutant.diff.split("\n")[2:] if line[:1] in colours)
    lines += [f"  {style(clean_line(line), colours[line[0]])}" for line in changed]
    if trial.failure:
        lines += [
            "",
            *(f"  {line}" for line in drawing_lines(draw_failure(problem, trial.failure))),
        ]
        lines += [] if trial.failure.answered else [f"  {clean_line(trial.failure.message)}"]
    return lines
