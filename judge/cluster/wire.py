"""A job and its result as JSON."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from judge.engine.job import Job
from judge.engine.tryout import Tryout, TryoutResult
from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.search.explained import ExplainedJob
from judge.version import __version__

Portable = Job | Tryout


class Order(Struct, frozen=True):
    version: str
    client: str
    job: str
    bundle: str
    kind: Literal["judge", "explain", "try"]
    source: Source
    samples: bool = False
    all_cases: bool = False
    input: bytes = b""

    def work(self, problem: Problem) -> Portable:
        if self.kind == "try":
            return Tryout(problem, self.source, self.input)
        kind = ExplainedJob if self.kind == "explain" else Job
        return kind(problem, self.source, self.samples, self.all_cases)


class Reply(Struct, frozen=True, omit_defaults=True):
    """Exactly one of these is given."""

    judgement: Judgement | None = None
    tryout: TryoutResult | None = None
    bad_input: str | None = None
    refusal: str | None = None
    bundle_missing: bool = False


def order_for(work: Portable, client: str, job: str, bundle: str) -> Order:
    common = __version__, client, job, bundle
    if isinstance(work, Tryout):
        return Order(*common, "try", work.source, input=work.input)
    kind: Any = "explain" if isinstance(work, ExplainedJob) else "judge"
    return Order(*common, kind, work.source, work.samples, work.all_cases)


def languages_needed(work: Portable) -> set[str]:
    """The source's, and those of the problem's own programs that the job may run."""
    problem = work.problem
    sources = [work.source, *(own.source for own in (problem.checker, problem.interactor) if own)]
    if isinstance(work, ExplainedJob):
        sources += [*problem.references[:1], *(own.source for own in problem.validators)]
    return {source.language for source in sources}


def as_text(message: Order | Reply) -> str:
    """Celery's own JSON reader revives tagged objects, so users' values travel inside a string."""
    return msgspec.json.encode(message).decode()


def reply_in(stored: bytes) -> Reply:
    """From Celery's record of a task's end."""
    try:
        record = msgspec.json.decode(stored)
        status, result = record["status"], record["result"]
        if status == "SUCCESS":
            return msgspec.json.decode(result, type=Reply)
        if status == "FAILURE" and result["exc_type"] != "WorkerLostError":
            return Reply(refusal=f"its worker failed: {result['exc_message']}")
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        return Reply(refusal=f"its result could not be read ({error})")
    return Reply(refusal="its worker died")
