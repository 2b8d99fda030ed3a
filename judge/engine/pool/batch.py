"""Judging many sources against one problem, where a bad source stops no other."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from judge.engine.job import Job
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


def judge_batch(pool: Pool, jobs: Iterator[Job | InputError]) -> Iterator[Result]:
    """A result for each job, in order. A source that could not be read keeps its place."""
    for first in jobs:
        if isinstance(first, Job):
            break
        yield first
    else:
        return
    entries = map(BatchItem, chain([first], jobs))
    fault = _prepare(pool, first)
    yield from (_failed(pool, entry, fault) for entry in entries) if fault else pool.map(entries)


def judge_as_they_come(pool: Pool, jobs: Sequence[Job]) -> Iterator[tuple[int, Result]]:
    """Each result with its job's position, so that none waits to be stored behind a slow one."""
    if fault := _prepare(pool, jobs[0]):
        return enumerate(_failed(pool, BatchItem(job), fault) for job in jobs)
    return pool.as_they_come(map(BatchItem, jobs))


def _prepare(pool: Pool, job: Job) -> str | None:
    """Here and once, so that a generator that hangs is not waited for again for each source."""
    try:
        if not job.samples:
            pool.bench.test_set(job.problem)
    except JudgeError as error:
        return str(error)
    return None


def _failed(pool: Pool, entry: BatchItem, fault: str) -> Result:
    result = entry.crashed(fault)
    unsafe = pool.bench.sandbox.unsafe
    return replace(result, unsafe=unsafe) if isinstance(result, Judgement) else result
