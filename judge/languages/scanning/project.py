"""A main file, and the others that it is found to need."""

import posixpath
import re
from collections.abc import Callable

from judge.languages.scanning.files import MAX_CODE, MAX_SOURCES, CodeFile, SourceTree
from judge.languages.scanning.outline import EntryPoint
from judge.model.errors import InputError
from judge.model.limits import format_size


class Project:
    """Each file is kept under the name that it will have when the program is built."""

    def __init__(
        self,
        main: CodeFile,
        main_name: str,
        folder: SourceTree,
        entry: EntryPoint | None,
        packages: tuple[str, ...],
        text_of: Callable[[CodeFile], str],
    ) -> None:
        """`packages` are those that the problem allows. `text_of` makes a notebook a program."""
        self.main, self.main_name, self.folder = main, main_name, folder
        self.entry, self.packages, self._text = entry, packages, text_of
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
