"""Measuring a test set's strength by the share of mutants that it kills."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.authoring.combining import Combined, Compilation, combinations
from judge.authoring.mutants import Mutant
from judge.authoring.reference_mutants import can_be_mutated, mutants_of_reference
from judge.authoring.trials import BY_THE_COMPILER, Suspect, Trial, preparations
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.engine.pool.work import Work
from judge.languages.mutating.narrowing import NARROWED
from judge.languages.registry import HOST_LANGUAGE, missing_toolchain
from judge.model.errors import InputError, ProblemError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem, passes_as_reference

Progress = Callable[[str], None]


class Mutation(Struct, frozen=True):
    mutants: int
    survivors: tuple[tuple[Mutant, Trial], ...]
    suspects: tuple[Suspect, ...] = ()
    """How to run each survivor."""

    @property
    def killed(self) -> int:
        return self.mutants - len(self.survivors)


def mutable_references(problem: Problem) -> list[Source]:
    """One whose compiler is missing is passed over, unless there is no other."""
    references = list(filter(can_be_mutated, problem.references))
    return [each for each in references if not missing_toolchain(each.language)] or references


def mutate(pool: Pool, problem: Problem, progress: Progress, thorough: bool = False) -> Mutation:
    """If `thorough`, a narrowed type that survives is also tried on large inputs."""
    suite, references = problem.suite, mutable_references(problem)
    if suite and not references:
        raise InputError(
            f"{problem.path}: mutants are made of a solution; put one beside the test file, under "
            "the name that it imports, or give a 'reference' in a problem.yaml"
        )
    if not references:
        raise InputError(
            f"{problem.path}: mutants are made of a reference in Python, C++, Java or "
            "JavaScript; add one"
        )
    shares = [combinations(problem, each) for each in references]
    if pool.size > 1 and not suite:
        # The test set is built on one core, and these would wait for it with the others idle.
        early: list[Work[Any]] = [*map(Compilation, chain(*shares)), *preparations(problem)]
        for work in early:
            pool.submit(work)
    pool.bench.progress = progress
    pool.bench.test_set(problem)
    progress("Compiling the mutants")
    timed = (Job(problem, each, shares_runtime=False) for each in references)
    works: list[Work[Any]] = [*timed, *chain(*shares)]
    results = pool.map(works)
    judgements = list(islice(results, len(references)))
    planned: list[tuple[Mutant, Suspect]] = []
    for reference, judgement, share in zip(references, judgements, shares, strict=True):
        if not passes_as_reference(problem, judgement):
            raise ProblemError(
                f"{reference.name}: the reference gets {judgement.verdict}: {judgement.message}"
            )
        case_seconds = {case.name: case.time_ms / 1000 for case in judgement.cases}
        original = Suspect(problem, reference, case_seconds)
        for mutant, suspect in _suspects(original, islice(results, len(share))):
            is_searched = thorough and mutant.kind == NARROWED
            planned.append((mutant, replace(suspect, should_be=(Verdict.WA,) * is_searched)))
    trials = try_all(pool, problem, [suspect for _, suspect in planned], "mutants", progress)
    tried = [
        (mutant, suspect, trial)
        for (mutant, suspect), trial in zip(planned, trials, strict=True)
        # One that does not compile says nothing of the tests.
        if trial.killed_by != BY_THE_COMPILER
        or (not suite and mutant.source.language == HOST_LANGUAGE)
    ]
    alive = [each for each in tried if each[2].killed_by is None]
    return Mutation(
        len(tried),
        tuple((mutant, trial) for mutant, _, trial in alive),
        tuple(suspect for _, suspect, _ in alive),
    )


def _suspects(original: Suspect, programs: Iterable[Combined]) -> list[tuple[Mutant, Suspect]]:
    """Each mutant of a reference, with the cheapest way to run it."""
    mutants = dict(enumerate(mutants_of_reference(original.problem, original.source), 1))
    suspects = {number: replace(original, source=each.source) for number, each in mutants.items()}
    for combined in programs:
        suspects |= {n: replace(original, source=combined.source, mutant=n) for n in combined.held}
        for number in combined.wrong:
            del suspects[number]
    return [(mutants[number], suspect) for number, suspect in suspects.items()]


def try_all(
    pool: Pool, problem: Problem, suspects: list[Suspect], what: str, progress: Progress
) -> Iterator[Trial]:
    if not problem.suite:
        progress("Preparing inputs to search with")
        list(pool.map(preparations(problem)))
    for done, trial in enumerate(pool.map(suspects), 1):
        progress(f"Tried {done} of {len(suspects)} {what}")
        yield trial
