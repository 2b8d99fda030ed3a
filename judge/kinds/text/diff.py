"""How an output differs from the expected one, line by line."""

from collections.abc import Iterator

from judge.kinds.drawing import TEXT_WIDTH, Panel, parting
from judge.kinds.text.comparison import compare_text
from judge.kinds.text.invisibles import SIGNS, visible
from judge.values.comparison import Comparison

DIFF = "diff"
"""The label of a panel that stands for `expected` and `got`. Its lines begin with a sign."""
_CONTEXT, _LINES_COMPARED, _LINES_SHOWN = 2, 200, 24


def diff_panel(expected: str, got: str, comparison: Comparison, of: str = "") -> Panel | None:
    """None if the two are as good as each other, as far as they were kept."""
    sides = [text.rstrip("\n").split("\n") if text.strip("\n") else [] for text in (expected, got)]
    lines, shown = list(_changes(sides[0], sides[1], comparison)), []
    if not any(sign in "-+" for sign, _ in lines):
        return None
    if len(lines) > _LINES_SHOWN:
        lines[_LINES_SHOWN:] = [("…", "")]
    for sign, text in lines:
        shown.append(f"{sign} {visible(text, spaces=not comparison.by_tokens)}")
    used = [
        f"{sign} is {meaning}"
        for sign, meaning in SIGNS.items()
        if sign not in expected + got and any(sign in line for line in shown)
    ]
    legend = f"{of}: " * bool(of) + ", ".join(["- expected", "+ got", *used])
    content = "\n".join([f"({legend})", *shown])
    return Panel(DIFF, content, whole=content)


def _changes(
    expected: list[str], got: list[str], comparison: Comparison
) -> Iterator[tuple[str, str]]:
    from difflib import SequenceMatcher

    def key(line: str) -> bytes:
        text = line.removesuffix("\r").encode(errors="replace")
        text = text.lower() if comparison.ignore_case else text
        return b" ".join(text.split()) if comparison.by_tokens else text

    wanted, found = list(map(key, expected)), list(map(key, got))
    for index, pair in enumerate(zip(wanted, found, strict=False) if comparison.tolerant else ()):
        if compare_text(*pair, comparison).credit:
            found[index] = pair[0]
    start = max(0, parting([wanted, found]) - _CONTEXT)
    window = slice(start, start + _LINES_COMPARED)
    matcher = SequenceMatcher(None, wanted[window], found[window], autojunk=False)
    expected, got, end = expected[window], got[window], 0
    for number, group in enumerate(matcher.get_grouped_opcodes(_CONTEXT)):
        if number or start or group[0][3]:
            yield "…", f"from line {start + group[0][3] + 1}"
        for tag, *places in group:
            old, new, end = expected[places[0] : places[1]], got[places[2] : places[3]], places[3]
            if tag == "equal":
                yield from ((" ", _cropped(line, 0)) for line in new)
                continue
            column = parting([old[0], new[0]]) if old and new else 0
            yield from _run("-", old, column)
            yield from _run("+", new, column)
    if start + end < len(found):
        yield "…", ""


def _run(sign: str, lines: list[str], column: int) -> Iterator[tuple[str, str]]:
    most = _LINES_SHOWN // 2 - _CONTEXT
    yield from ((sign, _cropped(line, column)) for line in lines[:most])
    if len(lines) > most:
        yield "…", ""


def _cropped(line: str, column: int) -> str:
    start = column - 20 if column > TEXT_WIDTH // 4 and len(line) > TEXT_WIDTH else 0
    start = start if start < len(line) else 0
    return "…" * bool(start) + line[start:][:TEXT_WIDTH] + "…" * (len(line) > start + TEXT_WIDTH)
