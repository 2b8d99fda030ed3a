"""Reads a Jupyter or Colab notebook, and turns what IPython adds to Python into Python."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from judge.languages.registry import HOST_LANGUAGE
from judge.languages.scanning.syntax import plain
from judge.languages.sources import SOURCE_LIMIT
from judge.model.errors import InputError
from judge.model.limits import format_size

_MOST_CELLS = 5_000
# The others hold another language, or run their Python where it leaves nothing behind.
_RUN_THEIR_BODY = ("time", "capture", "prun", "debug", "memit", "ipytest", "snakeviz")
_AUTOMAGIC = re.compile(
    r"(?:pip|conda|cd|ls|pwd|cat|mkdir|rm|cp|mv|env|who|whos|history|clear|matplotlib|load_ext"
    r"|run|time|timeit)(?: +(?![-/]=)[\w./~'\"-].*)?"
)
_ESCAPED = re.compile(r"(?P<target>\w[\w \t,.\[\]]*+=[ \t]*+(?=[%!]))?(?P<command>[%!?].*)")
_HELP = re.compile(r"[\w.*%\[\]()]++\?\??")
_PROMPT = re.compile(r"(?:>>>|\.\.\.|In \[\d+\]:| +\.{3,}:)(?: |$)")
_TOKEN = re.compile(r"""\\.|\"\"\"|'''|["'#()\[\]{}]""")
# Jupyter may save these in an output, though JSON lacks them. No string runs to a line's end.
_NOT_A_NUMBER = re.compile(r"(?m)(?:NaN|Infinity)(?=,?$)")

_Text = str | list[str] | None


class _Cell(msgspec.Struct):
    cell_type: str
    source: _Text = None
    input: _Text = None
    """Its name before format 4."""


class _Sheet(msgspec.Struct):
    cells: list[_Cell]


class _Language(msgspec.Struct):
    language: str | None = None
    name: str | None = None


class _Metadata(msgspec.Struct):
    kernelspec: _Language | None = None
    language_info: _Language | None = None


class _Saved(msgspec.Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Sheet] | None = None
    metadata: _Metadata | None = None


class Notebook(NamedTuple):
    cells: tuple[str, ...]
    """Each code cell, with as many lines as it had."""
    written: dict[str, str]
    """The files that `%%writefile` makes."""


def read_notebook(text: str, name: str) -> Notebook:
    try:
        saved = msgspec.json.decode(_NOT_A_NUMBER.sub("0", text), type=_Saved)
    except (msgspec.DecodeError, RecursionError):
        saved = _Saved()
    if saved.cells is None and saved.worksheets is None:
        raise InputError(f"{name}: not a notebook that can be read; save it again")
    if HOST_LANGUAGE not in (language := _language(saved.metadata or _Metadata())).lower():
        kind = re.sub(r"[^\w+#]", "", language)[:20]
        raise InputError(
            f"{name}: a notebook in {kind}, not Python; save its code as a source file"
        )
    cells = saved.cells or [cell for sheet in saved.worksheets or () for cell in sheet.cells]
    texts = [_text(cell) for cell in cells if cell.cell_type == "code"]
    if sum(map(len, texts)) > SOURCE_LIMIT or len(texts) > _MOST_CELLS:
        most = f"{format_size(SOURCE_LIMIT)} or {_MOST_CELLS:,} cells"
        raise InputError(f"{name}: holds more than {most} of code; make it smaller")
    written: dict[str, str] = {}
    return Notebook(tuple("\n".join(_python(text, written)) for text in texts), written)


def read_script(text: str) -> Notebook:
    """Colab's download as `.py`, which keeps a notebook's shell commands and loses its cells."""
    return Notebook(("\n".join(_without_magics(text.rstrip().split("\n"))),), {})


def _language(metadata: _Metadata) -> str:
    kernel, info = metadata.kernelspec or _Language(), metadata.language_info or _Language()
    return kernel.language or info.name or HOST_LANGUAGE


def _text(cell: _Cell) -> str:
    text = cell.source or cell.input or ""
    if isinstance(text, list):
        # The oldest notebooks leave the newlines out.
        text = ("\n" if cell.input and not text[0].endswith("\n") else "").join(text)
    return re.sub(r"\r\n?", "\n", text).rstrip()


