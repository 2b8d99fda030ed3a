"""What a page needs, beyond a `Drawing`, to show a case."""

from judge.kinds.drawing import Grid
from judge.model.judgement import Failure
from judge.problem.drawing import draw_failure
from judge.problem.problem import Problem

_SHADES = 7


def shade(cell: str) -> str:
    """A class for a cell. A symbol has the same one on every board, so boards can be compared."""
    if cell.isdigit():
        return "digit"
    return f"t{ord(cell) % _SHADES}" if len(cell) == 1 and cell.isalpha() else "plain"


def subject(problem: Problem, failure: Failure) -> str:
    """`3×3 board`, or `input` if nothing in it is drawn as one."""
    for panel in draw_failure(problem, failure).inputs:
        if isinstance(grid := panel.content, Grid):
            return f"{grid.height}×{grid.width} board"
    return "input"
