"""Reading the files that a teacher lays beside the work."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.files.text import read_bytes
from judge.model.errors import InputError
from judge.model.limits import MIB, format_size
from judge.model.source import ProvidedFile

MOST_FILES = 500
MOST_BYTES = 32 * MIB


def add_provided(files: dict[str, ProvidedFile], paths: Iterable[Path], home: Path) -> None:
    size = sum(len(file.content) for file in files.values())
    for path in paths:
        name = os.path.relpath(path, home)
        file = ProvidedFile(name, read_bytes(path, MOST_BYTES))
        if name in files and files[name] == file:
            continue
        if any(_clash(name, other) for other in files):
            raise InputError(f"{path}: another provided file is also named '{name}'; rename one")
        if not name.isprintable():
            raise InputError(f"{name!a}: this name cannot be shown; rename the file")
        files[name], size = file, size + len(file.content)
        if len(files) > MOST_FILES or size > MOST_BYTES:
            most = f"{MOST_FILES} files or {format_size(MOST_BYTES)}"
            raise InputError(f"{path}: more than {most} would be provided; provide less")


def _clash(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def files_under(path: Path) -> Iterator[Path]:
    """The file itself, or a folder's, but for what tools leave there."""
    if not path.is_dir():
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "__pycache__")
        yield from (Path(folder, name) for name in sorted(names) if name[0] != ".")
