"""From a compiler's complaints to a message with the student's own file name and lines."""

import re
from collections.abc import Iterable

from judge.languages.compiling.builds import STEM
from judge.languages.program import CompileError
from judge.languages.scanning.pasted import paste_hint
from judge.languages.scanning.syntax import Syntax
from judge.model.judgement import Frame
from judge.model.source import Source

_ERRORS_SHOWN, _LINES_SHOWN, _WIDTH = 5, 15, 300
_ERROR = re.compile(r"^\S.*?(?:\berror\b[^:\n]{0,12}:|undefined reference to).*", re.MULTILINE)
_SUMMARY = re.compile(r"error: aborting due to|ld returned 1 exit status")
_BUILD_FOLDER = re.compile(r"(?<![\w/-])(?:/[\w.-]+){1,12}/[0-9a-f]{16}/(?:\./)?")
_IN_HARNESS = re.compile(r"(\./)?judge-\w+\.[ch]pp:")


def renamed(text: str, source: Source) -> str:
    text = _BUILD_FOLDER.sub("", text)
    return re.sub(
        rf"(?<![\w/-])(?:(?:/[\w.-]+){{1,12}}/|\./)?{STEM}\.\w+", lambda _: source.file_name, text
    )


def error_lines(said: str) -> list[str]:
    return [line for line in _ERROR.findall(said) if not _SUMMARY.search(line)]


def compile_error(said: str, source: Source, syntax: Syntax) -> CompileError:
    if re.search("relocation (overflow|truncated to fit)", said):
        return CompileError("its global arrays come to more than 2 GiB; make them smaller")
    said = renamed(said, source)
    errors = list(dict.fromkeys(error_lines(said)))
    # What fails in the harness after an error in the source only follows from it.
    errors[1:] = [line for line in errors[1:] if not _IN_HARNESS.match(line)]
    shown = errors[:_ERRORS_SHOWN] or said.splitlines()[:_LINES_SHOWN]
    if len(errors) > _ERRORS_SHOWN:
        shown.append("… and more errors")
    # An error inside a library's template is led up to by the student's line that asked for it.
    places = [*errors[:1], *re.findall(r"(?m)^.*required from here", said), said]
    frames = next(filter(None, (frames_named(text, source) for text in places)), ())
    message = "\n".join(line[:_WIDTH] for line in shown)
    for frame in frames[:1]:
        message += paste_hint(syntax.blanked(source.files[frame.file]).split("\n")[frame.line - 1])
    return CompileError(message, frames[:1])


def frames_named(text: str, source: Source) -> tuple[Frame, ...]:
    """The places in the source that a text names, as `file:7`, `file(7` or `file line 7`."""
    names = "|".join(map(re.escape, source.files))
    found = re.findall(rf'(?<![\w/])({names})(?::|\(|"?,? line )(\d{{1,9}})', text)
    return frames_at(((name, int(line), "", 1) for name, line in found[:20]), source)


def frames_at(places: Iterable[tuple[str, int, str, int]], source: Source) -> tuple[Frame, ...]:
    lines = {name: text.split("\n") for name, text in source.files.items()}
    return tuple(
        Frame(file, line, function[:100], lines[file][line - 1].strip()[:200], repeats)
        for file, line, function, repeats in places
        if 0 < line <= len(lines.get(file, ()))
    )
