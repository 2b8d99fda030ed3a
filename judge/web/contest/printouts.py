"""Pages that stand alone as files: the slips to hand out, and the standings."""

from collections.abc import Collection, Sequence

from judge.contest.contest import Contest
from judge.contest.scoring import ScoreRow
from judge.contest.startup import folder
from judge.service.accounts.slips import Slip
from judge.service.folder import write_private
from judge.web.contest.rendering import templates


def slips_page(
    title: str,
    slips: Sequence[Slip],
    addresses: Sequence[str] = (),
    reset: Collection[str] = (),
    *,
    local: bool = False,
) -> bytes:
    page = templates().render(
        "slips.html", title=title, slips=slips, addresses=addresses, reset=reset, local=local
    )
    return page.encode(errors="replace")


def renew_slips(
    contest: Contest, slips: Sequence[Slip] | None, addresses: Sequence[str], *, local: bool
) -> list[str]:
    """Gives warnings. Slips that were deleted stay so, as they hold passwords."""
    path = contest.config.folder / folder.SLIPS
    if slips is None or not path.exists():
        return []
    reset = {
        key for key, each in contest.accounts.items() if each.password_hash != each.listed_hash
    }
    try:
        page = slips_page(contest.config.title, slips, addresses, reset, local=local)
        write_private(path, page)
    except OSError as error:
        return [f"{path}: cannot be written ({error.strerror}), so it may be out of date"]
    return []


def standings_page(contest: Contest, rows: Sequence[ScoreRow]) -> bytes:
    return templates().render("standings.html", contest=contest, rows=rows).encode(errors="replace")
