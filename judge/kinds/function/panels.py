"""Drawing values: a table as a grid, and anything else as JSON."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from judge.kinds.drawing import (
    LONGEST_WHOLE,
    TEXT_WIDTH,
    Cell,
    Display,
    Drawing,
    Grid,
    Panel,
    Rows,
    parting,
)
from judge.values.answers import is_plain
from judge.values.brief import brief
from judge.values.comparison import Comparison
from judge.values.display import displayed
from judge.values.signature import Args
from judge.values.types.base import Type
from judge.values.types.records import Tuple
from judge.values.types.replies import PRINTS, RAISES, RETURNS, CallReply
from judge.values.types.scalars import Void

_CELL_WIDTH = 12
_LINES_SHOWN = 16
_PRINTED_LABELS = {"expected": "should print", "got": "printed"}


def draw_typed(
    args: Args,
    types: Mapping[str, Type],
    answers: dict[str, Any],
    answer_type: Type,
    display: Display,
    is_a_run: bool,
) -> Drawing:
    """What a call returns, raises and prints are drawn apart."""
    if not isinstance(answer_type, CallReply):
        return _draw_values(args, types, answers, answer_type, display, is_a_run)
    replies = {name: answer_type.opened(answer) for name, answer in answers.items()}
    returned = {name: reply.get(RETURNS) for name, reply in replies.items() if RAISES not in reply}
    returned = {} if answer_type.returns == Void() else returned
    drawing = draw_typed(args, types, returned, answer_type.returns, display, is_a_run)
    panels = {panel.label: panel for panel in drawing.answers}
    for name, reply in replies.items():
        if RAISES in reply:
            text = f"raises {str(reply[RAISES])[:100]}"
            panels[name] = Panel(name, text, whole=text)
        elif name not in panels and (
            not answer_type.prints or any(RAISES in r for r in replies.values())
        ):
            panels[name] = Panel(name, "raises nothing", whole="raises nothing")
    texts = {name: str(reply.get(PRINTS, "")) for name, reply in replies.items()}
    printed = [_printed(name, texts) for name in texts if any(texts.values())]
    if not (panels or printed):
        printed = [_printed(name, texts) for name in texts]
    return replace(drawing, answers=(*(panels[n] for n in replies if n in panels), *printed))


def _printed(name: str, texts: dict[str, str]) -> Panel:
    """From shortly before the line on which the texts part."""
    sides = {side: text.removesuffix("\n").split("\n") for side, text in texts.items()}
    lines = sides[name]
    start = max(0, parting([[line.rstrip() for line in side] for side in sides.values()]) - 8)
    start = start if max(map(len, sides.values())) > _LINES_SHOWN else 0
    shown = [line[:TEXT_WIDTH] for line in lines[start : start + _LINES_SHOWN]]
    cropped = shown != lines
    shown = [f"| {line}".rstrip() for line in shown] if texts[name] else ["(nothing)"]
    shown = [f"(from line {start + 1})"] * bool(start) + shown
    shown += [f"({len(lines):,} lines in all)"] * (len(lines) > start + _LINES_SHOWN)
    whole = texts[name] if len(texts[name]) <= LONGEST_WHOLE else ""
    return Panel(_PRINTED_LABELS.get(name, "prints"), "\n".join(shown), cropped, whole)


def _draw_values(
    args: Args,
    types: Mapping[str, Type],
    answers: dict[str, Any],
    answer_type: Type,
    display: Display,
    is_a_run: bool,
) -> Drawing:
    """A run of calls, and its results, are lists of lists but no tables."""
    plain = {name for name, type in types.items() if name in display.grids or is_plain(type)}
    tables = {name: _table(args[name], name in display.grids) for name in args if name in plain}
    shapes = {_shape(rows) for rows in tables.values() if rows}
    results = {name: _table(value, bool(display.grids)) for name, value in answers.items()}
    results = results if is_plain(answer_type) else {}
    tables = {n: rows for n, rows in tables.items() if n in display.grids or _is_board(rows)}
    if not _is_board(next(iter(results.values()), None)):
        results = {}
    if is_a_run or display.comparison.order != "fixed":
        tables, results = {name: tables[name] for name in display.grids}, {}
    differing: frozenset[Cell] = frozenset()
    if results.get("expected") and results.get("got") and not display.has_checker:
        differing = frozenset(_differences(answers["expected"], answers["got"], display.comparison))
    aligned = any(rows and _shape(rows) in shapes for rows in results.values())
    marked = args.get(display.point or "")
    point = (marked[0], marked[1]) if isinstance(marked, list) and len(marked) == 2 else None
    centre = min(differing) if differing else point or (0, 0)

    def panel(name: str, value: Any, rows: Rows | None, is_answer: bool) -> Panel:
        if not rows and not is_plain(type := answer_type if is_answer else types[name]):
            text = displayed(type, value, TEXT_WIDTH)
            cropped = text.endswith(("…", "digits)"))
            size = f"  (size {len(value):,})" if cropped and isinstance(value, list | dict) else ""
            return Panel(name, text + size * (not isinstance(type, Tuple)), cropped, _whole(value))
        if not rows:
            text = _value_text(value, answers if is_answer else {})
            return Panel(name, text, brief(value, TEXT_WIDTH).endswith("…"), _whole(value))
        focus = centre if is_answer or aligned else point or (0, 0)
        pointed = not is_answer and (name in display.grids or not display.grids)
        marks = differing if is_answer else frozenset()
        grid = _crop(rows, focus, display.window, marks, point if pointed else None)
        return Panel(name, grid, grid.cropped, _whole(value))

    return Drawing(
        tuple(panel(name, value, tables.get(name), False) for name, value in args.items()),
        tuple(panel(name, value, results.get(name), True) for name, value in answers.items()),
    )


def _whole(value: Any) -> str:
    """A table has a row on each line."""
    if isinstance(value, list | str | dict) and len(value) > LONGEST_WHOLE:
        return ""
    text = msgspec.json.encode(value).decode()
    is_table = isinstance(value, list) and all(isinstance(row, list | str) for row in value)
    if is_table and len(value) > 1 and len(text) <= LONGEST_WHOLE:
        text = "[" + ",\n ".join(msgspec.json.encode(row).decode() for row in value) + "]"
    return text if len(text) <= LONGEST_WHOLE else ""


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


def _differences(expected: list[Any], got: list[Any], comparison: Comparison) -> Iterator[Cell]:
    for r, (one, other) in enumerate(zip_longest(expected, got, fillvalue=())):
        for c, (wanted, found) in enumerate(zip_longest(one, other, fillvalue=...)):
            if type(wanted) is float and isinstance(found, int | float) and abs(found) < 1e308:
                same = comparison.close_enough(wanted, found)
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
    text = brief(value, TEXT_WIDTH)
    if not text.endswith("…") or not isinstance(value, list | str):
        return text
    sides = [side for side in compared.values() if isinstance(side, type(value))]
    start = max(0, parting(sides) - (3 if isinstance(value, list) else 20))
    skipped = f"from [{start}]: " if start else ""
    return f"{skipped}{brief(value[start:], TEXT_WIDTH)}  (length {len(value):,})"
