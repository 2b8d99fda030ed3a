"""A case as it is drawn, whether on a terminal or a page: labelled panels of text or of cells."""

from itertools import zip_longest
from typing import Any

from msgspec import Struct

from judge.values.comparison import Comparison

Cell = tuple[int, int]
Rows = list[list[str]]

TEXT_WIDTH = 300
LONGEST_WHOLE = 60_000


class Display(Struct, frozen=True):
    """How one problem's cases are drawn."""

    window: Cell
    """A larger table is cropped, around the first difference between the answers."""
    grids: tuple[str, ...]
    point: str | None
    comparison: Comparison
    has_checker: bool
    """If so, a difference from the expected answer need not be a mistake."""


class Grid(Struct, frozen=True):
    """The part of a table that is shown. Places count from the whole table's corner."""

    rows: Rows
    top: int
    left: int
    height: int
    width: int
    differing: frozenset[Cell] = frozenset()
    point: Cell | None = None

    @property
    def cropped(self) -> bool:
        return len(self.rows) < self.height or max(map(len, self.rows), default=0) < self.width

    @property
    def caption(self) -> str:
        bottom, right = self.top + len(self.rows), self.left + max(map(len, self.rows), default=0)
        whole = f"{self.height}×{self.width}"
        return f"rows {self.top}–{bottom - 1}, columns {self.left}–{right - 1} of {whole}"


class Panel(Struct, frozen=True):
    label: str
    content: Grid | str
    """Text may have several lines. It is the user's, and has not been escaped."""
    cropped: bool = False
    whole: str = ""
    """All of it, as JSON or as the text that it is, to be copied. Empty if that is too long."""


class Drawing(Struct, frozen=True):
    inputs: tuple[Panel, ...]
    answers: tuple[Panel, ...]

    @property
    def panels(self) -> tuple[Panel, ...]:
        return self.inputs + self.answers

    @property
    def cropped(self) -> bool:
        return any(panel.cropped for panel in self.panels)


def parting(sides: list[Any]) -> int:
    """The place at which two answers first differ."""
    if len(sides) != 2:
        return 0
    pairs = enumerate(zip_longest(*sides, fillvalue=...))
    return next((index for index, (one, other) in pairs if one != other), 0)
