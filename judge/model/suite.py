"""Test files, what they ask a student to write, and their tests."""

import posixpath
import re
from collections.abc import Iterable

from msgspec import Struct

from judge.model.source import ProvidedFile

VISIBLE = "visible"


class SuiteFile(Struct, frozen=True):
    name: str
    text: str
    visible_text: str | None
    """Without its hidden tests, and with every line in its place. None if all of it is hidden."""
    has_tests: bool = True
    """If not, it is a helper of the tests."""


class Unit(Struct, frozen=True):
    """A module or a class that the tests use, and that the student writes."""

    name: str
    """With its package."""
    uses: tuple[str, ...] = ()
    """The names that the tests take from it."""
    place: str = ""
    """Where the tests first name it."""
    is_doubtful: bool = False
    """Whether it could as well be a package that is not installed, or a helper of the tests."""
    folders: tuple[str, ...] = ()
    """Further ones in which the tests look for its file, such as src."""

    @property
    def last_name(self) -> str:
        return self.name.rpartition(".")[2]


class ListedTest(Struct, frozen=True):
    file: str
    function: str
    """With its class."""
    instance: int | None = None
    """Which of the function's sets of parameters. With None, all of them must pass."""
    name: str = ""
    title: str = ""
    line: int = 0
    weight: float | None = None
    visibility: str = VISIBLE
    """In Gradescope's words."""
    failure_text: str = ""
    """Shown in place of the cause."""

    @property
    def hidden(self) -> bool:
        return self.visibility != VISIBLE


class Suite(Struct, frozen=True):
    language: str
    files: tuple[SuiteFile, ...]
    units: tuple[Unit, ...]
    tests: tuple[ListedTest, ...] = ()
    """In the order in which they run: the visible ones first."""
    data: tuple[ProvidedFile, ...] = ()
    """Files that the tests name."""
    hidden_data: tuple[ProvidedFile, ...] = ()
    is_doctest: bool = False
    left_out: tuple[str, ...] = ()
    """The tests that the teacher skips, or expects to fail."""
    short_of_full: tuple[str, ...] = ()
    """The tests that give even the reference only part of their points."""
    settings: dict[str, list[str]] = {}
    """The teacher's, for the framework."""
    cautions: tuple[str, ...] = ()
    """What their own runner would do, and the judge does not."""

    def texts(self, hidden: bool) -> dict[str, str]:
        """All that the process of the hidden tests, or that of the visible ones, is given."""
        texts = ((file.name, file.text if hidden else file.visible_text) for file in self.files)
        return {name: text for name, text in texts if text is not None}

    def visibly_used(self, unit: Unit) -> list[str]:
        words = set(re.findall(r"\w+", " ".join(self.texts(hidden=False).values())))
        return [name for name in unit.uses if name in words]

    def data_files(self, hidden: bool) -> tuple[ProvidedFile, ...]:
        return self.data + self.hidden_data * hidden

    @property
    def own_names(self) -> set[str]:
        """Of the files that are the teacher's, whoever hands them in."""
        kept = (file for file in self.files if not (self.is_doctest and file.has_tests))
        return {posixpath.basename(file.name) for file in kept}


def as_files(texts: Iterable[tuple[str, str]]) -> tuple[ProvidedFile, ...]:
    return tuple(ProvidedFile(name, text.encode()) for name, text in texts)
