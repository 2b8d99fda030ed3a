"""Seeing that every submission gets a ruling, whatever goes wrong on the way."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from judge.contest.contest import Contest, Result
from judge.contest.dispatch import Dispatcher, Ticket
from judge.contest.problems import Entry, Judges
from judge.contest.records import Account, Change, Submission
from judge.contest.refusals import NotSaved, TooFast
from judge.contest.throttle import Throttle
from judge.engine.custom_run import CustomResult, CustomRun
from judge.engine.job import Job
from judge.engine.pool.work import Work
from judge.model.errors import JudgeError
from judge.model.judgement import Judgement, Verdict
from judge.model.source import Source
from judge.search.explained import ExplainedJob

_LONGEST_WAIT = 30
_log = logging.getLogger(__name__)


class Judging:
    def __init__(self, contest: Contest, pool: Judges, first_wait: float = 1) -> None:
        self.dispatcher = Dispatcher(pool, lambda: contest.announce(Change("queue")))
        self.faults: dict[int, str] = {}
        """Why each submission that is being retried failed last time."""
        self._contest, self._first_wait = contest, first_wait
        self._tasks: set[asyncio.Task[None]] = set()
        self._explaining: set[int] = set()
        self._trying: set[str] = set()
        self._tries = Throttle("tries", contest.config.submissions_per_minute)

    def start(self) -> None:
        """Take up whatever the last run left unjudged, and all that comes."""
        contest = self._contest
        for each in contest.submissions.values():
            if each.id not in contest.rulings and each.problem in contest.entries:
                self.spawn(self._see_through(each))
        contest.listeners.append(self._notice)
        self.spawn(self._keep_time())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _keep_time(self) -> None:
        pool = self.dispatcher.pool
        condition = pool.condition
        while True:
            self._contest.tick()
            if condition != (condition := pool.condition):
                self._contest.announce(Change("queue"))
            self.dispatcher.fill()
            await asyncio.sleep(0.2)

    def _notice(self, change: Change) -> None:
        if change.kind == "submission":
            self.spawn(self._see_through(self._contest.submissions[int(change.key)]))

    async def _see_through(self, submission: Submission) -> None:
        wait = self._first_wait
        purpose = "practice" if submission.practice else "submission"
        while True:
            result = await self.judge(submission, purpose, urgent=True)
            fault = result.judgement.message
            if result.judgement.verdict is not Verdict.JE:
                try:
                    self._contest.rule([result])
                    self.faults.pop(submission.id, None)
                    return
                except Exception as error:
                    if submission.id in self._contest.rulings:
                        raise
                    fault = str(error) or repr(error)
            if self.faults.get(submission.id) != fault:
                _log.warning("submission %d will be judged again: %s", submission.id, fault)
            self.faults[submission.id] = fault
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)

    async def judge(
        self, submission: Submission, purpose: str, *, urgent: bool, kind: type[Job] = Job
    ) -> Result:
        """By the problem as it stands when the result comes. Any fault gives JE."""
        contest = self._contest
        used = contest.entries[submission.problem]

        def job() -> Job:
            nonlocal used
            used = contest.entries[submission.problem]
            return kind(used.problem, contest.source(submission))

        while True:
            ticket = Ticket(submission.team, purpose, submission.id, urgent)
            try:
                judgement = await self.dispatcher.run(ticket, job)
            except Exception as error:
                unread = Source(submission.file_name, "", submission.language)
                judgement = Job(used.problem, unread).crashed(str(error) or repr(error))
            if used.fingerprint == contest.entries[submission.problem].fingerprint:
                ended = contest.now()
                started = max(submission.time, min(ticket.started or ended, ended))
                return Result(submission.id, judgement, used.fingerprint, started, ended)

    def explain(self, submission: Submission) -> bool:
        """Set off the search for the smallest failing input, if due. Whether it is under way."""
        ruling = self._contest.ruling(submission.id)
        if ruling is None or ruling.verdict not in (Verdict.WA, Verdict.RTE):
            return False
        if submission.problem not in self._contest.entries:
            return False
        if ruling.id not in self._explaining and not self._contest.store.explanation(ruling.id):
            self._explaining.add(ruling.id)
            self.spawn(self._explain(submission, ruling.id))
        return ruling.id in self._explaining

    async def _explain(self, submission: Submission, ruling: int) -> None:
        result = await self.judge(submission, "smallest input", urgent=False, kind=ExplainedJob)
        self._explaining.discard(ruling)
        with suppress(NotSaved):
            self._contest.store.add_explanation(ruling, result.judgement)
            self._contest.announce(Change("explanation", str(submission.id)))

    async def try_examples(self, account: Account, entry: Entry, source: Source) -> Judgement:
        job = Job(entry.problem, source, samples=True, all_cases=True)
        judgement: Judgement = await self._try(account, job)
        return judgement

    async def try_input(
        self, account: Account, entry: Entry, source: Source, input: bytes
    ) -> CustomResult:
        result: CustomResult = await self._try(account, CustomRun(entry.problem, source, input))
        return result

    async def _try(self, account: Account, work: Work[Any]) -> Any:
        self._contest.require_open(account, self._contest.now())
        if account.username in self._trying:
            raise TooFast("tries at once", 1)
        self._tries.take(account.username)
        self._trying.add(account.username)
        try:
            ticket = Ticket(account.username, "try", None, urgent=True)
            result: Any = await self.dispatcher.run(ticket, lambda: work)
        finally:
            self._trying.discard(account.username)
        if result.verdict is Verdict.JE:
            # Its text is the organiser's: it may quote a checker or a reference.
            _log.warning("a try by %s failed: %s", account.username, result.message)
            raise JudgeError("the judge failed, through no fault of yours; try again")
        return result
