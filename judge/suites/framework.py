"""What a language provides if its test files can be a problem."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from posixpath import basename
from typing import NamedTuple, Protocol

from judge.languages.program import Program, Task
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.project import Project
from judge.model.source import ProvidedFile, Source
from judge.model.suite import ListedTest, Suite, Unit
from judge.sandbox.launcher import Sandbox

_TEST_WORDS = re.compile(r"(?i:^tests?_|_tests?$|_spec$)|^Tests?(?=[A-Z])|Test(s|Case|er)?$")
_HELPER_WORDS = {
    *("test", "tests", "testing", "helper", "helpers", "util", "utils", "fixture", "fixtures"),
    *("data", "support", "common", "grader", "grading", "check", "checks", "mock", "mocks"),
    *("abstract", "ref", "reference"),
}


class Survey(NamedTuple):
    """What is known of some test files before any of them is run."""

    suite: Suite
    packages: tuple[str, ...] = ()
    """The installed ones that they import."""
    solutions: tuple[Path, ...] = ()
    """The units' files that lie among them."""


class Brought(NamedTuple):
    """What the teacher says of the test files' surroundings."""

    root: Path | None
    """The folder that the names of files start from."""
    provided: tuple[ProvidedFile, ...]
    reference: Collection[str] | None
    """The paths of its files, if there is one."""


class Listing(NamedTuple):
    tests: tuple[ListedTest, ...]
    left_out: tuple[str, ...] = ()


class Helper(NamedTuple):
    """A function or a value in a test file, which does nothing unless it is named."""

    name: str
    line: int
    text: str


class Framework(Protocol):
    intruders: tuple[str, ...]
    """Files that a plain runner would load in place of its own."""
    imports_packages: bool
    """Whether pip could supply what its tests lack."""
    what_tests_are: str
    """Advice for a file that has none."""

    def has_tests(self, path: Path) -> bool:
        """At a glance, for a file that nobody has called a test file."""

    def survey(self, visible: Sequence[Path], hidden: Sequence[Path], brought: Brought) -> Survey:
        """Raises InputError for a file that does not parse, or needs what is not installed."""

    def toolchain(self, suite: Suite) -> str:
        """The framework and its version."""

    def debian_packages(self, suite: Suite) -> list[str]:
        """What another machine needs for these tests, beyond their language."""

    def list_tests(self, sandbox: Sandbox, task: Task, reference: Source | None) -> Listing:
        """In the framework's order. Raises InputError if the test files cannot be loaded."""

    def without(self, text: str, lines: Collection[int]) -> str:
        """A test file less what is defined on these lines, and its comments. No line moves."""

    def helpers(self, text: str) -> Iterable[Helper]: ...

    def likeness(self, file: CodeFile, unit: Unit) -> tuple[bool, int]:
        """Whether the file is named as the unit, and how much of what is used it defines."""

    def follow(self, project: Project, suite: Suite) -> None:
        """Add the files of the other units."""

    def lacks(self, source: Source, suite: Suite) -> list[Unit]: ...

    def interface(self, suite: Suite) -> list[str]:
        """What the visible tests ask for, as lines for a statement."""

    def starter(self, suite: Suite) -> str:
        """For the first unit."""

    def warm_up(self, sandbox: Sandbox, task: Task) -> None: ...

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        """Its input is a test's name."""


def subject_of(test_file: Path) -> str:
    """`jar`, for test_jar.py, jar_test.py and JarTest.java."""
    return _TEST_WORDS.sub("", test_file.stem).casefold()


def is_named_as_test(name: str) -> bool:
    return bool(_TEST_WORDS.search(name))


def is_named_as_helper(name: str) -> bool:
    return not _HELPER_WORDS.isdisjoint(_words_of(name))


def may_be_work(name: str) -> bool:
    """Of one that is named as a helper: `string_utils`, but not `utils` or `lab_test_data`."""
    words = _words_of(name)
    return bool(words - _HELPER_WORDS) and not any(w.startswith(("test", "grad")) for w in words)


def _words_of(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+", name)}


def own_helpers(source: Source, suite: Suite) -> dict[str, str]:
    """Its files that are named as the teacher's helpers, and differ from them."""
    helpers = {basename(file.name): file.text for file in suite.files if not file.has_tests}
    own = {basename(name): text for name, text in source.companions}
    return {
        name: text for name, text in own.items() if helpers.get(name, text).split() != text.split()
    }


def replaced_helpers(source: Source, suite: Suite) -> list[str]:
    """A note on each, since the file may have been taken for the teacher's by its name alone."""
    return [
        f"{name} belongs to the tests, so the teacher's was used, and not the one handed in"
        for name in own_helpers(source, suite)
    ]
