"""Cases in `.in` and `.ans` files."""

import glob
import re
from pathlib import Path

from judge.files.blobs import read_blob
from judge.files.paths import beside
from judge.files.yaml import Node
from judge.model.case import ListedCase

_ANSWER_ENDINGS = (".ans", ".out")


def cases_matching(pattern: str, node: Node) -> list[ListedCase]:
    """The cases in a folder or that a pattern matches, in natural order: 2 comes before 10."""
    folder = Path(node.file).parent
    pattern = pattern.replace("\\", "/")
    if beside(node, pattern).is_dir():
        pattern = f"{glob.escape(pattern)}/*.[iI][nN]"
    paths = [folder / name for name in glob.glob(pattern, root_dir=folder, recursive=True)]
    paths = [path for path in paths if path.suffix.lower() not in _ANSWER_ENDINGS]
    if not paths:
        raise node.error(f"no input file matches '{pattern}' in {folder}; check the path")
    paths.sort(key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))
    return [case_from_file(path, re.sub(r"[^\w.-]|^\.", "_", path.stem)) for path in paths]


def case_from_file(path: Path, name: str) -> ListedCase:
    endings = [ending for each in _ANSWER_ENDINGS for ending in (each, each.upper())]
    answer = next(filter(Path.exists, map(path.with_suffix, endings)), None)
    return ListedCase(name, read_blob(path), read_blob(answer) if answer else None, str(path))
