"""A loaded problem. It holds the text of its own programs, so it can be sent to a worker."""

import posixpath
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.kinds.registry import AnyKind
from judge.languages.program import Task
from judge.languages.rules.rule import Rule
from judge.model.case import ListedCase
from judge.model.limits import Limits
from judge.model.source import ProvidedFile, Source
from judge.submission.target import Target
from judge.values.comparison import Comparison
from judge.values.constraints import Constraint

FROM_CONSTRAINTS = "constraints"
"""The generator call that needs no generator."""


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


class JuryProgram(Struct, frozen=True):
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
    kind: AnyKind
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
    validators: tuple[JuryProgram, ...] = ()
    checker: JuryProgram | None = None
    interactor: JuryProgram | None = None
    grids: tuple[str, ...] = ()
    point: str | None = None
    isolate_cases: bool = False
    packages: tuple[str, ...] = ()
    seed: int = 0
    strict: bool = False
    sanitize: bool = False
    rules: tuple[Rule, ...] = ()
    provided: tuple[ProvidedFile, ...] = ()

    @property
    def examples(self) -> tuple[ListedCase, ...]:
        return self.groups[0].cases

    @property
    def max_score(self) -> int | float:
        return tidy_points(sum(group.points for group in self.groups))

    @property
    def task(self) -> Task:
        task = self.kind.task(self.limits, self.packages)
        return replace(task, strict=self.strict, sanitize=self.sanitize, provided=self.provided)

    @property
    def target(self) -> Target:
        programs = (*self.validators, self.checker, self.interactor)
        sources = (*self.references, self.generator, *(each.source for each in programs if each))
        files = tuple(source.name for source in sources if source)
        provided = tuple(posixpath.basename(file.name) for file in self.provided)
        return Target((self.id, *self.aliases), self.kind, (), self.packages, files, provided)

    def group(self, name: str) -> Group:
        return next(group for group in self.groups if group.name == name)


def tidy_points(points: float) -> int | float:
    """Without floating-point dust, and an integer where it is whole."""
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded
