"""Sorting what test files import: the library's, installed packages, the teacher's helpers, and
the modules that the student writes."""

import ast
import os
import posixpath
import re
import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path

from msgspec.structs import replace

from judge.files.provided import add_provided
from judge.model.errors import InputError
from judge.model.source import ProvidedFile
from judge.model.suite import Suite, SuiteFile, Unit
from judge.suites.data import data_named
from judge.suites.framework import (
    Brought,
    Survey,
    is_named_as_helper,
    is_named_as_test,
    may_be_work,
    subject_of,
)
from judge.suites.python.reading import (
    Import,
    PythonFile,
    imports_in,
    scripts_in,
    strings_in,
)
from judge.suites.python.settings import settings_for
from judge.suites.python.unsupported import require_supported

ALWAYS_THERE = ("pytest", "gradescope_utils", "sortedcontainers")
_CONFTEST = "conftest.py"
_A_SOLUTION = re.compile(r"(?i)(?:^|_)(?:solutions?|soln?|oracle|answers?)(?:_|$)")
# Nobody sets these as an exercise. The second name is that on PyPI, where it differs.
_WELL_KNOWN = """
    numpy pandas scipy matplotlib seaborn sympy networkx requests flask django torch tensorflow
    hypothesis parameterized nose mock freezegun check50 pexpect otter nbformat pygame emoji inflect
    sklearn:scikit-learn PIL:pillow cv2:opencv-python bs4:beautifulsoup4 yaml:pyyaml
    timeout_decorator:timeout-decorator dateutil:python-dateutil
"""
_ON_PYPI = {each.split(":")[0]: each.split(":")[-1] for each in _WELL_KNOWN.split()}


def survey(visible: Sequence[Path], hidden: Sequence[Path], brought: Brought) -> Survey:
    paths = [Path(os.path.abspath(path)) for path in (*visible, *hidden)]
    root = Path(os.path.abspath(brought.root)) if brought.root else _root_of(paths)

    def surveyed(subjects: set[str]) -> Survey:
        surveyor = _Surveyor(root, paths, brought, subjects)
        for path in (*visible, *hidden):
            surveyor.add_tests(PythonFile(path), is_hidden=path in hidden)
        return surveyor.finished()

    subjects = set(map(subject_of, paths))
    found = surveyed(subjects)
    if found.suite.units or brought.reference is not None:
        return found
    # Students must write something, so string_utils.py is no helper after all.
    helpers = (Path(file.name).stem for file in found.suite.files if not file.has_tests)
    work = {name.casefold() for name in helpers if name != "conftest" and may_be_work(name)}
    return surveyed(subjects | work) if work else found


def _root_of(paths: Sequence[Path]) -> Path:
    folder = Path(os.path.commonpath([path.parent for path in paths]))
    is_inner = folder.name.lower() in ("test", "tests") or (folder / "__init__.py").exists()
    return folder.parent if is_inner else folder


