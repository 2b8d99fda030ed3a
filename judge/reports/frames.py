"""A stack trace as text, for every terminal and page."""

from collections.abc import Iterable

from judge.model.judgement import Frame

CODE_INDENT = "    "


def frame_lines(frames: Iterable[Frame]) -> list[str]:
    """Each place, and under it its line of code. They are the user's text, and not yet escaped."""
    lines = []
    for frame in frames:
        inside = f", in {frame.function}" if frame.function else ""
        again = f" ({frame.repeats:,} times)" if frame.repeats > 1 else ""
        lines.append(f"{frame.file}, line {frame.line}{inside}{again}")
        lines += [CODE_INDENT + frame.text.strip()] if frame.text else []
    return lines
