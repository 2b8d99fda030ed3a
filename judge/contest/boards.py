"""The contest's two scoreboards, the public one and the true one, kept until they change."""

from judge.contest import visibility
from judge.contest.contest import Contest
from judge.contest.records import Account, Change, Submission
from judge.contest.scoring import Row, Shot, Tally, compared, tally


def team_tally(contest: Contest, team: Account, *, public: bool) -> Tally:
    def shot(each: Submission) -> Shot:
        ruling = contest.ruling(each.id)
        entry = contest.entries.get(each.problem)
        if not (ruling and entry) or (public and contest.clock.hides(each.elapsed)):
            return Shot(each.team, each.problem, each.elapsed, None)
        full = entry.problem.max_score
        return Shot(each.team, each.problem, each.elapsed, ruling.verdict, ruling.groups, full)

    shots = (shot(each) for each in contest.by_team[team.username] if not each.practice)
    problems = [] if public and contest.phase == "before" else list(contest.entries)
    return tally(contest.config.rules, team.username, team.name, problems, shots)


def moves_board(contest: Contest, change: Change, *, public: bool) -> bool:
    if change.kind not in ("submission", "ruling"):
        return change.kind in ("clock", "team", "problem")
    submission = contest.submissions[int(change.key)]
    if change.kind == "ruling" and public:
        return visibility.sees_result(contest, None, submission)
    return not submission.practice


class Boards:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._rows: dict[bool, list[Row]] = {}
        self._tallies: dict[bool, dict[str, Tally]] = {True: {}, False: {}}
        contest.listeners.append(self._notice)

    def rows(self, *, public: bool) -> list[Row]:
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
            if change.kind in ("submission", "ruling"):
                tallies.pop(self._contest.submissions[int(change.key)].team, None)
            elif change.kind == "team":
                tallies.pop(change.key, None)
            else:
                tallies.clear()
