"""The API's objects, as one viewer may see them."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any

from judge.contest import visibility
from judge.contest.contest import Contest
from judge.contest.records import Clarification, ContestAccount, ContestSubmission
from judge.contest.timing.notation import format_elapsed
from judge.languages import registry
from judge.model.judgement import Verdict
from judge.model.limits import KIB, MIB
from judge.service.records import JudgementRecord

Json = dict[str, Any]
_COLOURS = (
    *(("red", "#d7263d"), ("blue", "#1b6fd8"), ("green", "#2e9e4f"), ("yellow", "#f2c500")),
    *(("purple", "#8e44ad"), ("orange", "#f07c00"), ("cyan", "#17b8c9"), ("pink", "#f08bb5")),
    *(("brown", "#8a5a2b"), ("lime", "#9acd32"), ("black", "#222222"), ("white", "#ffffff")),
)


def absolute(moment: float | None) -> str | None:
    if moment is None:
        return None
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def relative(seconds: float) -> str:
    whole, milliseconds = divmod(int(abs(seconds) * 1000), 1000)
    return f"{'-' * (seconds < 0)}{format_elapsed(whole)}.{milliseconds:03}"


def language_id(name: str) -> str:
    """A stored submission may be in a language that has since been removed."""
    return next((each.contest_api_id for each in registry.languages() if each.name == name), name)


class ApiView:
    def __init__(self, contest: Contest, viewer: ContestAccount | None) -> None:
        self._contest, self.viewer = contest, viewer
        self._scored = contest.config.rules.kind == "ioi"
        self.collections: dict[str, Callable[[], Iterator[Json]]] = {
            "judgement-types": self._judgement_types,
            "languages": self._languages,
            "problems": self._problems,
            "groups": lambda: iter(()),
            "organizations": lambda: iter(()),
            "teams": lambda: map(self.team, contest.teams),
            "accounts": self._accounts,
            "submissions": self._submissions,
            "judgements": self._judgements,
            "clarifications": self._clarifications,
        }
        """In an order in which each refers only to those before it."""

    def contest(self) -> Json:
        config, clock = self._contest.config, self._contest.clock
        freeze = relative(clock.frozen_span) if clock.frozen_span else None
        return {
            "id": config.id,
            "name": config.title,
            "formal_name": config.title,
            "shortname": config.id,
            "start_time": absolute(clock.start),
            "duration": relative(clock.length),
            "scoreboard_freeze_duration": freeze,
            "scoreboard_thaw_time": absolute(clock.thawed),
            "scoreboard_type": "score" if self._scored else "pass-fail",
            **({} if self._scored else {"penalty_time": relative(60 * config.rules.penalty)}),
        }

    def state(self) -> Json:
        contest, clock, now = self._contest, self._contest.clock, self._contest.now()
        phase = clock.phase(now)
        ended = clock.moment(clock.length) if phase == "over" else None
        frozen = clock.moment(clock.freezes_at or 0) if clock.has_frozen(now) else None
        return {
            "started": absolute(clock.start) if phase != "before" else None,
            "frozen": absolute(frozen),
            "ended": absolute(ended),
            "thawed": absolute(clock.thawed),
            "finalized": absolute(self._finalized(ended)) if ended and contest.is_final else None,
            # Practice goes on, and the organiser may yet rejudge.
            "end_of_updates": None,
        }

    def _finalized(self, ended: float) -> float:
        """When the last submission that counts got its first verdict, if that was after the end."""
        contest = self._contest
        counted = (
            own
            for n, own in contest.submissions.judgements.items()
            if contest.counts(contest.submissions[n])
        )
        return max(ended, 0, *(own[0].ended for own in counted))

    def _judgement_types(self) -> Iterator[Json]:
        for verdict in Verdict:
            yield {
                "id": verdict.value,
                "name": verdict.meaning.title(),
                "penalty": verdict not in (Verdict.AC, Verdict.CE, Verdict.JE),
                "solved": verdict is Verdict.AC,
            }

    def _languages(self) -> Iterator[Json]:
        for language in self._contest.languages.values():
            yield {
                "id": language.contest_api_id,
                "name": language.title,
                "entry_point_required": False,
                "extensions": [ending.lstrip(".") for ending in language.extensions],
            }

    def _problems(self) -> Iterator[Json]:
        for index, entry in enumerate(visibility.problems(self._contest, self.viewer)):
            limits, (colour, rgb) = entry.problem.limits, _COLOURS[index % len(_COLOURS)]
            yield {
                "id": entry.id,
                "label": entry.label,
                "name": entry.problem.title,
                "ordinal": index + 1,
                "color": colour,
                "rgb": rgb,
                "time_limit": round(limits.time, 3),
                "memory_limit": limits.memory // MIB,
                "output_limit": -(-limits.output // MIB),
                "code_limit": self._contest.quotas.source_limit // KIB,
                "test_data_count": entry.cases,
                **({"max_score": entry.problem.max_score} if self._scored else {}),
            }

    def team(self, team: ContestAccount) -> Json:
        name = team.username
        return {"id": name, "label": name, "name": team.name, "hidden": not team.is_ranked}

    def account(self, account: ContestAccount) -> Json:
        return {
            "id": account.username,
            "username": account.username,
            "name": account.name,
            "type": account.role,
            "team_id": None if account.is_admin else account.username,
        }

    def _accounts(self) -> Iterator[Json]:
        if visibility.is_admin(self.viewer):
            return map(self.account, self._contest.accounts.values())
        return map(self.account, [self.viewer] if self.viewer else [])

    def _known(self, submission: ContestSubmission) -> bool:
        return submission.problem in self._contest.problems and visibility.knows_of(
            self.viewer, submission
        )

    def submission(self, submission: ContestSubmission) -> Json | None:
        if not self._known(submission):
            return None
        owned = visibility.owns(self.viewer, submission)
        href = f"contests/{self._contest.config.id}/submissions/{submission.id}/files"
        files = [{"href": href, "filename": "files.zip", "mime": "application/zip"}]
        return {
            "id": str(submission.id),
            "language_id": language_id(submission.language),
            "problem_id": submission.problem,
            "team_id": submission.team,
            "time": absolute(submission.time),
            "contest_time": relative(submission.elapsed),
            "entry_point": submission.entry_point if owned else None,
            "files": files if owned else [],
        }

    def _submissions(self) -> Iterator[Json]:
        return filter(None, map(self.submission, list(self._contest.submissions.values())))

    def judgements_of(self, submission: ContestSubmission) -> list[Json]:
        contest = self._contest
        if not (
            self._known(submission) and visibility.sees_result(contest, self.viewer, submission)
        ):
            return []
        summaries = contest.submissions.judgements.get(submission.id, [])
        return [self._judgement(each, each is summaries[-1]) for each in summaries]

    def _judgement(self, summary: JudgementRecord, current: bool) -> Json:
        clock = self._contest.clock
        timed = visibility.sees_hidden_cases(self._contest, self.viewer)
        return {
            "id": str(summary.id),
            "submission_id": str(summary.submission),
            "judgement_type_id": summary.verdict.value,
            **({"score": summary.score} if self._scored else {}),
            "current": current,
            "start_time": absolute(summary.started),
            "start_contest_time": relative(clock.elapsed(summary.started)),
            "end_time": absolute(summary.ended),
            "end_contest_time": relative(clock.elapsed(summary.ended)),
            "max_run_time": _in_seconds(summary.slowest_ms) if timed else None,
        }

    def _judgements(self) -> Iterator[Json]:
        for submission in list(self._contest.submissions.values()):
            yield from self.judgements_of(submission)

    def clarification(self, message: Clarification) -> Json | None:
        if not message.is_for(self.viewer):
            return None
        earlier = self._contest.clarifications.get(message.reply_to or 0)
        recipients = visibility.recipients(self.viewer, message)
        named = any(
            e.id == message.problem for e in visibility.problems(self._contest, self.viewer)
        )
        return {
            "id": str(message.id),
            "from_team_id": message.sender,
            # The name before 2026-01. A tool that knows no other takes null for "everyone".
            "to_team_id": recipients[0] if recipients else None,
            "to_team_ids": recipients or None,
            "to_group_ids": None,
            "reply_to_id": str(earlier.id) if earlier and earlier.is_for(self.viewer) else None,
            "problem_id": message.problem if named else None,
            "text": message.text,
            "time": absolute(message.time),
            "contest_time": relative(message.elapsed),
        }

    def _clarifications(self) -> Iterator[Json]:
        return filter(None, map(self.clarification, list(self._contest.clarifications.values())))


def _in_seconds(milliseconds: float) -> float:
    """Whole milliseconds. Validators test that by dividing floats, which fails for a few
    values, such as 0.043; those are rounded up to the next that passes."""
    count = -int(-milliseconds // 1)
    while (count / 1000 / 0.001) % 1:
        count += 1
    return count / 1000
