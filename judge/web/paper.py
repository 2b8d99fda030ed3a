"""Pages that stand alone as files: the slips to hand out, and the standings."""

from collections.abc import Sequence

from judge.contest.accounts import Slip
from judge.contest.contest import Contest
from judge.contest.scoring import Row
from judge.web.rendering import environment


def slips_page(title: str, slips: Sequence[Slip]) -> bytes:
    template = environment().get_template("slips.html")
    return template.render(title=title, slips=slips).encode(errors="replace")


def standings_page(contest: Contest, rows: Sequence[Row]) -> bytes:
    template = environment().get_template("standings.html")
    return template.render(contest=contest, rows=rows).encode(errors="replace")
