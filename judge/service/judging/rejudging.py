"""Reading a fixed problem again, and judging its submissions again without yet changing a score."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from judge.model.judgement import Verdict
from judge.service.events import Change
from judge.service.judging.judging import Judging
from judge.service.judging.verification import verified
from judge.service.problems import ServedProblem, load_served
from judge.service.records import JudgementRecord, SubmissionRecord
from judge.service.refusals import NotAllowed
from judge.service.rejudge import Rejudge
from judge.service.service import Service
from judge.service.submissions import NewJudgement, group_scores


class Rejudging:
    """One rejudge at a time. Until it is applied it is a preview, and a restart forgets it."""

    def __init__(self, service: Service[Any, Any], judging: Judging) -> None:
        self._service, self._judging = service, judging
        self._verifier = ThreadPoolExecutor(1)

    @property
    def current(self) -> Rejudge | None:
        return self._service.rejudge

    async def reload(self, entry: ServedProblem) -> ServedProblem:
        """If the files verify, they are the problem from now on. If not, nothing changes."""
        self._require_none()
        pool = self._judging.dispatcher.pool

        def read() -> ServedProblem:
            return verified([load_served(entry.label, Path(entry.problem.path), entry.seed)], pool)[
                0
            ]

        fresh = await asyncio.get_running_loop().run_in_executor(self._verifier, read)
        self._require_none()
        self._service.problems.put(fresh)
        return fresh

    def begin(self, title: str, submissions: Sequence[SubmissionRecord]) -> None:
        self._require_none()
        service = self._service
        judged = [
            s
            for s in submissions
            if s.id in service.submissions.judgements and s.problem in service.problems
        ]
        service.rejudge = rejudge = Rejudge(title, judged)

        async def again(submission: SubmissionRecord) -> None:
            result = await self._judging.judge(submission, "rejudge", urgent=False)
            rejudge.results[submission.id] = result
            service.events.announce(Change("queue"))

        rejudge.tasks = [self._judging.spawn(again(each)) for each in judged]

    def _require_none(self) -> None:
        if self.current:
            raise NotAllowed("a rejudge is open; apply or discard it first")

    def changes(
        self, *, by_group: bool
    ) -> list[tuple[SubmissionRecord, JudgementRecord, NewJudgement]]:
        """`by_group` is whether other points, with the same verdict, are a change."""
        found = []
        for number, result in sorted(self.current.results.items()) if self.current else ():
            old, new = self._service.submissions.judgements[number][-1], result.judgement
            rescored = by_group and group_scores(new) != old.groups
            if new.verdict is not Verdict.JE and (new.verdict is not old.verdict or rescored):
                found.append((self._service.submissions[number], old, result))
        return found

    def apply(self) -> None:
        """A submission on which the judge failed keeps the judgement that it had."""
        if not (self.current and self.current.finished):
            raise NotAllowed("no finished rejudge is waiting to be applied")
        results = [result for _, result in sorted(self.current.results.items())]
        self._service.submissions.record(
            [each for each in results if each.judgement.verdict is not Verdict.JE]
        )
        self.discard()

    def discard(self) -> None:
        for task in self.current.tasks if self.current else ():
            task.cancel()
        self._service.rejudge = None
        self._service.events.announce(Change("queue"))
