"""Who may see what. Every page, API route and live event asks here."""

from msgspec.structs import replace

from judge.contest.contest import Contest
from judge.contest.problems import Entry
from judge.contest.records import Account, Clarification, Submission
from judge.contest.refusals import NotAllowed, NotFound
from judge.model.judgement import Judgement, Verdict
from judge.problem.problem import Group
from judge.reports.visibility import redacted


def is_admin(viewer: Account | None) -> bool:
    return viewer is not None and viewer.is_admin


def entries(contest: Contest, viewer: Account | None) -> list[Entry]:
    shown = is_admin(viewer) or contest.phase != "before"
    return list(contest.entries.values()) if shown else []


def entry(contest: Contest, viewer: Account | None, name: str) -> Entry:
    if not entries(contest, viewer):
        raise NotAllowed("the contest has not started")
    return contest.entry(name)


def owns(viewer: Account | None, submission: Submission) -> bool:
    return viewer is not None and (viewer.is_admin or viewer.username == submission.team)


def own_submission(contest: Contest, viewer: Account | None, number: str) -> Submission:
    """One whose source and feedback the viewer may read."""
    found = contest.submissions.get(read_id(number))
    if found is None or not owns(viewer, found):
        raise NotFound("you have no such submission")
    return found


def read_id(text: str) -> int:
    """0, which nothing has, for text that is no number."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


def knows_of(viewer: Account | None, submission: Submission) -> bool:
    return not submission.practice or owns(viewer, submission)


def sees_result(contest: Contest, viewer: Account | None, submission: Submission) -> bool:
    public = not (submission.practice or contest.clock.hides(submission.elapsed))
    return public or owns(viewer, submission)


def sees_hidden_cases(contest: Contest, viewer: Account | None) -> bool:
    return is_admin(viewer) or contest.phase == "over"


def feedback(contest: Contest, viewer: Account | None, submission: Submission) -> Judgement | None:
    """The standing judgement of the viewer's own submission, as far as they may read it."""
    ruling = contest.ruling(submission.id)
    if ruling is None:
        return None
    judgement = contest.store.judgement(ruling.id)
    entry = contest.entries.get(submission.problem)
    problem = entry.problem if entry else None
    if not sees_hidden_cases(contest, viewer):
        by_group = contest.config.rules.kind == "ioi"
        return redacted(judgement, problem, groups=by_group, counterexample=False)
    explained = contest.store.explanation(ruling.id)
    if explained and explained.verdict is judgement.verdict and explained.counterexample:
        smallest = explained.counterexample
        judgement = replace(judgement, counterexample=smallest, message=smallest.message)
    return judgement if is_admin(viewer) else redacted(judgement, problem, hidden_cases=True)


def failed_groups(entry: Entry | None, shown: Judgement | None) -> dict[str, Group]:
    """Those whose description and hint go with a judgement, as far as it tells of groups."""
    if not (entry and shown):
        return {}
    failed = {group.name for group in shown.groups if group.verdict is not Verdict.AC}
    return {group.name: group for group in entry.problem.groups if group.name in failed}


def recipients(viewer: Account | None, message: Clarification) -> list[str]:
    """A team is not told who else had the message."""
    own = viewer and viewer.username
    return [team for team in message.recipients if is_admin(viewer) or team == own]


def messages_for(contest: Contest, viewer: Account) -> int:
    """How many clarifications the other side has sent to this viewer."""
    messages = contest.clarifications.values()
    return sum(m.is_for(viewer) and viewer.is_admin == bool(m.sender) for m in messages)
