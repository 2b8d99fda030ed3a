"""How a case is drawn, whether on a terminal or a page: labelled panels of text or of cells."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from judge.model.judgement import Failure, Verdict
from judge.model.values import brief
from judge.problem.inputs import Args
from judge.problem.problem import Problem

Cell = tuple[int, int]
Rows = list[list[str]]

_LINES_SHOWN = 12
_TEXT_WIDTH = 300
_CELL_WIDTH = 12
_LONGEST_WHOLE = 60_000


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


def draw_failure(problem: Problem, failure: Failure, window: Cell = (12, 10)) -> Drawing:
    answers = {"expected": failure.expected} if failure.verdict is Verdict.WA else {}
    if failure.answered:
        answers["got"] = failure.got
    return draw(problem, failure.args, answers, window)


def draw(problem: Problem, args: Args, answers: dict[str, Any], window: Cell = (12, 10)) -> Drawing:
    """A table larger than `window` is cropped, around the first difference between the answers."""
    if problem.interactor:
        answers = {}
    if problem.signature is None:
        if answers.get("expected", 0) == answers.get("got"):
            # They part beyond what was kept of them, and the message says where.
            answers = {}
        return Drawing(_text_panels(args), _text_panels(answers))
    tables = {name: _table(value, name in problem.grids) for name, value in args.items()}
    shapes = {_shape(rows) for rows in tables.values() if rows}
    results = {name: _table(value, bool(problem.grids)) for name, value in answers.items()}
    tables = {n: rows for n, rows in tables.items() if n in problem.grids or _is_board(rows)}
    if not _is_board(next(iter(results.values()), None)):
        results = {}
    if problem.signature.constructor is not None or problem.comparison.order != "fixed":
        tables, results = {name: tables[name] for name in problem.grids}, {}
    differing: frozenset[Cell] = frozenset()
    if results.get("expected") and results.get("got") and not problem.checker:
        differing = frozenset(_differences(answers["expected"], answers["got"], problem))
    aligned = any(rows and _shape(rows) in shapes for rows in results.values())
    marked = args.get(problem.point or "")
    point = (marked[0], marked[1]) if isinstance(marked, list) and len(marked) == 2 else None
    centre = min(differing) if differing else point or (0, 0)

    def panel(name: str, value: Any, rows: Rows | None, is_answer: bool) -> Panel:
        if not rows:
            text = _value_text(value, answers if is_answer else {})
            return Panel(name, text, brief(value, _TEXT_WIDTH).endswith("…"), _whole(value))
        focus = centre if is_answer or aligned else point or (0, 0)
        pointed = not is_answer and (name in problem.grids or not problem.grids)
        marks = differing if is_answer else frozenset()
        grid = _crop(rows, focus, window, marks, point if pointed else None)
        return Panel(name, grid, grid.cropped, _whole(value))

    return Drawing(
        tuple(panel(name, value, tables.get(name), False) for name, value in args.items()),
        tuple(panel(name, value, results.get(name), True) for name, value in answers.items()),
    )


def _whole(value: Any) -> str:
    """A table has a row on each line."""
    if isinstance(value, list | str) and len(value) > _LONGEST_WHOLE:
        return ""
    text = msgspec.json.encode(value).decode()
    is_table = isinstance(value, list) and all(isinstance(row, list | str) for row in value)
    if is_table and len(value) > 1 and len(text) <= _LONGEST_WHOLE:
        text = "[" + ",\n ".join(msgspec.json.encode(row).decode() for row in value) + "]"
    return text if len(text) <= _LONGEST_WHOLE else ""


def _table(value: Any, strings_too: bool) -> Rows | None:
    row_types = (list, str) if strings_too else list
    if not isinstance(value, list) or not all(isinstance(row, row_types) for row in value):
        return None
    cells = [cell for row in value for cell in row]
    if not cells or any(isinstance(cell, list | dict) for cell in cells):
        return None
    # Quotes would be noise on a board, but where 1 stands among "1" they are the whole story.
    all_text = all(isinstance(cell, str) and cell.strip() for cell in cells)
    if all_text:
        return [[cell[:_CELL_WIDTH] for cell in row] for row in value]
    return [[brief(cell, 2 * _CELL_WIDTH) for cell in row] for row in value]


def _is_board(rows: Rows | None) -> bool:
    return rows is not None and len(set(map(len, rows))) == 1


def _shape(rows: Rows) -> Cell:
    return len(rows), max(map(len, rows))


def _differences(expected: list[Any], got: list[Any], problem: Problem) -> Iterator[Cell]:
    for r, (one, other) in enumerate(zip_longest(expected, got, fillvalue=())):
        for c, (wanted, found) in enumerate(zip_longest(one, other, fillvalue=...)):
            if type(wanted) is float and isinstance(found, int | float) and abs(found) < 1e308:
                same = problem.comparison.close_enough(wanted, found)
            else:
                same = wanted == found and type(wanted) is type(found)
            if not same:
                yield r, c


def _crop(
    rows: Rows, centre: Cell, window: Cell, differing: frozenset[Cell], point: Cell | None
) -> Grid:
    height, width = _shape(rows)
    top = max(0, min(centre[0] - window[0] // 2, height - window[0]))
    left = max(0, min(centre[1] - window[1] // 2, width - window[1]))
    part = [row[left : left + window[1]] for row in rows[top : top + window[0]]]
    return Grid(part, top, left, height, width, differing, point)


def _value_text(value: Any, compared: dict[str, Any]) -> str:
    """A long list or string is shown from shortly before the place where the answers part."""
    text = brief(value, _TEXT_WIDTH)
    if not text.endswith("…") or not isinstance(value, list | str):
        return text
    sides = [side for side in compared.values() if isinstance(side, type(value))]
    start = max(0, _parting(sides) - (3 if isinstance(value, list) else 20))
    skipped = f"from [{start}]: " if start else ""
    return f"{skipped}{brief(value[start:], _TEXT_WIDTH)}  (length {len(value):,})"


def _parting(sides: list[Any]) -> int:
    if len(sides) != 2:
        return 0
    pairs = enumerate(zip_longest(*sides, fillvalue=...))
    return next((index for index, (one, other) in pairs if one != other), 0)


def _text_panels(texts: dict[str, Any]) -> tuple[Panel, ...]:
    lines = {name: str(text).rstrip("\n").split("\n") for name, text in texts.items()}
    parting = _parting([[line.split() for line in side] for side in lines.values()])
    start = parting - 2 if parting >= _LINES_SHOWN else 0
    panels = []
    for name, all_lines in lines.items():
        shown = [f"… from line {start + 1}"] if start else []
        for line in all_lines[start : start + _LINES_SHOWN]:
            shown.append(line if len(line) <= _TEXT_WIDTH else line[:_TEXT_WIDTH] + "…")
        shown += ["…"] if len(all_lines) > start + _LINES_SHOWN else []
        whole = str(texts[name])
        # A text that ends in an ellipsis was cut before it got here.
        is_whole = len(whole) <= _LONGEST_WHOLE and not whole.endswith("…")
        content = "\n".join(shown) or "(nothing)"
        panels.append(Panel(name, content, shown != all_lines or not is_whole, whole * is_whole))
    return tuple(panels)
