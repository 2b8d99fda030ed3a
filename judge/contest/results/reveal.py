"""From the frozen scoreboard to the final one, a cell at a time and from the bottom up."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec import Struct

from judge.contest.scoring import Rules, ScoreRow, order, row_of


class Step(Struct, frozen=True):
    row: ScoreRow
    """As it stands after the step. Its rank is not filled in."""
    place: int
    """Where the row then is, counting from 0."""
    column: int | None
    """The cell that was uncovered; none when the step settles the team's final place."""


def reveal(rules: Rules, frozen: Sequence[ScoreRow], final: Sequence[ScoreRow]) -> Iterator[Step]:
    """A row only ever rises. So the last row's rank is final once it, and every row that is tied
    with it, has nothing left to uncover."""
    truth = {row.team: row.cells for row in final}
    unsettled = list(frozen)
    uncovered: list[ScoreRow] = []
    """The rows below those, all tied, from the bottom up."""
    while unsettled:
        row = unsettled.pop()
        wanted = truth[row.team]
        column = next((n for n, cell in enumerate(row.cells) if cell != wanted[n]), None)
        if column is None:
            uncovered.append(row)
        else:
            cells = (*row.cells[:column], wanted[column], *row.cells[column + 1 :])
            row = row_of(rules, row.team, row.name, cells)
            place = bisect_left(unsettled, order(row), key=order)
            unsettled.insert(place, row)
            yield Step(row, place, column)
        if uncovered and not (unsettled and unsettled[-1].merit == uncovered[0].merit):
            for below, row in enumerate(uncovered, 1):
                yield Step(row, len(unsettled) + len(uncovered) - below, None)
            uncovered.clear()
