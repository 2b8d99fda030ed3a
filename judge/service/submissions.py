"""Every submission, with each judgement that it has had."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from judge.model.judgement import Judgement, Verdict
from judge.model.source import Source
from judge.service.events import Change, Events
from judge.service.index import Index
from judge.service.problems import Problems
from judge.service.records import JudgementRecord, S
from judge.service.storage.store import ServiceStore
from judge.service.throttle import Throttle


class NewJudgement(Struct, frozen=True):
    """One that is not yet stored."""

    submission: int
    judgement: Judgement
    fingerprint: str
    started: float
    ended: float


class Submissions(Index[int, S]):
    def __init__(
        self, store: ServiceStore[Any, S], events: Events, problems: Problems, per_minute: int
    ) -> None:
        super().__init__((each.id, each) for each in store.submissions())
        self._store, self._events, self._problems = store, events, problems
        self.throttle = Throttle("submissions", per_minute)
        self.by_owner: defaultdict[str, list[S]] = defaultdict(list)
        for submission in self.values():
            self.by_owner[submission.owner].append(submission)
        self.judgements: dict[int, list[JudgementRecord]] = {}
        """Each judged submission's, the oldest first."""
        for summary in (summaries := store.judgement_summaries()):
            self.judgements.setdefault(summary.submission, []).append(summary)
        self._last_judgement = len(summaries)
        self.to_finish: set[int] = set()
        """Those that were judged only up to their first failure, and now need a score."""
        self.unjudged = {each.id for each in self.values() if self._awaits_verdict(each)}

    def judgement(self, submission: int) -> JudgementRecord | None:
        """The one that stands."""
        summaries = self.judgements.get(submission)
        return summaries[-1] if summaries else None

    def source(self, submission: S) -> Source:
        return self._store.source(submission.id)

    def finish_those_cut_short(self) -> None:
        failed = (own[-1] for own in self.judgements.values() if own[-1].verdict is not Verdict.AC)
        self.to_finish = {r.submission for r in failed if self._store.judgement(r.id).is_cut_short}
        self.unjudged |= {n for n in self.to_finish if self[n].problem in self._problems}

    def _awaits_verdict(self, submission: S) -> bool:
        latest = self.judgement(submission.id)
        return submission.problem in self._problems and (not latest or latest.verdict is Verdict.JE)

    def add(self, owner: str, problem: str, source: Source, time: float, **fields: Any) -> S:
        """When this returns, it is on the disk. `fields` are the rest of a server's record."""
        self.throttle.check(owner)
        submission = self._store.submission_type(
            len(self) + 1, owner, problem, source.language, source.file_name, time, **fields
        )
        self._store.add_submissions([(submission, source)])
        self.throttle.count(owner)
        self.follow(submission)
        return submission

    def follow(self, submission: S) -> None:
        """One that is on the disk already, with the next id."""
        self._items[submission.id] = submission
        self.by_owner[submission.owner].append(submission)
        self.unjudged.add(submission.id)
        self._events.announce(Change("submission", str(submission.id)))

    def record(self, results: Sequence[NewJudgement]) -> None:
        """Make these judgements stand: all of them, or none."""
        summaries = [_summary(n, each) for n, each in enumerate(results, self._last_judgement + 1)]
        self._store.add_judgements(zip(summaries, (r.judgement for r in results), strict=True))
        self._last_judgement += len(summaries)
        for summary in summaries:
            self.judgements.setdefault(summary.submission, []).append(summary)
            self.to_finish.discard(summary.submission)
            if not self._awaits_verdict(self[summary.submission]):
                self.unjudged.discard(summary.submission)
            self._events.announce(Change("judgement", str(summary.submission)))


def _summary(number: int, result: NewJudgement) -> JudgementRecord:
    judgement = result.judgement
    return JudgementRecord(
        id=number,
        submission=result.submission,
        verdict=judgement.verdict,
        score=judgement.score or 0,
        groups=group_scores(judgement),
        slowest_ms=max((case.time_ms for case in judgement.cases), default=0),
        fingerprint=result.fingerprint,
        started=result.started,
        ended=result.ended,
    )


def group_scores(judgement: Judgement) -> dict[str, float]:
    """As a record keeps them: only the groups that earned something."""
    return {group.name: group.score for group in judgement.groups if group.score}
