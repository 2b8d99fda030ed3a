"""Sorting the classes that test files name: a library's, the teacher's, and the student's."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from judge.files.provided import add_provided
from judge.files.text import read_bytes
from judge.languages.java import jdk
from judge.languages.java.syntax import SYNTAX
from judge.languages.sources import SOURCE_LIMIT, decode_source
from judge.model.errors import InputError
from judge.model.source import ProvidedFile
from judge.model.suite import Suite, SuiteFile, Unit
from judge.suites.data import data_named
from judge.suites.framework import Brought, Survey, is_named_as_helper, subject_of
from judge.suites.junit import jars
from judge.suites.junit.members import TEST, line_at, package_of

_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?((?:[a-z_]\w*\.)+)([A-Z]\w*|\*)[\w.*]*\s*;")
_CLASS_NAME = re.compile(r"(?<![\w.])[A-Z]\w*\b")
_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
_JDK = ("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.")
_PUBLISHED = ("org.", "com.", "net.", "edu.", "io.")
_SOURCE_FOLDERS = ("src", "test", "tests", "main", "java")


class JavaFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = decode_source(read_bytes(path, SOURCE_LIMIT), str(path))
        self.code = SYNTAX.blanked(self.text)
        self.package = package_of(self.text)
        folder = Path(os.path.abspath(path)).parent
        inner = "/" + self.package.replace(".", "/")
        self.folder, self.source_root = folder, Path(str(folder).removesuffix(inner) or "/")

    @property
    def has_tests(self) -> bool:
        return bool(TEST.search(self.code) or re.search(r"\bextends\s+TestCase\b", self.code))

    @property
    def is_only_a_base(self) -> bool:
        return bool(re.search(rf"\b(?:interface|abstract\s+class)\s+{self.path.stem}\b", self.code))

    def find(self, package: str, name: str) -> Path | None:
        root = self.source_root
        roots = [root, Path(str(root).replace("/src/test/", "/src/main/")), root.parent / "src"]
        folders = [self.folder] * (package == self.package)
        folders += [each.joinpath(*package.split(".")) for each in roots]
        found = filter(os.path.isfile, (folder / f"{name}.java" for folder in folders))
        return next((Path(os.path.relpath(path)) for path in found), None)


def survey(visible: Sequence[Path], hidden: Sequence[Path], brought: Brought) -> Survey:
    tests = [(file, path in hidden) for path in (*visible, *hidden) for file in _gathered(path)]
    surveyor = _Surveyor([file for file, _ in tests], brought)
    for file, is_hidden in tests:
        surveyor.add(file, is_hidden, has_tests=True)
    return surveyor.finished()


def _gathered(path: Path) -> list[JavaFile]:
    """The file or, if it only lists a suite's classes, theirs."""
    file = JavaFile(path)
    listed = re.search(r"@(?:Suite\.)?(?:SuiteClasses|SelectClasses)\s*\(([^)]*)", file.code)
    if file.has_tests or not listed:
        return [file]
    imported = {name: package[:-1] for package, name in _IMPORT.findall(file.code)}
    names = re.findall(r"(\w+)\.class", listed[1])
    paths = [file.find(imported.get(name, file.package), name) for name in names]
    if None in paths:
        raise InputError(f"{path}: {names[paths.index(None)]}.java is not beside it; put it there")
    return [JavaFile(each) for each in paths if each] or [file]


