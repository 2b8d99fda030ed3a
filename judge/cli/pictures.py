"""Cases on a terminal. Brackets carry every mark, so colour only adds to them."""

import shutil
from itertools import zip_longest

from judge.cli.terminal import clean, clean_line, style, width_of
from judge.kinds.drawing import Drawing, Grid, Panel

_GAP = 4


def drawing_lines(drawing: Drawing) -> list[str]:
    def has_grid(panels: tuple[Panel, ...]) -> bool:
        return any(isinstance(panel.content, Grid) for panel in panels)

    if drawing.inputs and has_grid(drawing.answers) and not has_grid(drawing.inputs):
        return [*_panel_lines(drawing.inputs), "", *_panel_lines(drawing.answers)]
    return _panel_lines(drawing.inputs + drawing.answers)


def whole_lines(drawing: Drawing) -> list[str]:
    """Each value as text that can be copied."""
    lines = []
    for panel in drawing.panels:
        text = panel.whole.removesuffix("\n") or "(too long to show)" * panel.cropped
        lines += [style(f"{panel.label}:", bold=True), *clean(text).split("\n")]
    return lines


def _panel_lines(panels: tuple[Panel, ...]) -> list[str]:
    grids = [panel for panel in panels if isinstance(panel.content, Grid)]
    texts = [panel for panel in panels if panel not in grids]
    width = max((len(panel.label) for panel in texts), default=0)
    lines = _side_by_side([_grid_block(panel) for panel in grids])
    notes = _notes([panel.content for panel in grids if isinstance(panel.content, Grid)])
    lines += [style(note, dim=True) for note in notes]
    lines += [""] if lines and texts else []
    for panel in texts:
        first, *rest = clean(str(panel.content)).split("\n")
        lines.append(f"{style(panel.label.ljust(width), bold=True)}  {first}")
        lines += [" " * (width + 2) + line for line in rest]
    return lines


def _notes(grids: list[Grid]) -> list[str]:
    marks = []
    if point := next((grid.point for grid in grids if grid.point), None):
        marks.append(f"( ) marks row {point[0]}, column {point[1]}.")
    if differing := max((len(grid.differing) for grid in grids), default=0):
        cells = "cell that differs" if differing == 1 else f"{differing} cells that differ"
        marks.append(f"[ ] marks the {cells}.")
    crops = dict.fromkeys(f"Showing {grid.caption}." for grid in grids if grid.cropped)
    return [*crops, *([" ".join(marks)] if marks else [])]


def _grid_block(panel: Panel) -> list[str]:
    grid = panel.content
    assert isinstance(grid, Grid)
    rows = [[clean_line(cell) for cell in row] for row in grid.rows]
    columns = range(grid.left, grid.left + max(map(len, rows)))
    width = max((len(cell) for row in rows for cell in row), default=1)
    margin = len(str(grid.top + len(rows) - 1))

    def drawn(cell: str, place: tuple[int, int]) -> str:
        if place in grid.differing:
            return style(f"[{cell}]".rjust(width + 2), "red" if panel.label == "got" else "green")
        if place == grid.point:
            return style(f"({cell})".rjust(width + 2), "cyan", bold=True)
        return f"{cell.rjust(width + 1)} "

    ruler = " " * (margin + 1) + "".join(f"{column:>{width + 1}} " for column in columns)
    lines = [style(panel.label, bold=True), style(ruler.rstrip(), dim=True)]
    for r, row in enumerate(rows, grid.top):
        cells = "".join(drawn(cell, (r, c)) for c, cell in enumerate(row, grid.left))
        lines.append(style(f"{r:>{margin}} ", dim=True) + cells)
    return lines


def _side_by_side(blocks: list[list[str]]) -> list[str]:
    """As many as fit on each shelf, filled from the end, so that the two answers stay together."""
    room = shutil.get_terminal_size((80, 24)).columns - 2
    shelves: list[list[list[str]]] = []
    used = room
    for block in reversed(blocks):
        width = max(map(width_of, block))
        block = [line + " " * (width - width_of(line)) for line in block]
        if used + _GAP + width > room:
            shelves.insert(0, [])
            used = -_GAP
        shelves[0].insert(0, block)
        used += _GAP + width
    lines: list[str] = []
    for shelf in shelves:
        lines += [""] if lines else []
        for parts in zip_longest(*shelf):
            cells = (p or " " * width_of(b[0]) for p, b in zip(parts, shelf, strict=True))
            lines.append((" " * _GAP).join(cells))
    return lines
