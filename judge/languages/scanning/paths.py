"""What C's includes and JavaScript's modules share: a file is named by a path in a string."""

import posixpath
import re
from collections.abc import Callable, Iterable

from judge.languages.scanning.files import CodeFile, joined
from judge.languages.scanning.project import Project
from judge.languages.scanning.syntax import plain


def follow_paths(
    project: Project, name: str, file: CodeFile, pattern: str, target: Callable[[str], str | None]
) -> None:
    """Puts `target(path)` in the place of each `path` that `pattern` finds outside comments."""
    replaced = {}
    for found in re.finditer(pattern, plain(file.text)):
        if file.code[found.start()] != " " and found["path"] not in replaced:
            replaced[found["path"]] = target(found["path"])
    if changed := {old: new for old, new in replaced.items() if new not in (None, old)}:

        def swapped(found: re.Match[str]) -> str:
            return f"{found[1]}{changed.get(found[2], found[2])}{found[1]}"

        project.texts[name] = re.sub(r"""(["'])([^"'\n]*+)\1""", swapped, project.texts[name])


def first_at(project: Project, folder: str, paths: Iterable[str]) -> CodeFile | None:
    """As Windows and macOS find it, whatever its letter case and its kind of slash."""
    places = [joined(folder, path.replace("\\", "/")) for path in paths if path[:1] != "/"]
    if file := next(filter(None, map(project.folder.file, places)), None):
        return file
    for place in places:
        for file in project.folder.sources(posixpath.dirname(place)):
            if file.place.casefold() == place.casefold():
                return file
    return None


def path_between(name: str, other: str) -> str:
    return posixpath.relpath(f"/{other}", f"/{posixpath.dirname(name)}")