def _python(text: str, written: dict[str, str]) -> Iterator[str]:
    lines = text.split("\n")
    for index, line in enumerate(lines):
        line = plain(line).strip()
        if line.startswith("%%"):
            magic, _, arguments = line[2:].partition(" ")
            if magic in ("writefile", "file"):
                _write(arguments, lines[index + 1 :], written)
            if magic not in _RUN_THEIR_BODY:
                yield from (f"# {each}" for each in lines[index:])
                return
            yield f"# {line}"
        elif line and not line.startswith("#"):
            yield from _without_magics(_unindented(lines[index:]))
            return
        else:  # Colab lets comments, such as `#@title`, come before a cell magic.
            yield line


def _write(arguments: str, lines: list[str], written: dict[str, str]) -> None:
    appends, name = re.findall(r"\s*(-a |--append )?(.*)", arguments)[0]
    name = posixpath.normpath(name.strip(" \"'").replace("\\", "/"))
    if re.match(r"[/~]|\.\.|\w:", name):
        name = posixpath.basename(name)
    written[name] = written.get(name, "") * bool(appends) + "\n".join(lines) + "\n"


def _unindented(lines: list[str]) -> list[str]:
    """IPython takes off the first line's indentation, and the prompts of a pasted session."""
    if _PROMPT.match(lines[0]):
        return [line[found.end() :] if (found := _PROMPT.match(line)) else line for line in lines]
    if len(lines) == 1 and _AUTOMAGIC.fullmatch(lines[0].strip()):
        return [f"%{lines[0].strip()}"]
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return [line.removeprefix(indent) for line in lines]


def _without_magics(lines: list[str]) -> Iterator[str]:
    """An escape counts only at the start of a statement, so brackets and strings are followed."""
    depth, quote, continued, in_command = 0, "", False, False
    for line in lines:
        bare = plain(line).strip()
        if in_command:
            in_command = bare.endswith("\\")
            yield f"# {line}"
            continue
        if not (depth or quote or continued) and (python := _statement(bare)):
            line = line[: len(line) - len(line.lstrip())] + python
            in_command = "  # " in python and bare.endswith("\\")
        yield line
        continued = line.endswith("\\")
        for token in _TOKEN.findall(line):
            if quote:
                quote = "" if token == quote or (len(quote) == 1 and token[0] == quote) else quote
            elif token == "#":
                continued = False
                break
            elif token[0] in "\"'":
                quote = token
            else:
                depth = max(0, depth + (token in "([{") - (token in ")]}"))
        quote = quote if len(quote) == 3 or continued else ""


def _statement(line: str) -> str | None:
    """Python that does as much of an escaped line as a solution could depend on."""
    if _HELP.fullmatch(line):
        return f"pass  # {line}"
    if (found := _ESCAPED.fullmatch(line)) is None:
        return None
    target, (command, _, rest) = found["target"] or "", found["command"].partition(" ")
    if command == "%time" and rest.strip():
        return target + rest.strip()
    if target:
        return f"{target}{'[]' if command[0] == '!' else 'None'}  # {found['command']}"
    if command == "%run" and (module := _module(rest)):
        if all(part.isidentifier() for part in module.split(".")):
            return f"from {module} import *  # {line}"
        names = f"vars(__import__({module!r}, fromlist=['*'])).items()"
        return f"globals().update(each for each in {names} if each[0][:2] != '__')  # {line}"
    return f"pass  # {line}"


def _module(arguments: str) -> str | None:
    """What `%run` is given, as a name to import."""
    words = (word.strip("\"'") for word in re.findall(r"\"[^\"]*\"|'[^']*'|\S+", arguments))
    path = posixpath.normpath(next((word for word in words if not word.startswith("-")), "."))
    if re.match(r"[/~]|\.\.", path):
        path = posixpath.basename(path)
    module = re.sub(r"\.(py|ipynb)$", "", path).replace("/", ".")
    return module if re.fullmatch(r"\w[\w. -]*", module) else None
