"""The other files that a solution needs, found by each language's own rules.

A test, an old draft or someone else's solution that merely lies beside it never comes along.
"""

import importlib
import posixpath
import re

from judge.languages.units import as_one_unit
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.model.source import Source
from judge.submission.files import MAX_CODE, MAX_SOURCES, CodeFile, Folder
from judge.submission.target import Target

# The module whose `follow` knows each language. Any other's files are found by their names.
_MODULES = {
    "python": "python",
    "java": "java",
    "c": "includes",
    "cpp": "includes",
    "javascript": "javascript",
    "rust": "rust",
}


class Project:
    """A main file and what has been found of the rest, each under the name that it will have."""

    def __init__(self, main: CodeFile, folder: Folder, target: Target) -> None:
        self.main, self.folder, self.target = main, folder, target
        self.main_name = posixpath.basename(source_name(main))
        self.files: list[tuple[str, CodeFile]] = [(self.main_name, main)]
        """It may be added to while it is being walked."""
        self.texts = {self.main_name: self._text(main)}
        self._size = len(main.text)

    def add(self, name: str, file: CodeFile) -> None:
        if name in self.texts:
            return
        self._size += len(file.text)
        if len(self.files) == MAX_SOURCES or self._size > MAX_CODE:
            most = f"{MAX_SOURCES} files or {format_size(MAX_CODE)}"
            raise InputError(f"{self.main.name} uses more than {most} of code")
        self.files.append((name, file))
        self.texts[name] = self._text(file)

    def name_of(self, file: CodeFile) -> str:
        """Adds it, if it is new, under its path from the main file's folder."""
        if name := next((name for name, each in self.files if each is file), None):
            return name
        path = posixpath.relpath(f"/{file.place}", f"/{self.main.folder}")
        # No name may lead out of the folder that a program is built in.
        name = re.sub(r"^(\.\./)+", "", path)
        while name in self.texts:
            name = f"_/{name}"
        self.add(name, file)
        return name

    def _text(self, file: CodeFile) -> str:
        if file.cells is None:
            return file.text
        from judge.submission.cells import runnable

        return runnable(file.cells, self.target.kind.entry_point, file is self.main)


def project_of(main: CodeFile, folder: Folder, target: Target) -> Project:
    """Raises InputError if a file that it needs cannot be read, or could be either of two."""
    project = Project(main, folder, target)
    importlib.import_module(f"{__name__}.{_MODULES.get(main.language, 'names')}").follow(project)
    return project


def source_of(main: CodeFile, folder: Folder, target: Target) -> Source:
    project = project_of(main, folder, target)
    content = project.texts.pop(project.main_name)
    companions = tuple(sorted(project.texts.items()))
    return as_one_unit(Source(source_name(main), content, main.language, companions))


def source_name(file: CodeFile) -> str:
    """The Python harness knows a notebook by this ending."""
    return file.path if file.cells is None else f"{posixpath.splitext(file.path)[0]}.ipynb.py"
