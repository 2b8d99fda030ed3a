"""The key `provide`."""

import os
from collections.abc import Iterator
from pathlib import Path

from judge.files import shape
from judge.files.paths import beside
from judge.files.provided import add_provided, files_under
from judge.files.yaml import Node
from judge.kinds.text.files import answer_files
from judge.model.errors import InputError
from judge.model.source import ProvidedFile


def read_provided(root: Node) -> tuple[ProvidedFile, ...]:
    """Each keeps its path from the problem's folder. One from outside has its last name alone."""
    files: dict[str, ProvidedFile] = {}
    home = Path(root.file).parent
    nodes = listed(root, "provide")
    secrets = list(_secrets(root)) if nodes else []
    for node in nodes:
        written = shape.text(node, "'provide'")
        path = beside(node, written)
        if _holds(path, Path(root.file)):
            raise node.error(f"'{written}' holds the whole problem; name the files to provide")
        if secret := next((name for name in secrets if _holds(path, home / name)), None):
            raise node.error(
                f"this would give every student {secret}, which must stay hidden; provide less"
            )
        is_inside = not os.path.relpath(path, home).startswith("..")
        try:
            add_provided(files, files_under(path), home if is_inside else path.parent)
        except InputError as error:
            raise node.error(str(error)) from None
    return tuple(files.values())


def _holds(path: Path, other: Path) -> bool:
    return Path(os.path.realpath(other)).is_relative_to(os.path.realpath(path))


def _secrets(root: Node) -> Iterator[str]:
    """The paths of what gives answers away. Faults in these keys are for their own readers."""
    yield from (node.value for node in listed(root, "reference") if isinstance(node.value, str))
    for group in listed(root, "groups"):
        if not group.gives("hidden") or shape.convert(group.at("hidden"), bool):
            for node in listed(group, "files"):
                yield from answer_files(str(node.value), node)


def listed(root: Node, key: str) -> list[Node]:
    """The items of a key that takes one, or a list."""
    if not root.gives(key):
        return []
    node = root.at(key)
    return node.value if isinstance(node.value, list) else [node]
