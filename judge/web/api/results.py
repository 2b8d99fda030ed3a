"""The API's scoreboard and awards."""

from collections.abc import Iterator, Sequence

from judge.contest.contest import Contest
from judge.contest.scoring import ScoreCell, ScoreRow
from judge.contest.timing.notation import format_elapsed
from judge.web.api.objects import Json


def scoreboard_rows(contest: Contest, rows: Sequence[ScoreRow], *, legacy: bool) -> list[Json]:
    icpc = contest.config.rules.kind == "icpc"

    def minutes(count: int) -> int | str:
        return count if legacy else format_elapsed(60 * count)

    def cell_of(problem: str, cell: ScoreCell) -> Json:
        found: Json = {
            "problem_id": problem,
            "num_judged": cell.judged,
            "num_pending": cell.pending,
        }
        found["solved" if icpc else "score"] = cell.solved if icpc else cell.score
        if cell.score:
            found["time"] = minutes(cell.minute)
        return found

    def score_of(row: ScoreRow) -> Json:
        found: Json = {"score": row.score}
        if icpc:
            found = {"num_solved": int(row.score), "total_time": minutes(row.penalty)}
        return found | {"time": minutes(row.last) if row.score else None}

    return [
        {
            "rank": row.rank,
            "team_id": row.team,
            "score": score_of(row),
            "problems": list(map(cell_of, contest.problems, row.cells)),
        }
        for row in rows
    ]


def awards(contest: Contest, rows: Sequence[ScoreRow]) -> Iterator[Json]:
    """As they stand on this scoreboard."""
    winners = [row.team for row in rows if row.rank == 1 and row.score]
    yield {"id": "winner", "citation": "Winner", "team_ids": winners}
    columns = len(rows[0].cells) if rows else 0
    for index, entry in enumerate(list(contest.problems.values())[:columns]):
        yield {
            "id": f"first-to-solve-{entry.id}",
            "citation": f"First to solve problem {entry.label}",
            "team_ids": [row.team for row in rows if row.cells[index].first],
        }
