"""Paths that a YAML file gives."""

import os
from pathlib import Path

from judge.files.yaml import Node


def beside(node: Node, written: str) -> Path:
    """A path as the YAML gives it, relative to that file, with either kind of slash."""
    if "\0" in written:
        raise node.error("a path cannot hold a NUL character")
    joined = os.path.join(os.path.dirname(node.file), written.replace("\\", "/"))
    tidy = os.path.normpath(joined)
    return Path(tidy if os.path.realpath(tidy) == os.path.realpath(joined) else joined)
