"""The scoreboard, as a pure function of who submitted what, when, and with which result."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.model.judgement import Verdict


class Rules(Struct, frozen=True):
    kind: Literal["icpc", "ioi"] = "icpc"
    penalty: int = 20
    """Minutes for each rejection before a solve."""


class Run(Struct, frozen=True, gc=False):
    """A submission as the scoreboard sees it, by the ICPC's word."""

    team: str
    problem: str
    elapsed: float
    verdict: Verdict | None
    """None while it is unjudged, or frozen."""
    groups: Mapping[str, float] = {}
    max_score: float = math.inf

    @property
    def is_pending(self) -> bool:
        return self.verdict is None or self.verdict is Verdict.JE


class ScoreCell(Struct, frozen=True, gc=False):
    judged: int = 0
    """Up to and including the first accepted. In ICPC, a compile error is not counted."""
    pending: int = 0
    solved: bool = False
    """In IOI, that it has all the points, from one submission or from several."""
    score: float = 0
    elapsed: float = 0
    """When it was solved or, in IOI, when the score last rose."""
    first: bool = False

    @property
    def minute(self) -> int:
        return int(self.elapsed // 60)


class ScoreRow(Struct, frozen=True):
    team: str
    name: str
    cells: tuple[ScoreCell, ...]
    score: float
    """Problems solved, or points."""
    penalty: int
    last: int
    """The minute of the last gain."""
    merit: tuple[float, ...]
    """Less is better, and equal is a tie."""
    rank: int = 0


class Tally(Struct, frozen=True):
    """One team's row, before it is set against the others."""

    row: ScoreRow
    claims: dict[int, Run]
    """By column, its earliest run that solved the problem, or may yet."""


_UNTRIED = ScoreCell()


def tally(
    rules: Rules, team: str, name: str, problems: Sequence[str], runs: Iterable[Run]
) -> Tally:
    by_problem: defaultdict[str, list[Run]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.elapsed):
        by_problem[run.problem].append(run)
    score = _icpc_cell if rules.kind == "icpc" else _ioi_cell
    cells, claims = [], {}
    for column, problem in enumerate(problems):
        own = by_problem[problem]
        cell, solving = score(own) if own else (_UNTRIED, None)
        cells.append(cell)
        if claim := next((run for run in own if run is solving or run.is_pending), None):
            claims[column] = claim
    return Tally(row_of(rules, team, name, tuple(cells)), claims)


def compared(tallies: Sequence[Tally]) -> list[ScoreRow]:
    """The rows in order, with their ranks and with the first solve of each problem marked."""
    earliest: dict[int, Run] = {}
    for each in tallies:
        for column, run in each.claims.items():
            if column not in earliest or run.elapsed < earliest[column].elapsed:
                earliest[column] = run
    rows = {each.row.team: each.row for each in tallies}
    for column, run in earliest.items():
        if not run.is_pending:
            cells = list(rows[run.team].cells)
            cells[column] = replace(cells[column], first=True)
            rows[run.team] = replace(rows[run.team], cells=tuple(cells))
    return ranked(rows.values())


def _icpc_cell(runs: list[Run]) -> tuple[ScoreCell, Run | None]:
    """With the run that solved it."""
    judged = pending = 0
    for run in runs:
        if run.is_pending:
            pending += 1
        elif run.verdict is Verdict.AC:
            return ScoreCell(judged + 1, pending, True, 1, run.elapsed), run
        elif run.verdict is not Verdict.CE:
            judged += 1
    return ScoreCell(judged, pending), None


def _ioi_cell(runs: list[Run]) -> tuple[ScoreCell, Run | None]:
    best: dict[str, float] = {}
    judged, pending, score, elapsed = 0, 0, 0.0, 0.0
    for run in runs:
        if run.is_pending:
            pending += 1
            continue
        judged += 1
        for group, points in run.groups.items():
            if points > best.get(group, 0):
                best[group], elapsed = points, run.elapsed
        score = round(sum(best.values()), 6)
        if run.verdict is Verdict.AC or score >= round(run.max_score, 6) > 0:
            return ScoreCell(judged, pending, True, score, elapsed), run
    return ScoreCell(judged, pending, False, score, elapsed), None


def row_of(rules: Rules, team: str, name: str, cells: tuple[ScoreCell, ...]) -> ScoreRow:
    gains = [cell for cell in cells if cell.score]
    score = round(sum(cell.score for cell in gains), 6)
    last = max((cell.minute for cell in gains), default=0)
    if rules.kind == "ioi":
        return ScoreRow(team, name, cells, score, 0, last, (-score,))
    penalty = sum(cell.minute + rules.penalty * (cell.judged - 1) for cell in gains)
    return ScoreRow(team, name, cells, score, penalty, last, (-score, penalty, last))


def order(row: ScoreRow) -> tuple[tuple[float, ...], str, str]:
    """By merit, and then by name with no regard to accents or case."""
    name = row.name
    if not name.isascii():
        name = "".join(
            c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
        )
    return row.merit, name.casefold(), row.team


def ranked(rows: Iterable[ScoreRow]) -> list[ScoreRow]:
    result: list[ScoreRow] = []
    for place, row in enumerate(sorted(rows, key=order), 1):
        tied = result and result[-1].merit == row.merit
        result.append(replace(row, rank=result[-1].rank if tied else place))
    return result
