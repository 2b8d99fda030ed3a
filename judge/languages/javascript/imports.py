"""JavaScript's modules, by `require` or `import`."""

import posixpath
from functools import partial

from judge.languages.scanning.files import CodeFile, joined
from judge.languages.scanning.paths import first_at, follow_paths, path_between
from judge.languages.scanning.project import Project

_MODULE = r"""\b(?:require|from|import)\s*+\(?\s*+['"](?P<path>\.\.?/[^'"\n]{0,300})['"]"""
_ENDINGS = ("", ".js", ".cjs", ".mjs", "/index.js")


def follow(project: Project) -> None:
    for name, file in project.files:
        follow_paths(project, name, file, _MODULE, partial(_required, project, name, file))


def _required(project: Project, name: str, file: CodeFile, path: str) -> str | None:
    found = first_at(project, file.folder, [path + ending for ending in _ENDINGS])
    if found is None or found.language != "javascript":
        return None
    other, written = project.name_of(found), joined(posixpath.dirname(name), path)
    return path if other in (written, f"{written}.js") else f"./{path_between(name, other)}"
