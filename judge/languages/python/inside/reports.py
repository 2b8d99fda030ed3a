"""Describing an exception for the judge: the submission's own frames, and a hint."""

from collections.abc import Container, Iterable
from types import FrameType
from typing import Any

from judge.languages.python.inside import prelude

_FRAMES_KEPT = 40
_HINTS = {
    "RecursionError": "does the recursion always reach a base case?",
    "SystemExit": "return the answer instead of calling exit()",
    "ModuleNotFoundError": "only the standard library, and packages the problem names, are there",
    "PermissionError": "the sandbox allows no network, other processes or outside files",
    "EOFError": "there is no more input to read",
}


def describe(error: BaseException, files: Container[str]) -> dict[str, Any]:
    places = []
    link = error.__traceback__
    while link:
        places.append(link)
        link = link.tb_next
    kind = type(error).__name__
    frames = _collapsed(((each.tb_frame, each.tb_lasti) for each in places), files)
    try:
        message = str(error)
    except BaseException:
        message = ""
    if isinstance(error, SyntaxError) and error.filename in files and not frames:
        message, frames = error.msg, [[error.filename, error.lineno or 1, "", 1]]
    if hint := _HINTS.get(kind) or _import_for(error):
        message = f"{message} ({hint})" if message and message != "None" else hint
    return {"kind": kind, "message": _valid(message[:1000]), "frames": frames}


def _import_for(error: BaseException) -> str:
    """Under `strict`, the names of the prelude are not there."""
    name = error.name if type(error) is NameError else None
    if name not in prelude.TABLE or name is None or "is not defined" not in str(error):
        return ""
    module, attribute = prelude.TABLE[name]
    statement = f"from {module} import {name}" if attribute else f"import {module}"
    return f"define it, or add '{statement}' if that is what is meant"


def whereabouts(frame: FrameType | None, files: Container[str]) -> dict[str, Any]:
    places: list[tuple[FrameType, int]] = []
    while frame and len(places) < 1000:
        places.append((frame, frame.f_lasti))
        frame = frame.f_back
    return {"frames": _collapsed(reversed(places), files)}


def _collapsed(places: Iterable[tuple[FrameType, int]], files: Container[str]) -> list[list[Any]]:
    runs: list[list[Any]] = []
    for frame, offset in places:
        code = frame.f_code
        if runs and runs[-1][0] is code and runs[-1][1] == offset:
            runs[-1][2] += 1
        elif code.co_filename in files:
            runs.append([code, offset, 1])
    return [
        [code.co_filename, _line_at(code, offset), code.co_name, repeats]
        for code, offset, repeats in runs[-_FRAMES_KEPT:]
    ]


def _line_at(code: Any, offset: int) -> int:
    lines = [line for start, _, line in code.co_lines() if start <= offset and line]
    return int(lines[-1] if lines else code.co_firstlineno)


def _valid(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
