"""Who may see what. Every page, API route and live event asks here."""

from msgspec.structs import replace

from judge.contest.contest import Contest
from judge.contest.records import Clarification, ContestAccount, ContestSubmission
from judge.model.judgement import Judgement
from judge.problem.problem import Group
from judge.reports.visibility import groups_to_explain, redacted
from judge.service.index import read_id
from judge.service.problems import ServedProblem
from judge.service.refusals import NotAllowed, NotFound


def is_admin(viewer: ContestAccount | None) -> bool:
    return viewer is not None and viewer.is_admin


def problems(contest: Contest, viewer: ContestAccount | None) -> list[ServedProblem]:
    shown = is_admin(viewer) or contest.phase != "before"
    return list(contest.problems.values()) if shown else []


def problem(contest: Contest, viewer: ContestAccount | None, name: str) -> ServedProblem:
    if not problems(contest, viewer):
        raise NotAllowed("the contest has not started")
    return contest.problems.find(name)


def owns(viewer: ContestAccount | None, submission: ContestSubmission) -> bool:
    return viewer is not None and (viewer.is_admin or viewer.username == submission.team)


def own_submission(
    contest: Contest, viewer: ContestAccount | None, number: str
) -> ContestSubmission:
    """One whose source and feedback the viewer may read."""
    found = contest.submissions.get(read_id(number))
    if found is None or not owns(viewer, found):
        raise NotFound("you have no such submission")
    return found


def knows_of(viewer: ContestAccount | None, submission: ContestSubmission) -> bool:
    return not submission.practice or owns(viewer, submission)


def sees_result(
    contest: Contest, viewer: ContestAccount | None, submission: ContestSubmission
) -> bool:
    public = not (submission.practice or contest.clock.hides(submission.elapsed))
    return public or owns(viewer, submission)


def sees_hidden_cases(contest: Contest, viewer: ContestAccount | None) -> bool:
    return is_admin(viewer) or contest.phase == "over"


def feedback(
    contest: Contest, viewer: ContestAccount | None, submission: ContestSubmission
) -> Judgement | None:
    """The standing judgement of the viewer's own submission, as far as they may read it."""
    summary = contest.submissions.judgement(submission.id)
    if summary is None:
        return None
    judgement = contest.store.judgement(summary.id)
    entry = contest.problems.get(submission.problem)
    problem = entry.problem if entry else None
    if not sees_hidden_cases(contest, viewer):
        by_group = contest.config.rules.kind == "ioi"
        return redacted(judgement, problem, groups=by_group, counterexample=False)
    explained = contest.store.explanation(summary.id)
    if explained and explained.verdict is judgement.verdict:
        judgement = replace(judgement, growth=explained.growth)
        if judgement.is_cut_short:
            judgement = replace(judgement, cases=explained.cases, groups=explained.groups)
        if smallest := explained.counterexample:
            judgement = replace(judgement, counterexample=smallest, message=smallest.message)
    return judgement if is_admin(viewer) else redacted(judgement, problem, hidden_cases=True)


def failed_groups(entry: ServedProblem | None, shown: Judgement | None) -> dict[str, Group]:
    return groups_to_explain(entry.problem, shown) if entry and shown else {}


def recipients(viewer: ContestAccount | None, message: Clarification) -> list[str]:
    """A team is not told who else had the message."""
    own = viewer and viewer.username
    return [team for team in message.recipients if is_admin(viewer) or team == own]


def messages_for(contest: Contest, viewer: ContestAccount) -> int:
    """How many clarifications the other side has sent to this viewer."""
    messages = contest.clarifications.values()
    return sum(m.is_for(viewer) and viewer.is_admin == bool(m.sender) for m in messages)
