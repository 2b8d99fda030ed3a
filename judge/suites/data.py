"""The data files that test files name in their strings."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.files.provided import files_under
from judge.languages import registry

_LONGEST_PATH = 200


def data_named(strings: Iterable[str], folder: Path, root: Path) -> Iterator[Path]:
    """Each is looked for beside the test file, and from the root. Source code is never data."""
    for text in dict.fromkeys(strings):
        # What comes before a placeholder, as in "cases/{}.txt", is a folder.
        text = text.removeprefix("/autograder/source/").partition("{")[0].partition("%")[0]
        if not text.strip("./") or len(text) > _LONGEST_PATH or not text.isprintable():
            continue
        for base in dict.fromkeys((folder, root)):
            path = Path(os.path.normpath(base / text))
            if root in path.parents and path not in (folder, *folder.parents):
                found = files_under(path) if os.path.exists(path) else ()
                yield from filter(_is_data, found)


def _is_data(path: Path) -> bool:
    is_code = registry.by_extension(path.name, headers=True) or path.suffix == ".ipynb"
    return path.is_file() and not is_code and path.name != "problem.yaml"
