"""Measuring a test set's strength by the share of mutants that it kills."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from judge.authoring.mutants import Mutant, mutants_of
from judge.authoring.suite_mutants import mutants_of_every_file
from judge.authoring.trials import BY_THE_COMPILER, Suspect, Trial, preparations
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.languages.registry import HOST_LANGUAGE
from judge.model.errors import InputError, ProblemError
from judge.problem.problem import Problem, passes_as_reference

Progress = Callable[[str], None]


class Mutation(Struct, frozen=True):
    mutants: int
    survivors: tuple[tuple[Mutant, Trial], ...]

    @property
    def killed(self) -> int:
        return self.mutants - len(self.survivors)


def mutate(pool: Pool, problem: Problem, progress: Progress) -> Mutation:
    suite = problem.suite
    references = [each for each in problem.references if suite or each.language == HOST_LANGUAGE]
    if suite and not references:
        raise InputError(
            f"{problem.path}: mutants are made of a solution; put one beside the test file, under "
            "the name that it imports, or give a 'reference' in a problem.yaml"
        )
    if not references:
        raise InputError(f"{problem.path}: mutants are made of a Python reference; add one")
    progress("Preparing the test set")
    pool.bench.test_set(problem)
    mutants, suspects = [], []
    for reference, judgement in zip(
        references, pool.map(Job(problem, r) for r in references), strict=True
    ):
        if not passes_as_reference(problem, judgement):
            raise ProblemError(
                f"{reference.name}: the reference gets {judgement.verdict}: {judgement.message}"
            )
        case_seconds = {case.name: case.time_ms / 1000 for case in judgement.cases}
        teachers = {*problem.target.provided, *(suite.own_names if suite else ())}
        for mutant in (
            mutants_of_every_file(reference, teachers) if suite else mutants_of(reference)
        ):
            mutants.append(mutant)
            suspects.append(Suspect(problem, mutant.source, case_seconds))
    tried = list(zip(mutants, try_all(pool, problem, suspects, "mutants", progress), strict=True))
    if suite:
        # No student could make that mistake and be marked.
        tried = [pair for pair in tried if pair[1].killed_by != BY_THE_COMPILER]
    return Mutation(len(tried), tuple(pair for pair in tried if pair[1].killed_by is None))


def try_all(
    pool: Pool, problem: Problem, suspects: list[Suspect], what: str, progress: Progress
) -> Iterator[Trial]:
    if not problem.suite:
        progress("Preparing inputs to search with")
        list(pool.map(preparations(problem)))
    for done, trial in enumerate(pool.map(suspects), 1):
        progress(f"Tried {done} of {len(suspects)} {what}")
        yield trial
