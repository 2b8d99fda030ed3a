"""Where a submission's files lie when the tests import them."""

import posixpath
import re
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress

from judge.languages.python.imports import follow_module
from judge.languages.python.syntax import SYNTAX
from judge.languages.scanning.files import joined
from judge.languages.scanning.project import Project
from judge.model.errors import InputError
from judge.model.source import Source
from judge.model.suite import Suite, Unit
from judge.suites.python.survey import files_of

INTRUDERS = (
    *("conftest.py", "pytest.py", "unittest.py", "doctest.py"),
    *("sitecustomize.py", "usercustomize.py"),
)
"""A plain runner would load these in place of its own."""


def likeness(name: str, code: str, unit: Unit) -> tuple[bool, int]:
    stem = posixpath.basename(name).partition(".")[0]
    defined = re.findall(r"(?m)^(?:(?:async +)?def +|class +|(?=\w++ *+[:=]))(\w+)", code)
    is_inside = f"/{unit.last_name}/" in f"/{name}" and (stem == "__init__" or stem in unit.uses)
    is_named = stem.casefold() == unit.last_name.casefold() or is_inside
    return is_named, len(set(defined).intersection(unit.uses))


def role_of(name: str, text: str, units: Iterable[Unit]) -> Unit | None:
    """The unit that a main file stands for, whatever it is called."""
    code = SYNTAX.code_of(text)
    return max(units, key=lambda unit: likeness(name, code, unit), default=None)


def follow_units(project: Project, suite: Suite) -> None:
    main = project.main
    role = role_of(main.place, main.text, suite.units)
    for unit in suite.units:
        is_in_package = f"/{unit.last_name}/" in f"/{main.place}" and (
            main.stem == "__init__" or (main.stem in unit.uses and main.stem != unit.last_name)
        )
        if (unit is not role or is_in_package) and not follow_module(project, unit.name, unit.uses):
            _follow_stray(project, unit)
    for helper in (file for file in suite.files if not file.has_tests):
        with suppress(InputError):
            copy = project.folder.file(joined(main.folder, posixpath.basename(helper.name)))
            if copy and copy is not main and copy.text.split() != helper.text.split():
                project.add(copy.name, copy)
    for name in sorted(set(INTRUDERS) - suite.own_names - {main.name}):
        try:
            file = project.folder.file(joined(main.folder, name))
        except InputError:
            continue
        if file := file or next((f for f in project.folder.everything() if f.name == name), None):
            project.add(name, file)
            # Only its name is kept, so that the teacher can be told.
            project.texts[name] = ""


def _follow_stray(project: Project, unit: Unit) -> None:
    """One that is in another folder, or in another letter case."""
    folder, wanted = project.folder, f"{unit.last_name}.py".casefold()
    near = (*folder.sources(project.main.folder), *folder.everything())
    found = {file.text: file for file in near if file.name.casefold() == wanted}
    if len(found) > 1:
        raise InputError(f"more than one file could be {unit.last_name}.py")
    for file in found.values():
        project.add(path_of(unit), file)


def path_of(unit: Unit) -> str:
    return files_of(unit.name.replace(".", "/"))[0]


def is_among(unit: Unit, names: Collection[str]) -> bool:
    path = path_of(unit)
    return any(name == path or name.startswith(f"{path[:-3]}/") for name in names)


def copies_of(files: Collection[str], suite: Suite) -> dict[str, str]:
    """Each further name under which the tests look for one of the files."""
    paths = ((folder, path_of(unit)) for unit in suite.units for folder in unit.folders)
    copies = {f"{folder}/{path}": path for folder, path in paths if path in files}
    return {copy: path for copy, path in copies.items() if copy not in files}


def laid_out(source: Source, suite: Suite, taken: Collection[str]) -> tuple[dict[str, str], str]:
    """The submission's files by the names that they run under, and the main one's.

    None replaces a file in `taken`, or a module of the library that the tests import.
    """
    texts = " ".join(file.text for file in suite.files)
    imported = set(re.findall(r"(?:import|from|,) +(\w+)", texts)) & sys.stdlib_module_names
    imported -= {unit.name for unit in suite.units}
    barred = {*taken, *INTRUDERS, *(f"{name}.py" for name in imported)}
    barred |= set(map(posixpath.basename, taken)) - {"__init__.py"}
    files = {name: text for name, text in source.companions if name not in barred}
    open_units = [unit for unit in suite.units if not is_among(unit, files)]
    is_elsewhere = source.content in (files.get(path_of(unit)) for unit in suite.units)
    role = None if is_elsewhere else role_of(source.name, source.content, open_units)
    main = path_of(role) if role else source.file_name
    if folder := posixpath.dirname(main):
        # For its relative imports.
        beside = {joined(folder, name): text for name, text in files.items() if "/" not in name}
        files = {name: text for name, text in beside.items() if name not in barred} | files
    if role or main not in barred:
        files[main] = source.content
    return files, main