class _Surveyor:
    def __init__(
        self, root: Path, paths: Sequence[Path], brought: Brought, subjects: set[str]
    ) -> None:
        self._root, self._paths, self._reference = root, paths, brought.reference
        self._provided = {file.name for file in brought.provided}
        self._subjects = subjects
        self._files: dict[str, SuiteFile] = {}
        self._units: dict[str, Unit] = {}
        self._namesakes: dict[str, Unit] = {}
        """Modules of the library that a test file is named for."""
        self._strangers: list[Unit] = []
        """Imports that are neither installed nor in the reference. The doubtful ones are needed."""
        self._packages: dict[str, None] = {}
        self._data: dict[bool, dict[str, ProvidedFile]] = {False: {}, True: {}}
        self._doctests: list[bool] = []
        self._strings: dict[str, None] = {}
        self._settings = settings_for(paths[0].parent, root)
        self._cautions = list(self._settings.cautions)
        add_provided(self._data[False], filter(None, [self._settings.path]), root)

    def add_tests(self, file: PythonFile, is_hidden: bool) -> None:
        self._doctests.append(file.is_doctest)
        if len(set(self._doctests)) > 1:
            raise InputError(f"{file.path}: doctests and test functions cannot be one problem")
        if not file.is_doctest:
            require_supported(file)
            if "load_tests" in file.defined:
                self._cautions.append(f"{file.path.name}: the tests of load_tests are not run")
            self._add(file, file.text, file.tree, is_hidden, has_tests=True)
            folder = Path(os.path.abspath(file.path)).parent
            for each in (folder, *folder.parents):
                if each.is_relative_to(self._root) and (each / _CONFTEST).is_file():
                    self._add_helper(each / _CONFTEST, is_hidden)
            return
        # Further doctests, such as hidden ones, are on the same module.
        name = next(iter(self._units), None) if is_hidden else None
        itself = Unit(name or file.path.stem, file.defined, f"{file.path}:1")
        examples = file.examples()
        assert examples
        if file.tests_another:
            examples.body[:0] = file.imports
        else:
            self._add_unit(itself)
        self._add(file, file.outline(), examples, is_hidden, has_tests=True)
        if not (self._units or self._strangers):
            self._add_unit(itself)

    def _add_helper(self, path: Path, is_hidden: bool) -> None:
        if self._name_of(path) not in self._files and path not in self._paths:
            file = PythonFile(Path(os.path.relpath(path)))
            self._add(file, file.text, file.tree, is_hidden, has_tests=False)

    def _add(
        self, file: PythonFile, text: str, tree: ast.Module, is_hidden: bool, has_tests: bool
    ) -> None:
        path = Path(os.path.abspath(file.path))
        name = self._name_of(path)
        if name in self._files:
            raise InputError(f"{file.path}: a test file named {name} is already listed")
        self._files[name] = SuiteFile(name, text, None if is_hidden else text, has_tests)
        for each in imports_in(tree):
            self._sort(each, path.parent, f"{file.path}:{each.line}", is_hidden)
        for each in scripts_in(tree):
            if not (is_named_as_test(each.module) or self._is_provided(each.module)):
                is_wanted = self._reference is None or self._is_in_reference(each.module)
                if is_wanted and (not self._units or each.module.casefold() in self._subjects):
                    self._add_unit(Unit(each.module, (), f"{file.path}:{each.line}"))
        if any(getattr(node, "arg", "") == "mocker" for node in ast.walk(tree)):
            self._packages["pytest_mock"] = None
        self._strings |= dict.fromkeys(strings_in(tree))
        data = data_named(strings_in(tree), path.parent, self._root)
        add_provided(self._data[is_hidden], data, self._root)

    def _name_of(self, path: Path) -> str:
        is_inside = path.is_relative_to(self._root)
        return path.relative_to(self._root).as_posix() if is_inside else path.name

    def _sort(self, wanted: Import, folder: Path, place: str, is_hidden: bool) -> None:
        module = wanted.module
        if wanted.level:
            package = self._name_of(folder / "_").split("/")[: -wanted.level]
            module = ".".join(filter(None, [*package, module]))
            if not wanted.module:
                for name in wanted.names:
                    whole = Import(f"{module}.{name}".lstrip("."), (), wanted.line)
                    self._sort(whole, folder, place, is_hidden)
                return
        top, last = module.partition(".")[0], module.rpartition(".")[2]
        unit = Unit(module, wanted.names, place)
        beside = self._beside(module, folder)
        parts = [self._beside(f"{module}.{name}", folder) for name in wanted.names]
        is_subject = not self._subjects.isdisjoint((last.casefold(), top.casefold()))
        if module in self._units:
            self._add_unit(unit)
        elif self._is_provided(module) or top in ALWAYS_THERE or beside in self._paths:
            return
        elif top in sys.stdlib_module_names and not beside:
            if self._is_in_reference(module) or (is_subject and self._reference is None):
                self._namesakes[module] = unit
        elif self._is_in_reference(module) or (is_subject and top not in _ON_PYPI):
            self._add_unit(unit)
        elif beside and (self._reference is not None or is_named_as_helper(module)):
            self._add_helper(beside, is_hidden)
        elif any(parts) and is_named_as_helper(module):
            for part in filter(None, parts):
                self._add_helper(part, is_hidden)
        elif not beside and _is_installed(top):
            self._packages[top] = None
        elif top in _ON_PYPI or self._reference is not None:
            self._strangers.append(replace(unit, is_doubtful=not wanted.is_optional))
        else:
            self._add_unit(replace(unit, is_doubtful=not wanted.is_optional))

    def _settle_strangers(self) -> None:
        """A reference that is one file, such as solution.py, stands for the only module."""
        is_single = self._reference is not None and len(self._reference) == 1
        for unit in sorted(self._strangers, key=lambda unit: not unit.uses):
            top = unit.name.partition(".")[0]
            if unit.name in self._units or (is_single and not self._units and top not in _ON_PYPI):
                self._add_unit(unit)
            elif unit.is_doubtful:
                raise InputError(f"{unit.place}: {lacks_package(top)}")

    def _add_unit(self, unit: Unit) -> None:
        earlier = self._units.setdefault(unit.name, unit)
        self._units[unit.name] = replace(earlier, uses=(*dict.fromkeys(earlier.uses + unit.uses),))

    def _beside(self, module: str, folder: Path) -> Path | None:
        stem = module.replace(".", "/")
        bases = (folder, self._root, *self._settings.import_folders)
        paths = (Path(os.path.normpath(base / end)) for base in bases for end in files_of(stem))
        return next(filter(os.path.isfile, paths), None)

    def _is_provided(self, module: str) -> bool:
        return any(_holds(name, module) for name in self._provided)

    def _is_in_reference(self, module: str) -> bool:
        last = module.rpartition(".")[2]
        return any(_holds(name, last) for name in self._reference or ())

    def _folders_of(self, unit: Unit) -> tuple[str, ...]:
        """Where the tests name its file: in one string, or in two that they join."""
        name = f"{unit.name}.py"
        words = (word for text in self._strings if name in text for word in text.split())
        paths = [posixpath.normpath(word) for word in words if posixpath.basename(word) == name]
        folders = list(map(posixpath.dirname, paths))
        folders += [
            text
            for text in (self._strings if paths else ())
            if text == "src" or (text.isidentifier() and os.path.isfile(self._root / text / name))
        ]
        inside = (each.replace("../", "") for each in folders)
        return tuple(dict.fromkeys(f for f in inside if re.fullmatch(r"\w[\w-]*(/[\w-]+)*", f)))

    def _refuse_solutions(self, units: Sequence[Unit]) -> None:
        """Were it taken for the students' to write, one who did would be checked against it."""
        named = [unit for unit in units if unit.is_doubtful and _A_SOLUTION.search(unit.last_name)]
        for unit in named if len(named) < len(units) else ():
            if path := self._beside(unit.name, self._paths[0].parent):
                raise InputError(
                    f"{unit.place}: the tests import {path.name}, which looks like your own "
                    "solution; if it is, list it under 'provide' in a problem.yaml, though "
                    "students' code can then read it; if students write it, give a 'reference'"
                )

    def finished(self) -> Survey:
        self._settle_strangers()
        units = list(self._units.values()) or list(self._namesakes.values())
        if len(units) == 1:
            units = [replace(units[0], is_doubtful=False)]
        self._refuse_solutions(units)
        units = [replace(unit, folders=self._folders_of(unit)) for unit in units]
        units.sort(key=lambda unit: unit.last_name.casefold() not in self._subjects)
        data, hidden = self._data[False], self._data[True]
        suite = Suite(
            "python",
            tuple(self._files.values()),
            tuple(units),
            data=tuple(file for name, file in data.items() if name not in self._provided),
            hidden_data=tuple(
                file for name, file in hidden.items() if name not in {*data, *self._provided}
            ),
            is_doctest=self._doctests[0],
            settings=self._settings.values,
            cautions=tuple(self._cautions),
        )
        found = (self._beside(unit.name, self._paths[0].parent) for unit in units)
        solutions = tuple(Path(os.path.relpath(path)) for path in found if path)
        return Survey(suite, tuple(self._packages), solutions)


def files_of(stem: str) -> tuple[str, str]:
    return f"{stem}.py", f"{stem}/__init__.py"


def _holds(path: str, module: str) -> bool:
    """Whether the file is that module, or lies in that package."""
    stem = module.replace(".", "/")
    return f"/{stem}/" in f"/{posixpath.splitext(path)[0]}/" and path.endswith(".py")


def _is_installed(name: str) -> bool:
    """Among the packages, and not merely in the folder that the judge was started from."""
    folders = [each for each in sys.path if each.endswith("-packages")]
    spec = PathFinder.find_spec(name, folders)
    return spec is not None and spec.origin is not None and name != "judge"


def lacks_package(name: str) -> str:
    return (
        f"the tests import '{name}', which is not installed beside the judge; "
        f"install it: {sys.executable} -m pip install {_ON_PYPI.get(name, name)}"
    )
