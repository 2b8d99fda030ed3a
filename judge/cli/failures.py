"""A failing case on a terminal."""

from msgspec.structs import replace

from judge.cli.pictures import drawing_lines
from judge.cli.terminal import clean, style
from judge.kinds.drawing import Drawing
from judge.kinds.text.diff import DIFF

_COLOURS = {"-": "green", "+": "red"}


def failure_lines(drawing: Drawing) -> list[str]:
    """Where it has a diff, that stands for the two answers."""
    diff = next((panel for panel in drawing.answers if panel.label == DIFF), None)
    if diff is None:
        return drawing_lines(drawing)
    lines = clean(str(diff.content)).split("\n")
    shown = [style(line, _COLOURS.get(line[0]), dim=line[0] in "(…") for line in lines]
    return [*drawing_lines(replace(drawing, answers=())), "", *shown]
