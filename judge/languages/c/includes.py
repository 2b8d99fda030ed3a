"""C and C++: the headers that a file includes, and the files that define what they promise."""

import posixpath
import re
from functools import lru_cache, partial

from judge.languages.c.syntax import CPP, C
from judge.languages.scanning.files import MAX_SOURCES, CodeFile, joined
from judge.languages.scanning.outline import Declarations, declarations, has_main
from judge.languages.scanning.paths import first_at, follow_paths, path_between
from judge.languages.scanning.project import Project
from judge.model.errors import InputError

INCLUDE = r'#[ \t]*+include[ \t]*+"(?P<path>[^"\n]{1,300})"'
_NOTHING = "stddef.h"
"""What a file includes in place of the main one, of which it is by then a part."""


def follow(project: Project) -> None:
    for name, file in project.files:
        follow_paths(project, name, file, INCLUDE, partial(_included, project, name, file))
        if file is project.files[-1][1] and (unit := _next_unit(project)):
            project.name_of(unit)


def _included(project: Project, name: str, file: CodeFile, path: str) -> str | None:
    found = first_at(project, file.folder, [path]) or first_at(project, project.main.folder, [path])
    if found is None:
        # A project's build tells the compiler of folders such as `include`.
        base = re.split(r"[/\\]", path)[-1]
        same = [each for each in project.folder.everything() if each.name == base]
        found = same[0] if len(same) == 1 else None
    if found is None or found.syntax not in (C, CPP):
        return None
    if found is project.main:
        return _NOTHING
    other = project.name_of(found)
    return path if joined(posixpath.dirname(name), path) == other else path_between(name, other)


def _next_unit(project: Project) -> CodeFile | None:
    """A file that defines what is still only promised, or that is named for one of the headers."""
    taken = [file for _, file in project.files]
    missing = set[str]().union(*(_declared(file).promised for file in taken))
    missing = missing.difference(*(_declared(file).defined for file in taken))
    headers = [file for file in taken if file.is_header]
    if not (missing or headers):
        return None
    folder = project.folder
    named = (joined(h.folder, h.stem + end) for h in headers for end in (".cpp", ".cc", ".c"))
    near = [
        file for place in dict.fromkeys(f.folder for f in taken) for file in folder.sources(place)
    ]
    stems = {header.stem.casefold() for header in headers}
    elsewhere = (file for file in folder.everything() if file.stem.casefold() in stems)
    units = [
        file
        for file in dict.fromkeys([*filter(None, map(folder.file, named)), *near, *elsewhere])
        if file.syntax in (C, CPP) and not file.is_header and file not in taken
        if not _is_rival(project, file)
    ]
    stems -= {file.stem.casefold() for file in taken if not file.is_header}
    if namesake := next((file for file in units if file.stem.casefold() in stems), None):
        return namesake
    for promise in sorted(missing):
        texts = {file.text: file for file in units if promise in _declared(file).defined}
        if len(found := list(texts.values())) > 1:
            raise InputError(
                f"both {found[0].name} and {found[1].name} define {promise.rstrip('=')}"
            )
        if found:
            return found[0]
    return None


def _is_rival(project: Project, file: CodeFile) -> bool:
    """Whether it is a program of its own, or another version of the main file."""
    if _has_main(file):
        return True
    ours, theirs = _declared(project.main), _declared(file)
    both = ours.defined & theirs.defined
    is_repeated = ours.types & theirs.types or (project.entry and project.entry.method in both)
    # Then a grader calls it, and what it defines for that is its entry point.
    is_called = not (project.entry or _has_main(project.main))
    return bool(is_repeated) or any("::" in name or is_called for name in both)


@lru_cache(MAX_SOURCES)
def _declared(file: CodeFile) -> Declarations:
    return declarations(file.code)


@lru_cache(MAX_SOURCES)
def _has_main(file: CodeFile) -> bool:
    return has_main(file.code)
