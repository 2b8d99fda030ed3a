"""Judging many sources against one problem, where a bad source stops no other."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from judge.engine.job import Job
from judge.engine.pool import Pool
from judge.engine.workbench import Workbench
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Judgement

Result = Judgement | InputError


class Entry(Struct, frozen=True):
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
    entries = map(Entry, chain([first], jobs))
    try:
        # Here and once, so that a generator that hangs is not waited for again for each source.
        if not first.samples:
            pool.bench.test_set(first.problem)
    except JudgeError as error:
        unsafe = pool.bench.sandbox.unsafe
        for result in (entry.crashed(str(error)) for entry in entries):
            yield replace(result, unsafe=unsafe) if isinstance(result, Judgement) else result
        return
    yield from pool.map(entries)
