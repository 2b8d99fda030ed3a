"""Reading a fixed problem again, and judging its submissions again without yet changing a score."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from judge.contest.contest import Contest, Result
from judge.contest.judging import Judging
from judge.contest.problems import Entry, load_entry, verified
from judge.contest.records import Change, Ruling, Submission
from judge.contest.refusals import NotAllowed
from judge.model.judgement import Verdict


@dataclass
class Rejudge:
    title: str
    submissions: Sequence[Submission]
    results: dict[int, Result] = field(default_factory=dict)
    tasks: list["asyncio.Task[None]"] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.submissions)

    @property
    def failures(self) -> list[Result]:
        return [each for each in self.results.values() if each.judgement.verdict is Verdict.JE]


class Rejudging:
    """One rejudge at a time. Until it is applied it is a preview, and a restart forgets it."""

    def __init__(self, contest: Contest, judging: Judging) -> None:
        self.current: Rejudge | None = None
        self._contest, self._judging = contest, judging
        self._verifier = ThreadPoolExecutor(1)

    async def reload(self, entry: Entry) -> Entry:
        """If the files verify, they are the problem from now on. If not, nothing changes."""
        self._require_none()
        seed, pool = self._contest.store.seed, self._judging.dispatcher.pool

        def read() -> Entry:
            return verified([load_entry(entry.label, Path(entry.problem.path), seed)], pool)[0]

        fresh = await asyncio.get_running_loop().run_in_executor(self._verifier, read)
        self._require_none()
        self._contest.set_entry(fresh)
        return fresh

    def begin(self, title: str, submissions: Sequence[Submission]) -> None:
        self._require_none()
        contest = self._contest
        judged = [
            s for s in submissions if s.id in contest.rulings and s.problem in contest.entries
        ]
        self.current = rejudge = Rejudge(title, judged)
        contest.is_under_review = any(map(contest.counts, judged))

        async def again(submission: Submission) -> None:
            result = await self._judging.judge(submission, "rejudge", urgent=False)
            rejudge.results[submission.id] = result
            contest.announce(Change("queue"))

        rejudge.tasks = [self._judging.spawn(again(each)) for each in judged]

    def _require_none(self) -> None:
        if self.current:
            raise NotAllowed("a rejudge is open; apply or discard it first")

    def changes(self) -> list[tuple[Submission, Ruling, Result]]:
        found = []
        for number, result in sorted(self.current.results.items()) if self.current else ():
            old, new = self._contest.rulings[number][-1], result.judgement
            groups = {group.name: group.score for group in new.groups if group.score}
            rescored = self._contest.config.rules.kind == "ioi" and groups != old.groups
            if new.verdict is not Verdict.JE and (new.verdict is not old.verdict or rescored):
                found.append((self._contest.submissions[number], old, result))
        return found

    def apply(self) -> None:
        """A submission on which the judge failed keeps the ruling that it had."""
        if not (self.current and self.current.finished):
            raise NotAllowed("no finished rejudge is waiting to be applied")
        results = [result for _, result in sorted(self.current.results.items())]
        self._contest.rule([each for each in results if each.judgement.verdict is not Verdict.JE])
        self.discard()

    def discard(self) -> None:
        for task in self.current.tasks if self.current else ():
            task.cancel()
        self.current, self._contest.is_under_review = None, False
        self._contest.announce(Change("queue"))