class _Surveyor:
    def __init__(self, tests: Sequence[JavaFile], brought: Brought) -> None:
        root = tests[0].source_root
        while root.name.lower() in _SOURCE_FOLDERS:
            root = root.parent
        self._root = Path(os.path.abspath(brought.root)) if brought.root else root
        self._data: dict[bool, dict[str, ProvidedFile]] = {False: {}, True: {}}
        add_provided(self._data[False], sorted(self._root.glob("lib/*.jar")), self._root)
        self._provided = {file.name for file in brought.provided}
        self._known = {Path(name).stem for name in self._provided if name.endswith(".java")}
        self._known |= {name for file in tests for name in _DECLARED.findall(file.code)}
        self._reference = brought.reference and {Path(name).stem for name in brought.reference}
        self._subjects = {subject_of(file.path) for file in tests}
        texts = [file.code for file in tests]
        files = (*brought.provided, *self._data[False].values())
        self._library = jars.classes_in(jars.libraries_for(texts, files, str(tests[0].path)))
        self._packages = {name.rpartition(".")[0] for name in self._library}
        self._files: dict[str, SuiteFile] = {}
        self._units: dict[str, tuple[Unit, Path | None]] = {}

    def add(self, file: JavaFile, is_hidden: bool, has_tests: bool) -> None:
        if file.path.name in self._files:
            raise InputError(
                f"{file.path}: a file named {file.path.name} is already among the tests"
            )
        self._files[file.path.name] = SuiteFile(
            file.path.name, file.text, None if is_hidden else file.text, has_tests
        )
        self._known.update(_DECLARED.findall(file.code))
        for package, name, place in self._named_in(file):
            if name not in self._known and name not in self._units:
                self._sort(file, package, name, place, is_hidden)
        strings = re.findall(r'"([^"\\\n]{1,200})"', file.text)
        add_provided(
            self._data[is_hidden], data_named(strings, file.folder, self._root), self._root
        )

    def _named_in(self, file: JavaFile) -> Iterator[tuple[str, str, str]]:
        """Each class that no library has, with its likeliest package and its place."""
        whole, imported = ["java.lang"], {}
        for found in _IMPORT.finditer(file.code):
            package, name = found[1][:-1], found[2]
            place = f"{file.path}:{line_at(file.code, found.start())}"
            whole += [package] * (name == "*")
            imported[name] = package
            if package in self._packages or found[1].startswith(_JDK):
                continue
            is_ours = package.split(".")[:2] == file.package.split(".")[:2] or name in self._known
            is_ours = (
                is_ours or name in (self._reference or ()) or name.casefold() in self._subjects
            )
            is_ours = (
                is_ours or file.find(package, name) or (name == "*" and self._holds(file, package))
            )
            if found[1].startswith(_PUBLISHED) and not is_ours:
                raise InputError(
                    f"{place}: the tests import {package}, which none of their jars has; "
                    f"{jars.advice_on(package)}"
                )
            if name != "*":
                yield package, name, place
        own = [p for p in whole if p not in self._packages and not f"{p}.".startswith(_JDK)]
        for found in _CLASS_NAME.finditer(file.code):
            name = found[0]
            if name in imported:
                continue
            on_disk = [package for package in (file.package, *own) if file.find(package, name)]
            is_wanted = (
                on_disk or name.casefold() in self._subjects or name in (self._reference or ())
            )
            in_library = any(
                f"{p}.{name}" in self._library or f"{p}.{name}" in _usual() for p in whole
            )
            if is_wanted or not (in_library or name.isupper()):
                package = (on_disk or own or [file.package])[0]
                yield package, name, f"{file.path}:{line_at(file.code, found.start())}"

    def _holds(self, file: JavaFile, package: str) -> bool:
        is_provided = any(package.replace(".", "/") in name for name in self._provided)
        return is_provided or file.source_root.joinpath(*package.split(".")).is_dir()

    def _sort(self, user: JavaFile, package: str, name: str, place: str, is_hidden: bool) -> None:
        path = user.find(package, name)
        is_subject = name.casefold() in self._subjects
        if path and name not in (self._reference or ()):
            file = JavaFile(path)
            is_teachers = self._reference is not None or is_named_as_helper(name)
            if file.is_only_a_base or (is_teachers and not is_subject):
                self.add(file, is_hidden, has_tests=False)
                return
        uses = re.findall(r"\.\s*([a-z]\w*)\s*\(", user.code)
        whole = f"{package}.{name}".lstrip(".")
        unit = Unit(whole, tuple(dict.fromkeys(uses)), place, bool(path) and not is_subject)
        self._units[name] = unit, path

    def finished(self) -> Survey:
        def rank(found: tuple[Unit, Path | None]) -> tuple[bool, bool, bool]:
            name = found[0].last_name
            is_in_reference = name in (self._reference or ())
            return name.casefold() not in self._subjects, not is_in_reference, found[1] is None

        found = sorted((u for name, u in self._units.items() if name not in self._known), key=rank)
        data, hidden = self._data[False], self._data[True]
        suite = Suite(
            "java",
            tuple(self._files.values()),
            tuple(unit for unit, _ in found),
            data=tuple(file for name, file in data.items() if name not in self._provided),
            hidden_data=tuple(
                file for name, file in hidden.items() if name not in {*data, *self._provided}
            ),
        )
        return Survey(suite, (), tuple(path for _, path in found if path))


@cache
def _usual() -> frozenset[str]:
    """The JDK's own list of its common classes, and what tests use beyond them."""
    names = """Override SuppressWarnings Deprecated FunctionalInterface SafeVarargs AssertionError
        IllegalStateException IndexOutOfBoundsException ArrayIndexOutOfBoundsException
        NumberFormatException UnsupportedOperationException StringIndexOutOfBoundsException"""
    usual = {f"java.lang.{name}" for name in names.split()}
    usual |= {f"java.util.{name}" for name in ("Random", "Scanner", "NoSuchElementException")}
    with suppress(OSError):
        usual.update(Path(jdk.find().home, "lib/classlist").read_text().replace("/", ".").split())
    return frozenset(usual)
