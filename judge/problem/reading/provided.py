"""The key `provide`."""

import os
from pathlib import Path

from judge.files import shape
from judge.files.paths import beside
from judge.files.provided import add_provided, files_under
from judge.files.yaml import Node
from judge.model.errors import InputError
from judge.model.source import ProvidedFile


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
