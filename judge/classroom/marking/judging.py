"""Judges what the store lacks, and stores each judgement as it comes."""

import hashlib
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import msgspec

from judge.classroom.marking.full_marks import why_impassable
from judge.classroom.marking.store import JudgementLog
from judge.engine.job import Job
from judge.engine.pool.batch import judge_batch
from judge.engine.pool.local import Pool
from judge.languages.registry import toolchain_of
from judge.model.errors import InputError
from judge.model.judgement import Judgement, Verdict
from judge.model.source import Source
from judge.problem.fingerprint import fingerprint
from judge.problem.handed_in import require_units
from judge.problem.problem import Problem
from judge.search.explained import ExplainedJob

Progress = Callable[[str], None]

# Judgements from before revision 2 may hold a hidden input that is not marked as one, or a time-out
# that was yet to be measured again.
_REVISION = 2

_toolchain_of = cache(toolchain_of)


@dataclass(frozen=True, slots=True)
class Result:
    """As much of a judgement as is worth holding in memory for a whole class."""

    key: str
    verdict: Verdict
    score: float | None
    max_score: float
    fault: str
    """What went wrong, for JE."""
    passed_groups: tuple[str, ...]
    failed_groups: tuple[str, ...]
    behaviour: str
    """The same for two sources that fail on the same cases in the same way."""
    counterexample: str
    """The same for two sources with the same counterexample."""
    notes: tuple[str, ...] = ()
    tricks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judged:
    results: list[list[Result | InputError | None]]
    """For each problem, one for each source given. An error says why the problem cannot take it."""
    fresh: int
    """How many distinct sources had to be judged in this run."""


def judge_all(
    work: Sequence[tuple[Problem, Sequence[Source | None]]],
    store: JudgementLog,
    open_pool: Callable[[], Pool],
    unsafe: bool,
    progress: Progress,
) -> Judged:
    keys: list[list[str | None]] = []
    jobs: dict[str, Job] = {}
    for problem, sources in work:
        require_units(problem, sources)
        basis = _REVISION, problem.id, fingerprint(problem), unsafe
        keys.append([_key(basis, source) if source else None for source in sources])
        both = zip(keys[-1], sources, strict=True)
        jobs |= {
            key: ExplainedJob(problem, source, all_visible=True)
            for key, source in both
            if key and source
        }
    stored = (result_of(key, store.get(key)) for key in jobs if key in store)
    results: dict[str, Result | InputError]
    results = {result.key: result for result in stored if result.verdict is not Verdict.JE}
    waiting = {key: job for key, job in jobs.items() if key not in results}

    def keep(key: str, judgement: Judgement) -> None:
        store.add(key, judgement)
        results[key] = result_of(key, judgement)

    with ExitStack() as stack:
        pool = cache(lambda: stack.enter_context(open_pool()))
        if waiting:
            progress("Judging")
            for done, (key, outcome) in enumerate(_judged(pool(), waiting), 1):
                if isinstance(outcome, InputError):
                    results[key] = outcome
                else:
                    keep(key, outcome)
                progress(f"Judged {done} of {len(waiting)}")
        for (problem, _), problem_keys in zip(work, keys, strict=True):
            found = (results[key] for key in dict.fromkeys(problem_keys) if key)
            scored = [each for each in found if isinstance(each, Result) and each.score is not None]
            if scored and not any(result.score == result.max_score for result in scored):
                progress("Trying the reference")
                if fault := why_impassable(problem, lambda job: next(iter(pool().map([job])))):
                    for result in scored:
                        keep(result.key, jobs[result.key].crashed(fault))
    fresh = sum(isinstance(results[key], Result) for key in waiting)
    return Judged(
        [[results[key] if key else None for key in problem_keys] for problem_keys in keys], fresh
    )


def _judged(pool: Pool, jobs: Mapping[str, Job]) -> Iterator[tuple[str, Judgement | InputError]]:
    for _, group in groupby(jobs, key=lambda key: jobs[key].problem.id):
        keys = list(group)
        for index, result in judge_batch(pool, (jobs[key] for key in keys), in_order=False):
            yield keys[index], result


def _key(basis: object, source: Source) -> str:
    return _digest(basis, source.name, source.digest, _toolchain_of(source.language))


def result_of(key: str, judgement: Judgement) -> Result:
    failure, smallest = judgement.failure, judgement.counterexample
    failing = [(case.name, case.verdict) for case in judgement.cases if case.verdict != Verdict.AC]
    how = None
    if failure and failure.verdict is Verdict.WA:
        how = failure.got
    elif failure and failure.verdict is Verdict.RTE:
        how = failure.message.partition(":")[0]
    elif judgement.verdict is Verdict.CE:
        how = compile_error_kind(judgement)
    return Result(
        key,
        judgement.verdict,
        judgement.score,
        judgement.max_score,
        judgement.message if judgement.verdict is Verdict.JE else "",
        tuple(group.name for group in judgement.groups if group.verdict is Verdict.AC),
        tuple(group.name for group in judgement.groups if group.verdict is not Verdict.AC),
        _digest(judgement.verdict, failing, how),
        _digest(smallest and (smallest.args, smallest.got)),
        judgement.notes,
        judgement.tricks,
    )


def compile_error_kind(judgement: Judgement) -> str:
    """The first error's message, without the file and the place, which are each student's own."""
    first = judgement.message.partition("\n")[0]
    for name in {posixpath.basename(judgement.source), *(f.file for f in judgement.frames)}:
        first = first.removeprefix(f"{name}:")
    first = re.sub(r"^[\d:]*\s*(?:error: )?", "", first)
    return re.sub(r"\bline \d+", "line …", first)


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]
