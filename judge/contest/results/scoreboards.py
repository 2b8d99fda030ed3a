"""The contest's two scoreboards, the public one and the true one, kept until they change."""

from judge.contest import visibility
from judge.contest.contest import Contest
from judge.contest.records import ContestAccount, ContestSubmission
from judge.contest.scoring import Run, ScoreRow, Tally, compared, tally
from judge.service.events import Change


def team_tally(contest: Contest, team: ContestAccount, *, public: bool) -> Tally:
    def run(each: ContestSubmission) -> Run:
        summary = contest.submissions.judgement(each.id)
        entry = contest.problems.get(each.problem)
        if not (summary and entry) or (public and contest.clock.hides(each.elapsed)):
            return Run(each.team, each.problem, each.elapsed, None)
        full = entry.problem.max_score
        return Run(each.team, each.problem, each.elapsed, summary.verdict, summary.groups, full)

    runs = (run(each) for each in contest.submissions.by_owner[team.username] if not each.practice)
    problems = [] if public and contest.phase == "before" else list(contest.problems)
    return tally(contest.config.rules, team.username, team.name, problems, runs)


def moves_board(contest: Contest, change: Change, *, public: bool) -> bool:
    if change.kind not in ("submission", "judgement"):
        return change.kind in ("clock", "account", "problem")
    submission = contest.submissions[int(change.key)]
    if change.kind == "judgement" and public:
        return visibility.sees_result(contest, None, submission)
    return not submission.practice


class Scoreboards:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._rows: dict[bool, list[ScoreRow]] = {}
        self._tallies: dict[bool, dict[str, Tally]] = {True: {}, False: {}}
        contest.events.subscribe(self._notice)

    def rows(self, *, public: bool) -> list[ScoreRow]:
        """The very same list for as long as nothing in it changes."""
        self._contest.tick()
        if public not in self._rows:
            tallies = self._tallies[public]
            teams = [team for team in self._contest.teams if team.is_ranked]
            for team in teams:
                if team.username not in tallies:
                    tallies[team.username] = team_tally(self._contest, team, public=public)
            self._rows[public] = compared([tallies[team.username] for team in teams])
        return self._rows[public]

    def _notice(self, change: Change) -> None:
        for public, tallies in self._tallies.items():
            if not moves_board(self._contest, change, public=public):
                continue
            self._rows.pop(public, None)
            if change.kind in ("submission", "judgement"):
                tallies.pop(self._contest.submissions[int(change.key)].team, None)
            elif change.kind == "account":
                tallies.pop(change.key, None)
            else:
                tallies.clear()
