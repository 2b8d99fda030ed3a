"""The data files that test files name in their strings."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from judge.files.provided import files_under
from judge.languages import registry

_LONGEST_PATH = 200
# A path in pieces, as `join("data", "a.txt")` or `HERE / "data" / "a.txt"`, names no whole folder.
_JOINED = re.compile(
    r"""join\((?:[\w.]+(?:\(\w*\))?, *)?(?:["'][\w-]+["'], *)+["'][\w-]+\.\w+["']"""
    r"""|(?:["'][\w-]+["']\)? */ *)+["'][\w-]+\.\w+["']"""
)
_COMMAND = re.compile(r"[\w/]*python[\d.]* .*\.py\b")


def data_named(strings: Iterable[str], folder: Path, root: Path) -> Iterator[Path]:
    """Each is looked for beside the test file, and from the root. Source code is never data."""
    for text in _paths_among(strings):
        for base in dict.fromkeys((folder, root)):
            path = Path(os.path.normpath(base / text))
            if root in path.parents and path not in (folder, *folder.parents):
                found = files_under(path) if os.path.exists(path) else ()
                yield from filter(_is_data, found)


def is_named_in(code: str, names: Iterable[str], by_last: bool = False) -> set[str]:
    """The files that a string in the code may mean, by their own name or their folder's.

    With `by_last`, the folders in a string do not count.
    """
    code = _JOINED.sub(lambda found: re.sub(r"""["']\)?\s*[,/]\s*["']""", "/", found[0]), code)
    paths = _paths_among(re.findall(r"""["']([^"'\n]+)(?=["'])""", code))
    wanted = {os.path.normpath(path).replace("../", "") for path in paths}
    wanted = set(map(os.path.basename, wanted)) if by_last else wanted
    return {name for name in names if any(f"/{path}/" in f"/{name}/" for path in wanted)}


def _paths_among(strings: Iterable[str]) -> Iterator[str]:
    pieces = (re.split(r"[\s<>]+", text) if _COMMAND.match(text) else [text] for text in strings)
    for text in dict.fromkeys(chain.from_iterable(pieces)):
        # What comes before a placeholder, as in "cases/{}.txt", is a folder.
        text = text.removeprefix("/autograder/source/").partition("{")[0].partition("%")[0]
        if text.strip("./") and len(text) <= _LONGEST_PATH and text.isprintable():
            yield text


def _is_data(path: Path) -> bool:
    is_code = registry.by_extension(path.name, headers=True) or path.suffix == ".ipynb"
    return path.is_file() and not is_code and path.name != "problem.yaml"
