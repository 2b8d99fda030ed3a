"""Python's modules and packages."""

import ast
import math
import os
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.languages.python.syntax import SYNTAX
from judge.languages.scanning.files import NOTEBOOK, CodeFile, joined
from judge.languages.scanning.project import Project
from judge.languages.scanning.syntax import plain
from judge.model.errors import InputError

_STATEMENT = r"(?m)(?:^|[;:])[ \t]*+((?:from|import)\b(?:\([^()]*+\)|\\\n|[^\n;(])*+)"
_LONGEST_STATEMENT = 10_000
_MOST_FOLDERS = 20


class _Import(NamedTuple):
    module: str
    names: tuple[str, ...] = ()
    alias: str = ""
    level: int = 0


def follow(project: Project) -> None:
    folders = [project.main.folder]
    for name, file in project.files:
        if "import" not in (text := plain(project.texts[name])):
            continue
        code = SYNTAX.code_of(text)
        folders = list(dict.fromkeys([*folders, *_added_to_path(file, text, code)]))[:_MOST_FOLDERS]
        for each in _imports(name, text, code):
            parts = each.module.split(".") if each.module else []
            if each.level:
                package = name.split("/")[:-1]
                if each.level <= len(package) + 1:
                    above = joined(file.folder, *[".."] * (each.level - 1))
                    _take(project, above, package[: len(package) + 1 - each.level], parts, each)
            elif parts[0] in sys.stdlib_module_names or parts[0] in project.packages:
                if local := _own_version(project, parts[0], each, code):
                    project.add(f"{parts[0]}.py", local)
            else:
                places = _places(parts, [*folders, file.folder])
                any(_take(project, *place, each) for place in places)


def follow_module(project: Project, module: str, names: tuple[str, ...]) -> bool:
    """Add a module that another program imports, and say whether it is there."""
    places = _places(module.split("."), [project.main.folder])
    return any(_take(project, *place, _Import(module, names)) for place in places)


def package_root(file: CodeFile) -> str:
    folder = file.folder
    while folder != (above := posixpath.dirname(folder)):
        if not os.path.isfile(joined(above, "__init__.py")):
            break
        folder = above
    return folder


def _imports(name: str, text: str, code: str) -> Iterator[_Import]:
    for statement in dict.fromkeys(re.findall(_STATEMENT, code)):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            match ast.parse(statement[:_LONGEST_STATEMENT]).body:
                case [ast.Import(names=names)]:
                    yield from (_Import(each.name, alias=each.asname or "") for each in names)
                case [ast.ImportFrom(module=module, names=names, level=level)]:
                    yield _Import(module or "", tuple(each.name for each in names), level=level)
    if "__import__" in code or "import_module" in code:
        for call in re.finditer(r"""(?:__import__|import_module)\(\s*+['"](\w[\w. -]*+)""", text):
            if code[call.start()] != " ":
                yield _Import(call[1])
    if name.endswith("__init__.py") and (listed := re.search(r"__all__[^])]*", text)):
        yield _Import("", tuple(re.findall(r"\w+", listed[0])), level=1)


def _added_to_path(file: CodeFile, text: str, code: str) -> Iterator[str]:
    """The folders that `sys.path.append` and the like name in plain strings."""
    calls = re.finditer(r"\bpath\.(?:append|insert)\b.*", code) if "path." in code else ()
    for call in calls:
        strings = re.findall(r"""['"]([^'"]*+)['"]""", text[call.start() : call.end()])
        ups = max(0, call[0].count("dirname") + call[0].count(".parent") - 1)
        yield joined(
            file.folder, *[".."] * ups, *(s.replace("\\", "/").strip("/") for s in strings)
        )


def _places(parts: list[str], folders: Sequence[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Where to look: a folder, the package that it stands for, and the rest of the name."""
    for folder in dict.fromkeys(folders):
        yield folder, [], parts
    above = folders[0].split("/")
    if parts[0] in above:
        yield "/".join(above[: len(above) - above[::-1].index(parts[0])]), parts[:1], parts[1:]
    # The package's own folder may have been left out of the upload.
    for count in range(1, min(len(parts), 5)):
        yield folders[0], parts[:count], parts[count:]


def _take(
    project: Project, folder: str, package: list[str], parts: list[str], wanted: _Import
) -> bool:
    """Adds the modules on the way to the one that is wanted, and says whether there were any."""
    found = {}

    def is_module(*path: str) -> bool:
        name, place = joined("", *package, *path), joined(folder, *path)
        if (path or package) and (file := project.folder.file(joined(place, "__init__.py"))):
            found[f"{name}/__init__.py"] = file
            return False
        for ending in (".py", NOTEBOOK) if path else ():
            file = project.folder.file(place + ending)
            if file and not (file is project.main and ending == NOTEBOOK):
                found[f"{name}.py"] = file
                return True
        return False

    if not any(is_module(*parts[:count]) for count in range(1, min(len(parts), 20) + 1)):
        for name in wanted.names:
            is_module(*parts, name)
    if found or not parts:
        is_module()
    for name, file in found.items():
        project.add(name, file)
    return bool(found)


def _own_version(project: Project, module: str, wanted: _Import, code: str) -> CodeFile | None:
    """A file that is named as a library's module stands in for it only if it has all that is
    used: a student's own `queue.py` does, and a solution that happens to be called so does not."""
    try:
        file = project.folder.file(joined(project.main.folder, f"{module}.py"))
    except InputError:
        return None
    if file is None or file is project.main:
        return None
    if file.closeness(project.entry) == project.main.closeness(project.entry) != (False, False):
        return None
    defined = set(re.findall(r"(?m)^(?:(?:async +)?def|class) +(\w+)", file.code))
    defined |= set(re.findall(r"(?m)^(\w++) *+[:=]", file.code))
    used = set(wanted.names or re.findall(rf"\b{wanted.alias or module}\.(\w+)", code))
    if used == {"*"}:
        used = defined.intersection(re.findall(r"\w+", code))
    # `math` is built into most Pythons, and there no file can hide it.
    is_built_in = module == "math" and used <= vars(math).keys()
    return file if used and used <= defined and not is_built_in else None
