"""Drawing text: a few lines of it, from shortly before the answers part."""

from typing import Any

from judge.kinds.drawing import LONGEST_WHOLE, TEXT_WIDTH, Display, Panel, parting
from judge.kinds.text import commands
from judge.kinds.text.commands import OUTPUT, STATUS, WRITES
from judge.kinds.text.diff import diff_panel
from judge.kinds.text.invisibles import visible
from judge.kinds.text.judging import check_output
from judge.values.comparison import Comparison

_LINES_SHOWN = 12
_LABELS = {"contains": "must contain", "pattern": "must match"}


def text_panels(texts: dict[str, Any], as_pair: bool = True) -> tuple[Panel, ...]:
    lines = {name: str(text).rstrip("\n").split("\n") for name, text in texts.items()}
    first = parting([[line.split() for line in side] for side in lines.values()]) * as_pair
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
        content = "\n".join(visible(line.removesuffix("\r"), False) for line in shown)
        is_cropped = shown != all_lines or not is_whole
        panels.append(Panel(name, content or "(nothing)", is_cropped, whole * is_whole))
    return tuple(panels)


def answer_panels(answers: dict[str, Any], display: Display) -> tuple[Panel, ...]:
    comparison = display.comparison
    if answers.keys() != {"expected", "got"}:
        texts: dict[str, str] = {}
        for name, answer in answers.items():
            label = name if name == "got" else _LABELS.get(comparison.match, name)
            texts |= commands.answer_texts(answer, label)
        return text_panels(texts, as_pair=False)
    expected, got, of = answers["expected"], answers["got"], ""
    if not isinstance(expected, str):
        if expected[STATUS] != got[STATUS]:
            return text_panels({"output": got[OUTPUT]} if got[OUTPUT] else {})
        expected, got, of = _differing_part(expected, got, comparison)
        comparison = commands.for_files(comparison) if of else comparison
    if expected == got:
        # They part beyond what was kept of them, and the message says where.
        return ()
    label = _LABELS.get(comparison.match, "expected")
    is_whole = comparison.match == "whole"
    pair = text_panels({f"{label} {of}".strip(): expected, f"got {of}".strip(): got}, is_whole)
    is_by_line = is_whole and comparison.order == "fixed" and not display.has_checker
    is_plain = comparison.by_tokens and not any("\n" in each.strip() for each in (expected, got))
    diff = is_by_line and got.strip() and not is_plain and diff_panel(expected, got, comparison, of)
    return (*pair, diff) if diff else pair


def _differing_part(expected: Any, got: Any, comparison: Comparison) -> tuple[str, str, str]:
    """The two outputs; or, if they agree, two files and their name."""

    def differ(wanted: Any, found: Any, how: Comparison) -> bool:
        if not (isinstance(wanted, str) and isinstance(found, str)):
            return bool(wanted != found)
        return check_output(wanted.encode(), found.encode(), how).credit < 1

    if expected[OUTPUT] is None or not differ(expected[OUTPUT], got[OUTPUT], comparison):
        for name, wanted in expected[WRITES].items():
            if differ(wanted, found := got[WRITES].get(name), commands.for_files(comparison)):
                if isinstance(wanted, str) and found is None:
                    return wanted, "", name
                return commands.shown_file(wanted), commands.shown_file(found), name
    return expected[OUTPUT] or "", got[OUTPUT], ""
