"""A loaded problem. It holds the text of its own programs, so it can be sent to a worker."""

from typing import Any

from msgspec import Struct

from judge.checkers.comparison import Comparison
from judge.languages.program import Task
from judge.model.case import Blob
from judge.model.limits import Limits
from judge.model.signature import Signature
from judge.model.source import Source
from judge.problem.constraints import Constraint

FROM_CONSTRAINTS = "constraints"
"""The generator call that needs no generator."""


class ListedCase(Struct, frozen=True):
    name: str
    input: Blob
    expected: Blob | None
    place: str
    """The file and line that give it."""
    note: str = ""


class GeneratorCall(Struct, frozen=True):
    function: str
    count: int | None
    options: dict[str, Any]
    place: str


class Group(Struct, frozen=True):
    name: str
    points: int | float
    hidden: bool = True
    by_case: bool = False
    """Whether each case earns its share, or the group is all or nothing."""
    description: str = ""
    constraints: dict[str, Constraint] = {}
    cases: tuple[ListedCase, ...] = ()
    calls: tuple[GeneratorCall, ...] = ()
    found: tuple[ListedCase, ...] = ()
    hint: str = ""
    """For whoever fails the group."""


class OwnProgram(Struct, frozen=True):
    """A validator, checker or interactor."""

    source: Source
    standalone: bool = False
    """Whether it follows the ICPC protocol. If not, it is a Python module with one function."""
    arguments: tuple[str, ...] = ()


class Problem(Struct, frozen=True):
    id: str
    path: str
    """Of its YAML file."""
    title: str
    signature: Signature | None
    """None for a standard-input problem."""
    limits: Limits
    groups: tuple[Group, ...]
    """The examples come first."""
    comparison: Comparison
    aliases: tuple[str, ...] = ()
    statement: str = ""
    statement_folder: str = ""
    constraints: dict[str, Constraint] = {}
    references: tuple[Source, ...] = ()
    submissions: str | None = None
    generator: Source | None = None
    validators: tuple[OwnProgram, ...] = ()
    checker: OwnProgram | None = None
    interactor: OwnProgram | None = None
    grids: tuple[str, ...] = ()
    point: str | None = None
    isolate_cases: bool = False
    packages: tuple[str, ...] = ()
    seed: int = 0

    @property
    def examples(self) -> tuple[ListedCase, ...]:
        return self.groups[0].cases

    @property
    def max_score(self) -> int | float:
        return tidy_points(sum(group.points for group in self.groups))

    @property
    def task(self) -> Task:
        return Task(self.signature, self.limits, self.packages)

    def group(self, name: str) -> Group:
        return next(group for group in self.groups if group.name == name)


def tidy_points(points: float) -> int | float:
    """Without floating-point dust, and an integer where it is whole."""
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded
