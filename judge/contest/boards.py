"""The contest's two scoreboards, the public one and the true one, kept until they change."""

from judge.contest import sight
from judge.contest.contest import Contest
from judge.contest.records import Change
from judge.contest.scoring import Row, Shot, standings


def current_standings(contest: Contest, *, public: bool) -> list[Row]:
    shots = []
    hides, rulings = contest.clock.hides, contest.rulings
    for each in sorted(contest.submissions.values(), key=lambda each: each.elapsed):
        if each.practice:
            continue
        if each.id not in rulings or (public and hides(each.elapsed)):
            shots.append(Shot(each.team, each.problem, each.elapsed, None))
        else:
            ruling = rulings[each.id][-1]
            shots.append(Shot(each.team, each.problem, each.elapsed, ruling.verdict, ruling.groups))
    teams = {team.username: team.name for team in contest.teams if not team.disqualified}
    problems = [] if public and contest.phase == "before" else list(contest.entries)
    return standings(contest.config.rules, teams, problems, shots)


def moves_board(contest: Contest, change: Change, *, public: bool) -> bool:
    if change.kind not in ("submission", "ruling"):
        return change.kind in ("clock", "team", "problem")
    submission = contest.submissions[int(change.key)]
    if change.kind == "ruling" and public:
        return sight.sees_result(contest, None, submission)
    return not submission.practice


class Boards:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._kept: dict[bool, list[Row]] = {}
        contest.listeners.append(self._notice)

    def rows(self, *, public: bool) -> list[Row]:
        """The very same list for as long as nothing in it changes."""
        self._contest.tick()
        if public not in self._kept:
            self._kept[public] = current_standings(self._contest, public=public)
        return self._kept[public]

    def _notice(self, change: Change) -> None:
        for public in (True, False):
            if moves_board(self._contest, change, public=public):
                self._kept.pop(public, None)
