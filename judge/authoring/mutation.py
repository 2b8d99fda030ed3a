"""Measuring a test set's strength by the share of mutants that it kills."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from judge.authoring.mutants import Mutant, mutants_of
from judge.authoring.trials import Suspect, Trial, preparations
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.languages.registry import HOST_LANGUAGE
from judge.model.errors import InputError, ProblemError
from judge.model.judgement import Verdict
from judge.problem.problem import Problem

Progress = Callable[[str], None]


class Mutation(Struct, frozen=True):
    mutants: int
    survivors: tuple[tuple[Mutant, Trial], ...]

    @property
    def killed(self) -> int:
        return self.mutants - len(self.survivors)


def mutate(pool: Pool, problem: Problem, progress: Progress) -> Mutation:
    references = [source for source in problem.references if source.language == HOST_LANGUAGE]
    if not references:
        raise InputError(f"{problem.path}: mutants are made of a Python reference; add one")
    progress("Preparing the test set")
    pool.bench.test_set(problem)
    mutants, suspects = [], []
    for reference, judgement in zip(
        references, pool.map(Job(problem, r) for r in references), strict=True
    ):
        if judgement.verdict is not Verdict.AC:
            raise ProblemError(
                f"{reference.name}: the reference gets {judgement.verdict}: {judgement.message}"
            )
        case_seconds = {case.name: case.time_ms / 1000 for case in judgement.cases}
        for mutant in mutants_of(reference):
            mutants.append(mutant)
            suspects.append(Suspect(problem, mutant.source, case_seconds))
    trials = try_all(pool, problem, suspects, "mutants", progress)
    survivors = (pair for pair in zip(mutants, trials, strict=True) if pair[1].killed_by is None)
    return Mutation(len(mutants), tuple(survivors))


def try_all(
    pool: Pool, problem: Problem, suspects: list[Suspect], what: str, progress: Progress
) -> Iterator[Trial]:
    progress("Preparing inputs to search with")
    list(pool.map(preparations(problem)))
    for done, trial in enumerate(pool.map(suspects), 1):
        progress(f"Tried {done} of {len(suspects)} {what}")
        yield trial
