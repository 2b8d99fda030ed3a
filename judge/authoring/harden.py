"""Adding the smallest cases that kill what the test set lets through."""

from contextlib import closing
from pathlib import Path

from msgspec import Struct

from judge.authoring.found import add_found
from judge.authoring.mutation import Mutation, Progress, mutable_references, mutate, try_all
from judge.authoring.trials import Suspect
from judge.engine.checking import attempt_once
from judge.engine.pool.local import Pool
from judge.engine.samples import samples_of
from judge.languages.registry import missing_toolchain
from judge.model.case import Case, blob_size
from judge.model.judgement import Verdict
from judge.problem.problem import Problem


class Addition(Struct, frozen=True):
    case: Case
    kills: tuple[str, ...]


class Hardening(Struct, frozen=True):
    before: Mutation
    additions: tuple[Addition, ...]
    uncaught: tuple[str, ...]
    """Sample submissions that should fail, and for which no failing input was found."""
    path: Path | None


def harden(pool: Pool, problem: Problem, progress: Progress) -> Hardening:
    mutation = Mutation(0, ())
    can_run = any(not missing_toolchain(each.language) for each in mutable_references(problem))
    if can_run or not problem.references:
        mutation = mutate(pool, problem, progress, thorough=True)
    survivors = [
        (f"{mutant.source.file_name}:{mutant.line} ({mutant.kind})", suspect, trial)
        for (mutant, trial), suspect in zip(mutation.survivors, mutation.suspects, strict=True)
    ]
    wrong = [
        sample
        for sample in samples_of(problem)
        if {Verdict.WA, Verdict.RTE, Verdict.TLE} & set(sample.expected)
        and not missing_toolchain(sample.source.language)
    ]
    suspects = [Suspect(problem, sample.source, should_be=sample.expected) for sample in wrong]
    trials = try_all(pool, problem, suspects, "samples", progress)
    passing = [
        (sample.name, suspect, trial)
        for sample, suspect, trial in zip(wrong, suspects, trials, strict=True)
        if not trial.killed_by
    ]
    progress("Choosing the fewest cases")
    killable = [(name, each, t.killer) for name, each, t in survivors + passing if t.killer]
    additions = _fewest(pool, problem, killable)
    path = None
    if additions:
        notes = [(each.case, f"kills {_listed(each.kills)}") for each in additions]
        path = add_found(pool.bench.jury(problem), notes)
    uncaught = tuple(name for name, _, trial in passing if not trial.killer)
    return Hardening(mutation, additions, uncaught, path)


def _listed(names: tuple[str, ...]) -> str:
    return names[0] + (f" and {len(names) - 1} more" if names[1:] else "")


def _fewest(
    pool: Pool, problem: Problem, killable: list[tuple[str, Suspect, Case]]
) -> tuple[Addition, ...]:
    """Each suspect's own killer is added, unless one that is already chosen kills it too."""
    kills: dict[Case, list[str]] = {}
    jury = pool.bench.jury(problem)
    for name, suspect, killer in sorted(killable, key=lambda each: blob_size(each[2].input)):
        with closing(suspect.program(pool.bench)) as program:
            fatal = (c for c in kills if attempt_once(jury, program, c).verdict is not Verdict.AC)
            kills.setdefault(next(fatal, killer), []).append(name)
    return tuple(Addition(case, tuple(names)) for case, names in kills.items())
