"""The files of a package that is being imported. Nothing outside its folder is ever read."""

import os
from collections.abc import Iterator
from pathlib import Path

from judge.model.errors import InputError

_DEEPEST = 16


class PackageFolder:
    def __init__(self, folder: Path, name: str) -> None:
        """`name` is what the user called it, for messages."""
        self.folder, self.name = folder, name
        self.notes: list[str] = []
        """Whatever could not be carried over as it was."""

    def shown(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def error(self, path: Path, message: str) -> InputError:
        return InputError(f"{self.name}/{self.shown(path)}: {message}")

    def holds(self, path: Path) -> bool:
        """A link that leads out of the package is never followed."""
        is_inside = Path(os.path.realpath(path)).is_relative_to(self.folder.resolve())
        if not is_inside or (os.path.islink(path) and not os.path.exists(path)):
            raise InputError(
                f"{self.name}: {self.shown(path)!r} is a link to something outside the package; "
                "put a copy in its place"
            )
        return os.path.isfile(path) or os.path.isdir(path)

    def children(self, *names: str) -> list[Path]:
        """What is in those of these folders that exist."""
        folders = (self.folder / name for name in names)
        found = (path for f in folders if self.holds(f) and f.is_dir() for path in f.iterdir())
        return sorted(
            path
            for path in found
            if not path.name.startswith((".", "__pycache__", "__MACOSX")) and self.holds(path)
        )

    def files_under(self, path: Path, depth: int = 0) -> Iterator[Path]:
        if depth > _DEEPEST:
            raise InputError(
                f"{self.name}: {self.shown(path)!r} is nested too deeply; is it a loop?"
            )
        if not path.is_dir():
            yield path
            return
        for child in self.children(self.shown(path)):
            yield from self.files_under(child, depth + 1)
