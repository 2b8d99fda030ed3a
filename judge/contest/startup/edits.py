"""Which edits of the problems and the scoring are too late, because teams have relied on them."""

from judge.contest.contest import Contest
from judge.contest.records import Lineup
from judge.contest.scoring import Rules
from judge.model.errors import InputError

_AFRESH = "or, to hold the contest afresh, move contest.db out of its folder"


def checked_lineup(contest: Contest) -> Lineup:
    """As contest.yaml now has it. Raises if a final rank would change."""
    labels = {entry.label: entry.id for entry in contest.problems.values()}
    lineup, earlier = (
        Lineup(tuple(contest.problems), labels),
        contest.store.setting("lineup", Lineup),
    )
    if earlier is None or not contest.was_seen_to_begin:
        return lineup
    place, fix = contest.config.place("problems"), f"list {', '.join(earlier.problems)} again"
    if contest.phase == "over" and lineup.problems != earlier.problems:
        raise InputError(f"{place}: the contest is over, so its problems stand; {fix} {_AFRESH}")
    return Lineup(lineup.problems, earlier.labels | labels)


def check_rules(contest: Contest) -> list[str]:
    """Gives warnings. Raises if a final rank could change."""
    earlier, config = contest.store.setting("rules", Rules), contest.config
    if not earlier or earlier == config.rules or not contest.submissions:
        return []
    place = config.place("penalty" if earlier.kind == config.rules.kind else "scoring")
    served = f"it was served with {earlier.kind} scoring and a penalty of {earlier.penalty}m"
    if contest.phase == "over":
        raise InputError(f"{place}: {served}, and is over, so its ranks stand; put that back")
    return [f"{place}: {served}, so ranks that teams have seen may now change"]
