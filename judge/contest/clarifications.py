"""Questions, answers and announcements."""

from collections.abc import Sequence

from judge.contest.contest import Contest
from judge.contest.records import Clarification, ContestAccount
from judge.model.errors import InputError
from judge.service.refusals import NotAllowed

TEXT_LENGTH = 4000


def clarify(
    contest: Contest,
    author: ContestAccount,
    text: str,
    problem: str | None = None,
    recipients: Sequence[str] = (),
    reply_to: int | None = None,
) -> Clarification:
    """A team's question, or the organiser's word to some teams or, with none named, to all."""
    text = text.replace("\r\n", "\n").replace("\0", "").strip()
    if not 0 < len(text) <= TEXT_LENGTH:
        raise InputError(f"write a message of 1 to {TEXT_LENGTH:,} characters")
    earlier = contest.clarifications.get(reply_to or 0)
    if reply_to is not None and not (earlier and earlier.is_for(author)):
        raise InputError(f"there is no clarification {reply_to} to reply to")
    if not author.is_admin:
        if recipients:
            raise NotAllowed("a team can write to the organiser alone")
        if problem and contest.phase == "before":
            raise NotAllowed("the contest has not started")
        contest.clarifications.throttle.take(author.username)
    clarification = Clarification(
        id=len(contest.clarifications) + 1,
        sender=None if author.is_admin else author.username,
        recipients=tuple(dict.fromkeys(contest.team(each).username for each in recipients)),
        reply_to=reply_to,
        problem=contest.problems.find(problem).id
        if problem
        else earlier.problem
        if earlier
        else None,
        text=text,
        time=contest.now(),
        elapsed=contest.clock.elapsed(contest.now()),
    )
    contest.clarifications.add(clarification)
    return clarification
