"""The files around one that was named. Each is read only when something asks for it."""

import os
import posixpath
import stat
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from judge.files.text import read_bytes
from judge.languages import registry
from judge.languages.scanning.files import MAX_CODE, MAX_SOURCES, CodeFile, is_within, joined
from judge.languages.sources import SOURCE_LIMIT
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.submission import files

_MOST_LISTED = 5_000
_MOST_READ = 4 * MAX_CODE
_SOURCE_FOLDERS = ("src", "source", "sources")
_PROJECT_FOLDERS = ("include", "inc", "headers", "lib", *_SOURCE_FOLDERS)


class FilesOnDisk:
    """A `SourceTree` that reaches no higher than the file's own project, and follows no link.

    What lies beside a file is often other people's work, so a submission must not get at more than
    it would have been handed in with. `withheld` are the real paths of the problem's own programs.
    """

    def __init__(
        self,
        at_hand: Sequence[CodeFile],
        withheld: Collection[str] = (),
        follows_links: bool = False,
    ) -> None:
        """`follows_links` is for a setter's files, which may share a header between problems."""
        self._own, self._withheld, self._follows_links = at_hand, withheld, follows_links
        self._root = _project_folder(at_hand[0])
        self._files: dict[str, CodeFile | None] = {file.path: file for file in reversed(at_hand)}
        self._listed: dict[str, list[CodeFile]] = {}
        self._read = 0

    def file(self, path: str) -> CodeFile | None:
        if path not in self._files:
            self._files[path] = self._opened(path)
        return self._files[path]

    def sources(self, folder: str) -> Sequence[CodeFile]:
        if folder not in self._listed:
            found = {file.path: file for file in self._own if file.folder == folder}
            for path in self._searched(folder):
                with suppress(InputError):
                    if file := self.file(path):
                        found[path] = file
            self._listed[folder] = list(found.values())
        return self._listed[folder]

    def everything(self) -> Sequence[CodeFile]:
        folders = (joined(self._root, name) for name in _PROJECT_FOLDERS)
        return [file for folder in folders for file in self.sources(folder)]

    def _searched(self, folder: str) -> list[str]:
        """Nothing, if the folder holds more of the same language than one hand-in may."""
        family = _family(self._own[0].language)
        try:
            with os.scandir(folder) as scan:
                entries = list(islice(scan, _MOST_LISTED))
            endings = {posixpath.splitext(entry.name)[1] for entry in entries}
            endings = {end for end in endings if _family(files.language_of(f"a{end}")) == family}
            sizes = {
                entry.path: entry.stat(follow_symlinks=False).st_size
                for entry in entries
                if posixpath.splitext(entry.name)[1] in endings and entry.name[0] != "."
            }
        except (OSError, ValueError):
            return []
        sizes = {path: size for path, size in sizes.items() if size <= SOURCE_LIMIT}
        is_small = len(sizes) <= MAX_SOURCES and sum(sizes.values()) <= MAX_CODE
        return sorted(sizes) if is_small and len(entries) < _MOST_LISTED else []

    def _opened(self, path: str) -> CodeFile | None:
        try:
            mode = os.lstat(path).st_mode
        except (OSError, ValueError):
            return None
        language = files.language_of(path)
        if not language or stat.S_ISDIR(mode) or not is_within(path, self._root):
            return None
        if os.path.realpath(path) != path and not self._follows_links:
            raise InputError(f"{path}: is a link; put the file itself there")
        if path in self._withheld:
            return None
        file = files.decoded(path, read_bytes(Path(path), files.size_limit(path)), language)[0]
        self._read += len(file.text)
        if self._read > _MOST_READ:
            raise InputError(f"its files come to more than {format_size(MAX_CODE)}")
        return file


def _family(language: str | None) -> str | None:
    return registry.named(language).family if language else None


def _project_folder(file: CodeFile) -> str:
    """The file's folder, or the one above its package or its `src`."""
    folder = registry.named(file.language).package_root(file)
    return posixpath.dirname(folder) if posixpath.basename(folder) in _SOURCE_FOLDERS else folder
