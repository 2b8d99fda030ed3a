"""The shape of problem.yaml. The loader and the published JSON Schema both come from this."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from judge.values.notation import FORMS

FORMAT = 2
FOUND_FORMAT = 1

Name = Annotated[
    str,
    Meta(
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,79}$",
        title="a name of letters, digits, '-', '_' and '.'",
    ),
]
Identifier = Annotated[
    str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", title="an identifier, such as firstSum")
]
TypeName = Annotated[str, Meta(description=f"{', '.join(FORMS[:-1])} or {FORMS[-1]}")]
ProtocolName = Literal["icpc", "testlib", "cms"]
PointsUse = Literal["counted", "capped", "ignored"]
OutOf = Annotated[float, Meta(gt=0, title="more than 0")]
Tolerance = Annotated[float, Meta(ge=0)]
Constraints = Annotated[
    dict[str, Any],
    Meta(
        description="For each parameter, a range such as 1..len(a), or any of the keys range, "
        "values, length, each, keys, items, chars, sorted, distinct, rectangular, shape, nodes, "
        "once, step, except, total, decimals and digits."
    ),
]


class _Spec(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class MethodSpec(_Spec):
    """One method of a class that is tested by a sequence of calls."""

    params: dict[str, TypeName] = {}
    returns: TypeName = "void"
    raises: str | list[str] = []
    prints: bool = False


class PropertySpec(_Spec):
    """A property of such a class. A call [NAME] reads it, and [NAME=, VALUE] sets it."""

    type: TypeName
    settable: bool = False
    raises: str | list[str] = []


class SignatureSpec(_Spec):
    """What a solution defines: a method, a plain function, or a class with several methods."""

    class_name: str | None = field(default=None, name="class")
    where: dict[str, TypeName] = {}
    method: Identifier | None = None
    params: dict[str, TypeName] = {}
    returns: TypeName | None = None
    changes: Identifier | None = None
    constructor: dict[str, TypeName] = {}
    methods: dict[str, MethodSpec | None] = {}
    properties: dict[str, TypeName | PropertySpec] = {}
    raises: str | list[str] = []
    prints: bool = False


class LimitsSpec(_Spec):
    """What one case may use, such as {time: 1s, memory: 256MiB, output: 8MiB}."""

    time: str | float | None = None
    memory: str | None = None
    output: str | None = None


class FileSpec(_Spec):
    """The content of a file beside the problem."""

    file: str


class CaseSpec(_Spec):
    """A case: args for a function, or input for a program. The reference can give `expected`."""

    name: Name | None = None
    args: dict[str, Any] | None = None
    input: str | float | None = None
    expected: Any = msgspec.UNSET
    raises: str | None = None
    prints: str | float | None = None
    file: str | None = None
    arguments: str | float | list[str | float] = []
    status: Annotated[int, Meta(ge=0, le=255)] | None = None
    reads: list[str] | dict[str, str | FileSpec] = []
    writes: list[str] | dict[str, str | FileSpec] = []
    note: str = ""


class CallSpec(_Spec):
    """Cases from a function of the generator, or from the constraints with `call: constraints`, or
    from a program that prints one."""

    call: Identifier | None = None
    program: str | None = None
    arguments: str | float | list[str | float] = []
    count: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    options: dict[str, Any] = field(default_factory=dict, name="with")


class GroupSpec(_Spec):
    """Cases that are scored together."""

    name: Name
    points: Annotated[float, Meta(ge=0)] | None = None
    description: str = ""
    hint: str = ""
    scoring: Literal["all", "each", "until-failure"] = "all"
    requires: Name | list[Name] = []
    validator_arguments: list[str | float] | dict[str, list[str | float]] | None = None
    checker_arguments: list[str | float] | None = None
    hidden: bool = True
    constraints: Constraints = {}
    cases: list[CaseSpec] = []
    files: str | list[str] = []
    generate: list[Identifier | CallSpec] = []


class ProgramSpec(_Spec):
    """A stand-alone program in any language that follows the protocol of ICPC, testlib or CMS."""

    program: str
    arguments: list[str] = []
    protocol: ProtocolName | None = None
    out_of: OutOf | None = None
    points: PointsUse | None = None


class GraderSpec(_Spec):
    """Files that are built with each submission, and the name by which they import it."""

    files: str | list[str]
    module: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_-]*$", title="a name")] = (
        "solution"
    )


class CheckerSpec(_Spec):
    """How an answer is compared with the expected one."""

    compare: Literal["exact", "tokens", "lines", "contains", "pattern"] | None = None
    tolerance: Tolerance | None = None
    absolute_tolerance: Tolerance | None = None
    relative_tolerance: Tolerance | None = None
    order: Literal["fixed", "any", "any-nested"] = "fixed"
    ignore_case: bool = False
    program: str | None = None
    arguments: list[str] = []
    protocol: ProtocolName | None = None
    out_of: OutOf | None = None
    points: PointsUse | None = None


class DisplaySpec(_Spec):
    """Which parameters are drawn as grids, and which is a [row, column] to mark on them."""

    grid: str | list[str] = []
    point: str | None = None


class FunctionSpec(_Spec):
    """One of several functions in a file. It is a group of its own name, unless it has groups."""

    params: dict[str, TypeName] = {}
    returns: TypeName | None = None
    changes: Identifier | None = None
    raises: str | list[str] = []
    prints: bool = False
    examples: list[CaseSpec] = []
    constraints: Constraints = {}
    points: Annotated[float, Meta(ge=0)] | None = None
    description: str = ""
    hint: str = ""
    scoring: Literal["all", "each"] = "all"
    hidden: bool = True
    cases: list[CaseSpec] = []
    generate: list[Identifier | CallSpec] = []
    groups: list[GroupSpec] = []
    checker: str | CheckerSpec | None = None
    validator: str | None = None
    display: DisplaySpec | None = None


class ProblemSpec(_Spec):
    """A problem for judge."""

    format: int
    title: Annotated[str, Meta(min_length=1, title="some text")]
    kind: Literal["function", "stdin", "interactive", "tests"] = "function"
    signature: SignatureSpec | None = None
    input: Annotated[
        Any,
        Meta(description="The lines of standard input: n k, a[n], {repeat: t, lines: […]}."),
    ] = None
    tests: str | list[str] = []
    hidden_tests: str | list[str] = []
    functions: dict[str, FunctionSpec] = {}
    limits: LimitsSpec | None = None
    examples: list[CaseSpec] = []
    aliases: list[str | int] = []
    statement: str | None = None
    reference: str | list[str] = []
    submissions: str | None = None
    generator: str | None = None
    validator: str | ProgramSpec | list[ProgramSpec] | None = None
    interactor: str | ProgramSpec | None = None
    constraints: Constraints = {}
    groups: list[GroupSpec] = []
    checker: str | CheckerSpec | None = None
    display: DisplaySpec | None = None
    isolation: Literal["submission", "case"] = "submission"
    packages: list[Identifier] = []
    provide: str | list[str] = []
    strict: bool = False
    forbid: str | list[str] = []
    require: str | list[str] = []
    sanitize: bool = False
    prompts: Literal["keep", "ignore"] = "keep"
    seed: int = 0
    graders: dict[str, str | list[str] | GraderSpec] = {}
    input_file: Name | None = None
    output_file: Name | None = None
    scores: dict[str, str | float] = {}


class FoundCaseSpec(CaseSpec):
    group: Name | None = None


class FoundSpec(_Spec):
    """The cases that `judge stress --save` and `judge harden` add."""

    format: int
    cases: list[FoundCaseSpec] = []


def json_schema() -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | msgspec.json.schema(ProblemSpec)
