"""Judging many sources against one problem, where a bad source stops no other."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct

from judge.engine.job import Job, stamped
from judge.engine.pool.local import Pool
from judge.engine.workbench import Workbench
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Judgement

Result = Judgement | InputError


class BatchItem(Struct, frozen=True):
    job: Job | InputError

    def run(self, bench: Workbench) -> Result:
        try:
            return self.job.run(bench) if isinstance(self.job, Job) else self.job
        except InputError as error:
            return error

    def crashed(self, reason: str) -> Result:
        return self.job.crashed(reason) if isinstance(self.job, Job) else self.job


def judge_batch(
    pool: Pool, jobs: Iterable[Job | InputError], in_order: bool = True
) -> Iterator[tuple[int, Result]]:
    """Each result with its job's position. A source that could not be read keeps its place.

    Out of order, no result waits behind a slow one.
    """
    rest, head = iter(jobs), []
    for job in rest:
        head.append(job)
        if isinstance(job, Job):
            break
    items = map(BatchItem, chain(head, rest))
    results: Iterable[tuple[int, Result]]
    if not (head and isinstance(first := head[-1], Job)):
        results = enumerate(item.run(pool.bench) for item in items)
    elif fault := _prepare(pool, first):
        results = enumerate(item.crashed(fault) for item in items)
    else:
        results = enumerate(pool.map(items)) if in_order else pool.as_they_come(items)
    for place, result in results:
        # A job that crashed saw no workbench, so it could not say how it would have been run.
        if isinstance(result, Judgement) and not result.machine:
            result = stamped(result, pool.bench)
        yield place, result


def _prepare(pool: Pool, job: Job) -> str | None:
    """Here and once, so that a generator that hangs is not waited for again for each source."""
    try:
        if not job.samples:
            pool.bench.test_set(job.problem)
    except JudgeError as error:
        return str(error)
    return None
