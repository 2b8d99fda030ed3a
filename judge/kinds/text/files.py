"""Cases in `.in` and `.ans` files."""

import glob
import os
import re
from pathlib import Path

from judge.files.blobs import read_blob
from judge.files.paths import beside
from judge.files.yaml import Node
from judge.model.case import ListedCase

_ANSWER_ENDINGS = (".ans", ".out")


def cases_matching(pattern: str, node: Node) -> list[ListedCase]:
    """The cases in a folder or that a pattern matches, in natural order: 2 comes before 10."""
    if not (paths := _inputs(pattern, node)):
        folder = Path(node.file).parent
        raise node.error(
            f"no input file matches '{_as_glob(pattern, node)}' in {folder}; check the path"
        )
    paths.sort(key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))
    return [case_from_file(path, re.sub(r"[^\w.-]|^\.", "_", path.stem)) for path in paths]


def answer_files(pattern: str, node: Node) -> list[str]:
    """Of those cases, from the problem's folder."""
    answers = filter(None, map(_answer_beside, _inputs(pattern, node)))
    return [os.path.relpath(path, Path(node.file).parent) for path in answers]


def case_from_file(path: Path, name: str) -> ListedCase:
    answer = _answer_beside(path)
    return ListedCase(name, read_blob(path), read_blob(answer) if answer else None, str(path))


def _as_glob(pattern: str, node: Node) -> str:
    pattern = pattern.replace("\\", "/")
    return f"{glob.escape(pattern)}/*.[iI][nN]" if beside(node, pattern).is_dir() else pattern


def _inputs(pattern: str, node: Node) -> list[Path]:
    folder = Path(node.file).parent
    names = glob.glob(_as_glob(pattern, node), root_dir=folder, recursive=True)
    return [folder / name for name in names if Path(name).suffix.lower() not in _ANSWER_ENDINGS]


def _answer_beside(path: Path) -> Path | None:
    endings = [ending for each in _ANSWER_ENDINGS for ending in (each, each.upper())]
    return next(filter(Path.exists, map(path.with_suffix, endings)), None)
