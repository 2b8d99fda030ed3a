"""Pages that stand alone as files: the slips to hand out, and the standings."""

from collections.abc import Sequence
from pathlib import Path

from judge.contest.contest import Contest
from judge.contest.scoring import ScoreRow
from judge.web.contest.rendering import templates
from judge.web.slips import SlipSheet


def slip_sheet(folder: Path, title: str) -> SlipSheet:
    return SlipSheet(templates(), "contest", "admin", folder, title)


def standings_page(contest: Contest, rows: Sequence[ScoreRow]) -> bytes:
    return templates().render("standings.html", contest=contest, rows=rows).encode(errors="replace")
