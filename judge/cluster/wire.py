"""A job and its result as JSON."""

import msgspec
from msgspec import Struct

from judge.engine.custom_run import CustomResult, CustomRun
from judge.engine.job import Job
from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.search.explained import ExplainedJob, ShrunkJob

Portable = Job | CustomRun

_JOBS = {kind.__name__: kind for kind in (Job, ExplainedJob, ShrunkJob)}
_OPTIONS = "samples", "all_cases", "all_visible", "until_failure"


class Order(Struct, frozen=True):
    bundle: str
    kind: str
    source: Source
    samples: bool = False
    all_cases: bool = False
    input: bytes = b""
    all_visible: bool = False
    until_failure: bool = False

    def work(self, problem: Problem) -> Portable:
        if self.kind == CustomRun.__name__:
            return CustomRun(problem, self.source, self.input)
        options = {name: getattr(self, name) for name in _OPTIONS}
        return _JOBS[self.kind](problem, self.source, **options)


class Reply(Struct, frozen=True, omit_defaults=True):
    """At most one of these is given. With none, the job is handed back untried."""

    judgement: Judgement | None = None
    custom: CustomResult | None = None
    bad_input: str | None = None
    failure: str | None = None
    """It was tried and gave no result."""
    bundle_missing: bool = False


def order_for(work: Portable, bundle: str) -> Order:
    common = bundle, type(work).__name__, work.source
    if isinstance(work, CustomRun):
        return Order(*common, input=work.input)
    return Order(*common, **{name: getattr(work, name) for name in _OPTIONS})


def languages_needed(work: Portable) -> set[str]:
    """The source's, and those of the problem's own programs that the job may run."""
    problem = work.problem
    sources = [
        work.source,
        *(program.source for program in (problem.checker, problem.interactor) if program),
    ]
    if isinstance(work, ExplainedJob):
        sources += [*problem.references[:1], *(program.source for program in problem.validators)]
    return {source.language for source in sources}


def packed(job: str, reply: Reply) -> bytes:
    return job.encode() + b" " + msgspec.json.encode(reply)


def unpacked(message: bytes) -> tuple[str, Reply]:
    """The job's id stands apart, so that even a reply that cannot be read is known to be its."""
    job, _, body = message.partition(b" ")
    try:
        reply = msgspec.json.decode(body, type=Reply)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        reply = Reply(failure=f"its result could not be read ({error})")
    return job.decode(errors="replace"), reply
