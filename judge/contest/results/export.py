"""A contest's results as files."""

from collections.abc import Sequence
from pathlib import Path

from judge.contest.contest import Contest
from judge.contest.records import ContestSubmission
from judge.contest.scoring import ScoreRow
from judge.contest.timing.notation import format_elapsed
from judge.files import atomic
from judge.files.table import Cell, csv_bytes
from judge.model.source import Source


def write_results(contest: Contest, rows: Sequence[ScoreRow], out: Path) -> None:
    atomic.write(out / "standings.csv", csv_bytes(_standings(contest, rows)))
    listing: list[Sequence[Cell]] = [
        ("id", "username", "problem", "language", "time", "verdict", "score", "practice", "file")
    ]
    for each in contest.submissions.values():
        summary = contest.submissions.judgement(each.id)
        name = _write_source(each, contest.submissions.source(each), out)
        result = (summary.verdict.value, summary.score) if summary else ("pending", None)
        what = (each.id, each.team, each.problem, each.language, format_elapsed(each.elapsed))
        listing.append((*what, *result, "yes" if each.practice else "no", name.as_posix()))
    atomic.write(out / "submissions.csv", csv_bytes(listing))


def _write_source(submission: ContestSubmission, source: Source, out: Path) -> Path:
    """Gives the main file's path from `out`."""
    folder, prefix = Path("sources", submission.team, submission.problem), f"{submission.id}-"
    if source.companions:
        folder, prefix = folder / str(submission.id), ""
    for name, text in source.files.items():
        (path := out / folder / f"{prefix}{name}").parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return folder / f"{prefix}{source.file_name}"


def _standings(contest: Contest, rows: Sequence[ScoreRow]) -> list[list[Cell]]:
    icpc = contest.config.rules.kind == "icpc"
    header: list[Cell] = ["rank", "username", "name"]
    header += ["solved", "penalty"] if icpc else ["score"]
    for entry in contest.problems.values():
        header += [f"{entry.label} {part}" for part in ("tries", "minute" if icpc else "score")]
    table = [header]
    for row in rows:
        line: list[Cell] = [row.rank, row.team, row.name, row.score, *[row.penalty] * icpc]
        for cell in row.cells:
            line += [cell.judged, (cell.minute if cell.solved else None) if icpc else cell.score]
        table.append(line)
    return table
