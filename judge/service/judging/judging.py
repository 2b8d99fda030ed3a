"""Seeing that every submission gets a judgement, whatever goes wrong on the way."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from judge.engine.job import Job
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.search.explained import ExplainedJob
from judge.service.events import Change
from judge.service.judging.dispatch import Dispatcher, JudgePool, Ticket
from judge.service.records import SubmissionRecord
from judge.service.refusals import NotSaved
from judge.service.service import Service
from judge.service.submissions import NewJudgement

_LONGEST_WAIT = 30
_log = logging.getLogger(__name__)
_MOST_SPARE_CORES = 3
"""Every worker keeps a sandbox warm for each that it has used."""


def can_be_explained(verdict: Verdict, problem: Problem) -> bool:
    return verdict in (Verdict.WA, Verdict.RTE, Verdict.TLE) and not problem.suite


class Judging:
    def __init__(self, service: Service[Any, Any], pool: JudgePool, first_wait: float = 1) -> None:
        self.dispatcher = Dispatcher(pool, lambda: service.events.announce(Change("queue")))
        self.faults: dict[int, str] = {}
        """Why each submission that is being retried failed last time."""
        self._service, self._first_wait = service, first_wait
        self._tasks: set[asyncio.Task[None]] = set()
        self._under_way: set[int] = set()
        self._explaining: set[int] = set()

    def start(self) -> None:
        """Take up whatever the last run left unjudged, and all that comes."""
        self._take_up()
        self._service.events.subscribe(self._notice)
        self.spawn(self._watch_pool())

    def _take_up(self) -> None:
        service = self._service
        never = service.submissions.keys() - service.submissions.judgements.keys()
        for number in sorted(never | service.submissions.to_finish):
            if service.submissions[number].problem in service.problems:
                self._begin(number)

    def _begin(self, number: int) -> None:
        if number not in self._under_way:
            self._under_way.add(number)
            task = self.spawn(self._see_through(self._service.submissions[number]))
            task.add_done_callback(lambda _: self._under_way.discard(number))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _watch_pool(self) -> None:
        pool = self.dispatcher.pool
        condition = pool.condition
        while True:
            if condition != (condition := pool.condition):
                self._service.events.announce(Change("queue"))
            self.dispatcher.fill()
            await asyncio.sleep(0.2)

    def _notice(self, change: Change) -> None:
        if change.kind == "submission":
            self._begin(int(change.key))
        elif change.kind == "problem":
            self._take_up()

    async def _see_through(self, submission: SubmissionRecord) -> None:
        wait = self._first_wait
        while True:
            result = await self.judge(submission, submission.purpose, urgent=True)
            fault = result.judgement.message
            if result.judgement.verdict is not Verdict.JE:
                try:
                    self._service.submissions.record([result])
                    self.faults.pop(submission.id, None)
                    return
                except Exception as error:
                    known = self._service.submissions
                    if submission.id in known.judgements and submission.id not in known.to_finish:
                        raise
                    fault = str(error) or repr(error)
            if self.faults.get(submission.id) != fault:
                _log.warning("submission %d will be judged again: %s", submission.id, fault)
            self.faults[submission.id] = fault
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)

    async def judge(
        self, submission: SubmissionRecord, purpose: str, *, urgent: bool, kind: type[Job] = Job
    ) -> NewJudgement:
        """By the problem as it stands when the result comes. Any fault gives JE."""
        service = self._service
        used = service.problems[submission.problem]

        def job() -> Job:
            nonlocal used
            used = service.problems[submission.problem]
            source = service.submissions.source(submission)
            return kind(
                used.problem,
                source,
                all_visible=service.runs_all_visible,
                until_failure=kind is Job and not service.needs_scores,
                spare_cores=min(self.dispatcher.idle_workers, _MOST_SPARE_CORES) * urgent,
            )

        while True:
            ticket = Ticket(submission.owner, purpose, submission.id, urgent)
            try:
                judgement = await self.dispatcher.run(ticket, job)
            except Exception as error:
                unread = Source(submission.file_name, "", submission.language)
                judgement = Job(used.problem, unread).crashed(str(error) or repr(error))
            if used.fingerprint == service.problems[submission.problem].fingerprint:
                ended = service.now()
                started = max(submission.time, min(ticket.started or ended, ended))
                return NewJudgement(submission.id, judgement, used.fingerprint, started, ended)

    def explain(self, submission: SubmissionRecord) -> bool:
        """Set off the search for the smallest failing input, if due. Whether it is under way."""
        summary = self._service.submissions.judgement(submission.id)
        entry = self._service.problems.get(submission.problem)
        if summary is None or entry is None or not can_be_explained(summary.verdict, entry.problem):
            return False
        if summary.id not in self._explaining and not self._service.store.explanation(summary.id):
            self._explaining.add(summary.id)
            self.spawn(self._explain(submission, summary.id))
        return summary.id in self._explaining

    async def _explain(self, submission: SubmissionRecord, judged: int) -> None:
        result = await self.judge(submission, "smallest input", urgent=False, kind=ExplainedJob)
        self._explaining.discard(judged)
        with suppress(NotSaved):
            self._service.store.add_explanation(judged, result.judgement)
            self._service.events.announce(Change("explanation", str(submission.id)))
