"""Telling an assignment file from a problem, without loading what grading needs."""

import os
import re
from pathlib import Path

from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, Node, parse_yaml

FILE_NAME = "assignment.yaml"
_KEYS = ("problem", "problems", "deadline", "students", "rubric")
_MAY_HAVE_A_KEY = re.compile(rf"(?:{'|'.join(_KEYS)})[\"']?\s*:")


def assignment_at(name: str) -> Node | None:
    """`name` may be the file, or a folder that holds one."""
    path = Path(name, FILE_NAME) if os.path.isfile(Path(name, FILE_NAME)) else Path(name)
    if not (path.suffix.lower() in (".yaml", ".yml") and os.path.isfile(path)):
        return None
    text, is_named = read_text(path, SIZE_LIMIT), path.name == FILE_NAME
    if not (is_named or _MAY_HAVE_A_KEY.search(text)):
        return None
    root = parse_yaml(text, str(path))
    return root if is_named or any(key in root for key in _KEYS) else None


def is_assignment(name: str) -> bool:
    """For commands that take a problem first: a folder that holds both is the problem's."""
    return not os.path.isfile(Path(name, "problem.yaml")) and assignment_at(name) is not None
