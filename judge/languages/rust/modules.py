"""Rust's modules."""

import posixpath
import re

from judge.languages.scanning.files import joined
from judge.languages.scanning.project import Project


def follow(project: Project) -> None:
    for name, file in project.files:
        is_root = file is project.main or file.name == "mod.rs"
        for module in dict.fromkeys(re.findall(r"\bmod\s++(\w++)\s*+;", file.code)):
            for ending in (".rs", "/mod.rs"):
                path = joined("" if is_root else file.stem, module + ending)
                if found := project.folder.file(joined(file.folder, path)):
                    project.add(joined(posixpath.dirname(name), path), found)
