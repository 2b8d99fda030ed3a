"""Following accounts.csv, by a contest's rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.contest.contest import Contest
from judge.contest.records import ContestAccount
from judge.contest.teams import name_clashes
from judge.model.errors import InputError
from judge.service.accounts.enrolment import enrol
from judge.service.accounts.slips import FILE_NAME, Slip


def adopt_accounts(contest: Contest, slips: Sequence[Slip] | None) -> list[str]:
    """Gives warnings. If a row is refused, nothing changes."""
    path = contest.config.folder / FILE_NAME
    standing = contest.accounts.values() if slips is None else slips
    if not any(each.role == "admin" for each in standing):
        raise InputError(f"{path}: no account has the role admin; add one")
    if slips is None:
        return []
    active = {each.team for each in contest.submissions.values()}
    active.update(team for message in contest.clarifications.values() for team in message.teams)
    over = contest.phase == "over"

    def placed(old: ContestAccount | None, new: ContestAccount) -> ContestAccount:
        joins = old is None or (old.is_admin and not new.is_admin)
        return replace(new, practice_only=over) if joins else new

    kept = enrol(contest.accounts, path, slips, active, placed)
    names = {slip.username.lower() for slip in slips}
    others = [team for team in contest.teams if team.username.lower() not in names]
    return name_clashes(path, slips, others) + [
        f"{path} no longer lists {account.username}, which has taken part and so is kept; "
        "disqualify it on the organiser's page"
        for account in kept
    ]
