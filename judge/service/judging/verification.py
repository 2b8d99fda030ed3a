"""Trying a server's problems before anyone sees them."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.engine.job import Job
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.service.judging.dispatch import JudgePool
from judge.service.problems import ServedProblem


def verified(entries: Sequence[ServedProblem], pool: JudgePool) -> list[ServedProblem]:
    """Build and validate each test set, and see every reference pass it. This also warms the pool.

    It uses the pool's bench, so it is for one thread at a time.
    """
    deepest = max((len(entry.problem.references) for entry in entries), default=0)
    # One of each problem first, so that the test sets are built side by side.
    runs = [
        (entry.problem, pool.submit(Job(entry.problem, entry.problem.references[index])))
        for index in range(deepest)
        for entry in entries
        if index < len(entry.problem.references)
    ]
    for problem, run in runs:
        judgement = run.result()
        if judgement.verdict is Verdict.JE:
            raise JudgeError(judgement.message)
        if judgement.verdict is not Verdict.AC:
            where = f" on {judgement.failure.case}" if judgement.failure else ""
            raise InputError(
                f"{problem.path}: the reference {judgement.source} gets {judgement.verdict}"
                f"{where}: {judgement.message}; 'judge verify' tells more"
            )
    try:
        return [replace(e, cases=len(pool.bench.test_set(e.problem).cases)) for e in entries]
    finally:
        pool.bench.reset()
