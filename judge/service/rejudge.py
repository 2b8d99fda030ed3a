"""New judgements of old submissions, which change no score until they are applied."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.model.judgement import Verdict
from judge.service.records import SubmissionRecord
from judge.service.submissions import NewJudgement


@dataclass
class Rejudge:
    title: str
    submissions: Sequence[SubmissionRecord]
    results: dict[int, NewJudgement] = field(default_factory=dict)
    tasks: list["asyncio.Task[None]"] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.submissions)

    @property
    def failures(self) -> list[NewJudgement]:
        return [each for each in self.results.values() if each.judgement.verdict is Verdict.JE]
