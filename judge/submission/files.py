"""A submission's source files, and the ways in which one of them can find another."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Protocol

from judge.languages import registry
from judge.languages.sources import SOURCE_LIMIT, decode_source
from judge.languages.units import HEADERS
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.submission.outline import code_of

MAX_SOURCES = 200
MAX_CODE = 2 * MIB
_NOTEBOOK_LIMIT = 16 * MIB
NOTEBOOK = ".ipynb"


class CodeFile:
    def __init__(
        self,
        path: str,
        text: str,
        language: str,
        serial: int = 0,
        cells: Sequence[str] | None = None,
        written_by: str = "",
    ) -> None:
        self.path, self.text, self.language = path, text, language
        self.serial = serial
        """Where a site numbers its uploads, larger for a later one."""
        self.cells = cells
        """A notebook's code cells, as Python."""
        self.written_by = written_by
        """The path of the notebook whose `%%writefile` makes this file."""

    @cached_property
    def place(self) -> str:
        """Its path without the `-1` or `-2` that such a site adds to a name it has seen before."""
        return re.sub(r"-\d+(?=\.\w+$|/)", "", self.path, count=1) if self.serial else self.path

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.place)

    @property
    def name(self) -> str:
        return posixpath.basename(self.place)

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.name)[0]

    @property
    def is_header(self) -> bool:
        return self.path.lower().endswith(HEADERS)

    @cached_property
    def code(self) -> str:
        return code_of(self.text, self.language)


class Folder(Protocol):
    def file(self, path: str) -> CodeFile | None:
        """Raises InputError for one that is there and cannot be read."""

    def sources(self, folder: str) -> Sequence[CodeFile]:
        """Those that lie directly in a folder, and can be read."""

    def everything(self) -> Sequence[CodeFile]:
        """All that is known to belong to the same work."""


class Files:
    """A `Folder` of everything that was handed in together."""

    def __init__(
        self,
        code: Iterable[CodeFile] = (),
        faults: dict[str, str] | None = None,
        others: Iterable[str] = (),
    ) -> None:
        self.code = list(code)
        self.faults = faults or {}
        """By path, a phrase on what could not be read, and might have been the solution."""
        self.others = list(others)
        """What else there was, each as a phrase."""
        # A later upload replaces an earlier one, and running a notebook replaces what it writes.
        ordered = sorted(self.code, key=lambda file: (bool(file.written_by), file.serial))
        self._by_place = {file.place: file for file in ordered}
        self._by_path = {file.path: file for file in ordered} | self._by_place
        self._by_folder = defaultdict(list)
        for file in self._by_place.values():
            self._by_folder[file.folder].append(file)

    def file(self, path: str) -> CodeFile | None:
        if path in self._by_path:
            return self._by_path[path]
        # A folder that could not be listed stands as one file, named `*`.
        if fault := self.faults.get(path) or self.faults.get(joined(posixpath.dirname(path), "*")):
            raise InputError(fault)
        return None

    def sources(self, folder: str) -> Sequence[CodeFile]:
        return self._by_folder.get(folder, ())

    def everything(self) -> Sequence[CodeFile]:
        return list(self._by_place.values())


def joined(*parts: str) -> str:
    """A tidy path, in which the top folder is the empty string."""
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def is_within(path: str, folder: str) -> bool:
    return path.startswith(posixpath.join(folder, ""))


def is_notebook(path: str) -> bool:
    return path.lower().endswith(NOTEBOOK)


def language_of(path: str) -> str | None:
    if is_notebook(path):
        return "python"
    if path.lower().endswith(HEADERS):
        return "cpp"
    language = registry.by_extension(path)
    return language.name if language else None


def size_limit(path: str) -> int:
    return _NOTEBOOK_LIMIT if is_notebook(path) else SOURCE_LIMIT


def decoded(path: str, data: bytes, language: str, serial: int = 0) -> list[CodeFile]:
    """The file, and then any that it writes, if it is a notebook."""
    text = decode_source(data, path)
    # A notebook is often renamed to what the teacher asked for, or downloaded as Colab's script.
    is_python = language == "python"
    is_renamed = is_python and text.lstrip().startswith("{") and '"nbformat"' in text
    is_script = is_python and "Automatically generated by Colab" in text[:500]
    if not (is_notebook(path) or is_renamed or (is_script and re.search(r"(?m)^ *+!\w", text))):
        return [CodeFile(path, text, language, serial)]
    from judge.submission.notebooks import read_notebook, read_script

    notebook = read_notebook(text, path) if is_notebook(path) or is_renamed else read_script(text)
    files = [CodeFile(path, "\n".join(notebook.cells), "python", serial, notebook.cells)]
    for name, text in notebook.written.items():
        if (own := language_of(name)) and not is_notebook(name):
            files.append(CodeFile(joined(files[0].folder, name), text, own, written_by=path))
    return files
