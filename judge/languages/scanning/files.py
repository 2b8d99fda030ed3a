"""A source file among others, and the ways in which one of them can find another."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from judge.languages.scanning.outline import EntryPoint, declares_class, defines_function
from judge.languages.scanning.syntax import Syntax
from judge.model.limits import MIB

MAX_SOURCES = 200
MAX_CODE = 2 * MIB
NOTEBOOK = ".ipynb"


class CodeFile:
    def __init__(
        self,
        path: str,
        text: str,
        language: str,
        syntax: Syntax,
        serial: int = 0,
        cells: Sequence[str] | None = None,
        written_by: str = "",
    ) -> None:
        self.path, self.text, self.language, self.syntax = path, text, language, syntax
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
        return self.path.lower().endswith(self.syntax.header_endings)

    @cached_property
    def code(self) -> str:
        return self.syntax.code_of(self.text)

    def closeness(self, entry: EntryPoint | None) -> tuple[bool, bool]:
        """Whether it has the class, and whether it has the method as a function."""
        if entry is None:
            return False, False
        return (
            entry.class_name is not None and declares_class(self.code, entry.class_name),
            any(defines_function(self.code, self.syntax, name) for name in entry.functions),
        )


class SourceTree(Protocol):
    def file(self, path: str) -> CodeFile | None:
        """Raises InputError for one that is there and cannot be read."""

    def sources(self, folder: str) -> Sequence[CodeFile]:
        """Those that lie directly in a folder, and can be read."""

    def everything(self) -> Sequence[CodeFile]:
        """All that is known to belong to the same work."""


def joined(*parts: str) -> str:
    """A tidy path, in which the top folder is the empty string."""
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def is_within(path: str, folder: str) -> bool:
    return path.startswith(posixpath.join(folder, ""))
