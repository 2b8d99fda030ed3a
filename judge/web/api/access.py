"""What the `access` endpoint promises."""

from judge.contest.contest import Contest
from judge.contest.records import ContestAccount
from judge.web.api.objects import Json

_PROPERTIES = {
    "contest": "id name formal_name shortname start_time duration scoreboard_freeze_duration "
    "scoreboard_thaw_time scoreboard_type",
    "judgement-types": "id name penalty solved",
    "languages": "id name entry_point_required extensions",
    "problems": "id label name ordinal color rgb time_limit memory_limit output_limit code_limit "
    "test_data_count",
    "groups": "id name",
    "organizations": "id name",
    "teams": "id label name hidden",
    "accounts": "id username name type team_id",
    "state": "started frozen ended thawed finalized end_of_updates",
    "submissions": "id language_id problem_id team_id time contest_time entry_point files",
    "judgements": "id submission_id judgement_type_id current start_time start_contest_time "
    "end_time end_contest_time max_run_time",
    "clarifications": "id from_team_id to_team_id to_team_ids to_group_ids reply_to_id problem_id "
    "text time contest_time",
    "awards": "id citation team_ids",
    "scoreboard": "time contest_time state rows",
    "event-feed": "type id data token",
}
_BY_RULES = {
    "icpc": {"contest": "penalty_time"},
    "ioi": {"problems": "max_score", "judgements": "score"},
}
_CAPABILITIES = {
    "team": ["team_submit", "post_clar"],
    "admin": ["contest_start", "contest_thaw", "post_clar"],
}


def access_of(contest: Contest, viewer: ContestAccount | None) -> Json:
    more = _BY_RULES[contest.config.rules.kind]
    return {
        "capabilities": _CAPABILITIES[viewer.role] if viewer else [],
        "endpoints": [
            {"type": kind, "properties": f"{names} {more.get(kind, '')}".split()}
            for kind, names in _PROPERTIES.items()
        ],
    }
