"""The key `provide`."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.files import shape
from judge.files.paths import beside
from judge.files.text import read_bytes
from judge.files.yaml import Node
from judge.model.errors import InputError
from judge.model.limits import MIB, format_size
from judge.model.source import ProvidedFile

MOST_FILES = 500
MOST_BYTES = 32 * MIB


def read_provided(root: Node) -> tuple[ProvidedFile, ...]:
    """Each keeps its path from the problem's folder. One from outside has its last name alone."""
    files: dict[str, ProvidedFile] = {}
    home = Path(root.file).parent
    for node in listed(root, "provide"):
        written = shape.text(node, "'provide'")
        path = beside(node, written)
        if os.path.realpath(root.file).startswith(os.path.join(os.path.realpath(path), "")):
            raise node.error(f"'{written}' holds the whole problem; name the files to provide")
        is_inside = not os.path.relpath(path, home).startswith("..")
        try:
            add_provided(files, files_under(path), home if is_inside else path.parent)
        except InputError as error:
            raise node.error(str(error)) from None
    return tuple(files.values())


def listed(root: Node, key: str) -> list[Node]:
    """The items of a key that takes one, or a list."""
    if not root.gives(key):
        return []
    node = root.at(key)
    return node.value if isinstance(node.value, list) else [node]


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
