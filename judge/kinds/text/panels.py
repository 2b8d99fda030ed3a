"""Drawing text: a few lines of it, from shortly before the answers part."""

from typing import Any

from judge.kinds.drawing import LONGEST_WHOLE, TEXT_WIDTH, Panel, parting

_LINES_SHOWN = 12


def text_panels(texts: dict[str, Any]) -> tuple[Panel, ...]:
    lines = {name: str(text).rstrip("\n").split("\n") for name, text in texts.items()}
    first = parting([[line.split() for line in side] for side in lines.values()])
    start = first - 2 if first >= _LINES_SHOWN else 0
    panels = []
    for name, all_lines in lines.items():
        shown = [f"… from line {start + 1}"] if start else []
        for line in all_lines[start : start + _LINES_SHOWN]:
            shown.append(line if len(line) <= TEXT_WIDTH else line[:TEXT_WIDTH] + "…")
        shown += ["…"] if len(all_lines) > start + _LINES_SHOWN else []
        whole = str(texts[name])
        # A text that ends in an ellipsis was cut before it got here.
        is_whole = len(whole) <= LONGEST_WHOLE and not whole.endswith("…")
        content = "\n".join(shown) or "(nothing)"
        panels.append(Panel(name, content, shown != all_lines or not is_whole, whole * is_whole))
    return tuple(panels)
