"""Where each function has its own points, a syntax error in one must not cost the others theirs."""

import ast
import re
from typing import Any

_HEAD = re.compile(r"([ \t]*)(?:async +)?def +(\w+)")
_STRING_OR_COMMENT = re.compile(
    r"#[^\n]*|('''|\"\"\")(?:\\.|[^\\])*?\1|(['\"])(?:\\.|[^\\\n])*?\2", re.DOTALL
)
_BELONGS_INSIDE = re.compile(r"[)\]}]|return\b")


def salvaged(text: str, functions: list[str]) -> tuple[str, list[dict[str, Any]]]:
    """With each function that does not parse replaced by one that says so, and a report on each.

    No line's number changes. The source is left as it is unless that mends it and one of the
    `functions` is whole.
    """
    if _error_in(text) is None:
        return text, []
    lines, reports, at = text.split("\n"), [], 0
    # In these, a string's later lines seem neither to end a function nor to begin one.
    shapes = _STRING_OR_COMMENT.sub(_continued, text).split("\n")
    while at < len(lines):
        if not (head := _HEAD.match(shapes[at])):
            at += 1
            continue
        indent, name = head.groups()
        end = _end_of(shapes, at, len(indent))
        body = "\n".join(lines[at:end]) + "\n"
        if error := _error_in(f"if 1:\n{body}" if indent else body):
            row = min(max((error.lineno or 1) - 1 - bool(indent), 0), end - at - 1)
            message = re.sub(r" (\(detected at|on) line \d+\)?", "", error.msg)
            stub = [f"{indent}def {name}(*_, **__):"] + [""] * (end - at - 1)
            stub[row] += f"{indent * bool(row)} raise SyntaxError({message!r})"
            lines[at:end] = stub
            note = (
                f"{name} is not valid Python on line {at + row + 1} ({message}), so it cannot run"
            )
            reports.append({"kind": "missing", "message": note, "name": name})
        at = end
    mended = "\n".join(lines)
    defined = {head[2] for head in map(_HEAD.match, shapes) if head}
    whole = defined.intersection(functions) - {report["name"] for report in reports}
    return (mended, reports) if whole and not _error_in(mended) else (text, [])


def _continued(piece: re.Match[str]) -> str:
    return piece[0].replace("\n", "\n)")


def _end_of(lines: list[str], start: int, indent: int) -> int:
    """The line after the last that is indented further, or that can only be a part of it."""
    end = start + 1
    for number in range(start + 1, len(lines)):
        code = lines[number].lstrip()
        if code and not code.startswith("#"):
            if len(lines[number]) - len(code) <= indent and not _BELONGS_INSIDE.match(code):
                break
            end = number + 1
    return end


def _error_in(text: str) -> SyntaxError | None:
    try:
        compile(ast.parse(text), "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    return None
