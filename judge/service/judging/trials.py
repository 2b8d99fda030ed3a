"""Running code on the examples, or on a user's own input, with nothing recorded."""

import logging
from typing import Any

from judge.engine.custom_run import CustomResult, CustomRun
from judge.engine.job import Job
from judge.engine.pool.work import Work
from judge.model.errors import JudgeError
from judge.model.judgement import Judgement, Verdict
from judge.model.source import Source
from judge.service.judging.dispatch import Dispatcher, Ticket
from judge.service.problems import ServedProblem
from judge.service.records import Account
from judge.service.refusals import TooFast
from judge.service.service import Service
from judge.service.throttle import Throttle

_log = logging.getLogger(__name__)


class TrialRuns:
    def __init__(self, service: Service[Any, Any], dispatcher: Dispatcher) -> None:
        self._service, self._dispatcher = service, dispatcher
        self._running: set[str] = set()
        self._throttle = Throttle("tries", service.quotas.submissions_per_minute)

    async def on_examples(
        self, account: Account, entry: ServedProblem, source: Source
    ) -> Judgement:
        job = Job(entry.problem, source, samples=True, all_cases=True)
        judgement: Judgement = await self._run(account, job)
        return judgement

    async def on_input(
        self, account: Account, entry: ServedProblem, source: Source, input: bytes
    ) -> CustomResult:
        result: CustomResult = await self._run(account, CustomRun(entry.problem, source, input))
        return result

    async def _run(self, account: Account, work: Work[Any]) -> Any:
        self._service.require_open(account, self._service.now())
        if account.username in self._running:
            raise TooFast("runs at once: your other one has not finished", 1)
        self._throttle.take(account.username)
        self._running.add(account.username)
        try:
            ticket = Ticket(account.username, "try", None, urgent=True)
            result: Any = await self._dispatcher.run(ticket, lambda: work)
        finally:
            self._running.discard(account.username)
        if result.verdict is Verdict.JE:
            # Its text is for the staff: it may quote a checker or a reference.
            _log.warning("a try by %s failed: %s", account.username, result.message)
            raise JudgeError("the judge failed, through no fault of yours; try again")
        return result
