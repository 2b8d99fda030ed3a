"""A loaded problem. It holds the text of its own programs, so it can be sent to a worker."""

import math
import posixpath
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.kinds.function.kind import Function, function_of
from judge.kinds.registry import AnyKind
from judge.kinds.tests.kind import Tests
from judge.languages.program import Task
from judge.languages.rules.rule import Rule
from judge.model.case import EXAMPLES, ListedCase
from judge.model.judgement import Judgement, Verdict
from judge.model.limits import Limits
from judge.model.source import Grader, ProvidedFile, Source
from judge.model.suite import Suite
from judge.submission.target import Target
from judge.values.comparison import Comparison
from judge.values.constraints import Constraint
from judge.values.signature import FUNCTION, Args

FROM_CONSTRAINTS = "constraints"
"""The generator call that needs no generator."""
_SCORE_ROUNDING = 0.005


class JuryProgram(Struct, frozen=True):
    """A validator, checker, interactor or generator."""

    source: Source
    standalone: bool = False
    """Whether it is a whole program. If not, it is a Python module with one function."""
    arguments: tuple[str, ...] = ()
    protocol: str = "icpc"
    out_of: float | None = None
    """What the points that it gives are out of, if not the case's own."""
    written: str = ""
    """Its path as the YAML gives it."""
    script: str = ""
    """For Checktestdata, the text that the source interprets."""
    points: str = "counted"
    """Or `capped` at what they are out of, or `ignored`."""


class GeneratorCall(Struct, frozen=True):
    function: str
    count: int | None
    options: dict[str, Any]
    place: str
    program: JuryProgram | None = None
    """Run in place of a function of the generator."""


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
    until_failure: bool = False
    """Whether no case earns its share after one that has failed."""
    requires: tuple[str, ...] = ()
    validator_arguments: dict[str, tuple[str, ...]] = {}
    """By the `written` path of a validator, in place of its own."""
    checker_arguments: tuple[str, ...] | None = None

    @property
    def scoring(self) -> str:
        return "until-failure" if self.until_failure else "each" if self.by_case else "all"

    def arguments_for(self, validator: JuryProgram) -> tuple[str, ...]:
        if (own := self.validator_arguments.get(validator.written)) is not None:
            return own
        is_told = validator.protocol == "testlib" and self.name != EXAMPLES
        return validator.arguments + ("--group", self.name) * is_told

    def worth_of_one(self, cases: int) -> float:
        return self.points / max(cases, 1) if self.by_case else float(self.points)


class ExpectedScore(Struct, frozen=True):
    sample: str
    low: float
    high: float
    place: str

    def allows(self, score: float) -> bool:
        return self.low - _SCORE_ROUNDING <= score <= self.high + _SCORE_ROUNDING

    def __str__(self) -> str:
        if self.high == math.inf:
            return f"{self.low:g} or more"
        return f"{self.low:g}" + f" to {self.high:g}" * (self.high > self.low)


class FunctionPart(Struct, frozen=True):
    """What one of several functions has of its own."""

    name: str
    groups: tuple[str, ...]
    constraints: dict[str, Constraint]
    comparison: Comparison
    checker: JuryProgram | None
    validators: tuple[JuryProgram, ...]
    grids: tuple[str, ...]
    point: str | None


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
    format: int = 1
    strict: bool = False
    sanitize: bool = False
    rules: tuple[Rule, ...] = ()
    provided: tuple[ProvidedFile, ...] = ()
    parts: tuple[FunctionPart, ...] = ()
    """Where a solution is several functions. All that a part has, the problem itself then lacks."""
    graders: tuple[Grader, ...] = ()
    input_file: str = ""
    output_file: str = ""
    scores: tuple[ExpectedScore, ...] = ()
    states_points: bool = False
    """Whether its groups' points were written, and are not the equal shares of the default."""

    @property
    def examples(self) -> tuple[ListedCase, ...]:
        return self.groups[0].cases

    @property
    def max_score(self) -> int | float:
        return tidy_points(sum(group.points for group in self.groups))

    @property
    def sample_points(self) -> int | float:
        """Those of the examples, or of a test file's visible tests."""
        groups = self.groups if self.suite else self.groups[:1]
        return tidy_points(sum(group.points for group in groups if not group.hidden))

    @property
    def task(self) -> Task:
        task = self.kind.task(self.limits, self.packages)
        return replace(
            task,
            strict=self.strict,
            sanitize=self.sanitize,
            has_rules=bool(self.rules),
            provided=self.provided,
            graders=self.graders,
            input_file=self.input_file,
            output_file=self.output_file,
        )

    @property
    def validates_by_group(self) -> bool:
        asking = (v for v in self.validators if not v.standalone or v.protocol == "testlib")
        return any("group" in each.source.content for each in asking) or any(
            group.validator_arguments for group in self.groups
        )

    @property
    def suite(self) -> Suite | None:
        """Its test files, if it is of that kind."""
        return self.kind.suite if isinstance(self.kind, Tests) else None

    @property
    def target(self) -> Target:
        programs = (*self.validators, self.checker, self.interactor)
        programs += tuple(each for part in self.parts for each in (*part.validators, part.checker))
        programs += tuple(call.program for group in self.groups for call in group.calls)
        sources = (*self.references, self.generator, *(each.source for each in programs if each))
        files = tuple(source.name for source in sources if source)
        laid = (*self.provided, *(file for grader in self.graders for file in grader.files))
        provided = tuple(posixpath.basename(file.name) for file in laid)
        return Target((self.id, *self.aliases), self.kind, (), self.packages, files, provided)

    def only(self, part: FunctionPart) -> "Problem":
        """The problem that one of its functions would be alone. Its cases are the same bytes."""
        assert isinstance(self.kind, Function)
        own = tuple(case for case in self.examples if function_of(case.input) == part.name)
        groups = replace(self.groups[0], cases=own), *map(self.group, part.groups)
        return replace(
            self,
            kind=self.kind.only(part.name),
            groups=groups,
            constraints=part.constraints,
            comparison=part.comparison,
            checker=part.checker,
            validators=part.validators,
            grids=part.grids,
            point=part.point,
            parts=(),
        )

    def part_for(self, args: Args) -> "Problem":
        """The part that a case is of, or else the whole."""
        own = (part for part in self.parts if part.name == args[FUNCTION])
        return next(map(self.only, own), self)

    def group(self, name: str) -> Group:
        return next(group for group in self.groups if group.name == name)


def tidy_points(points: float) -> int | float:
    """Without floating-point dust, and an integer where it is whole."""
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def passes_as_reference(problem: Problem, judgement: Judgement) -> bool:
    """A test may give part of its points to everyone."""
    excused = problem.suite.short_of_full if problem.suite else ()
    failed = [case.name for case in judgement.cases if case.verdict is not Verdict.AC]
    return judgement.verdict is Verdict.AC or (bool(failed) and set(failed) <= set(excused))
