"""The `examples` and `groups` keys, and the file of found cases."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.files import shape
from judge.files.yaml import Node, read_yaml
from judge.kinds.kind import Kind
from judge.model.case import EXAMPLES, ListedCase
from judge.model.errors import did_you_mean
from judge.problem.problem import FROM_CONSTRAINTS, GeneratorCall, Group
from judge.problem.reading.constraints import read_constraints
from judge.problem.reading.programs import is_whole_program
from judge.problem.reading.subtasks import check_requirements, read_program_call
from judge.problem.spec import FOUND_FORMAT, CallSpec, CaseSpec, FoundSpec, GroupSpec, ProblemSpec
from judge.values.constraints import Constraint, first_violation
from judge.values.reading import read_untyped
from judge.values.types.replies import PRINTS, RAISES

_FULL_MARKS = 100
_IMPLIED_GROUP = "tests"
_IMPLIED_CALL = CallSpec(call="generate", count=50)

Constraints = Mapping[str, Constraint]


def found_path(problem_file: Path) -> Path:
    own_folder = problem_file.stem.lower() == "problem"
    return problem_file.with_name("found.yaml" if own_folder else f"{problem_file.stem}.found.yaml")


def check_format(root: Node, newest: int) -> None:
    """Before any other key, since a later format may have keys that we would call unknown."""
    if "format" in shape.mapping(root, "the file"):
        version = shape.integer(root.at("format"), "'format'")
        if not 1 <= version <= newest:
            advice = "upgrade the judge" if version > newest else f"write 'format: {newest}'"
            raise root.at("format").error(
                f"this judge reads up to format {newest}, not {version}; {advice}"
            )


def read_groups(
    spec: ProblemSpec, root: Node, kind: Kind, constraints: Constraints
) -> tuple[Group, ...]:
    examples = read_examples(spec.examples, root, kind, constraints)
    specs, implied_by = spec.groups, "generator" if spec.generator else "constraints"
    if not specs and spec.generator:
        call = _IMPLIED_CALL
        if _has_program(spec, root.at("generator"), kind):
            call = replace(call, call=None, program=spec.generator)
        specs = [GroupSpec(name=_IMPLIED_GROUP, generate=[call])]
    elif not specs and spec.reference and constraints:
        specs = [GroupSpec(name=_IMPLIED_GROUP)]
    if not examples and not specs:
        raise root.at("examples").key_error("a problem needs 'examples'; add at least one")

    groups = [Group(EXAMPLES, 0 if specs else _FULL_MARKS, hidden=False, cases=examples)]
    placed = [
        (group, root.at("groups", index) if spec.groups else root.at(implied_by))
        for index, group in enumerate(specs)
    ]
    shares = points_of(placed, [len(specs)] * len(specs))
    for (group, node), points in zip(placed, shares, strict=True):
        groups.append(read_group(group, node, points, kind, constraints))
        check_answerable(groups[-1], node, spec, kind)
        check_requirements(groups, node)
    homes = {group.name: (kind, constraints) for group in groups}
    return with_found(groups, Path(root.file), homes)


def read_examples(
    specs: list[CaseSpec], owner: Node, kind: Kind, constraints: Constraints, prefix: str = ""
) -> tuple[ListedCase, ...]:
    examples = []
    for index, example in enumerate(specs):
        node = owner.at("examples", index)
        examples.append(_case(example, node, f"{prefix}{index + 1}", kind, [constraints]))
        if examples[-1].expected is None and kind.traits.has_answers:
            raise node.error("an example needs its 'expected' answer; add it")
    return tuple(examples)


def points_of(placed: list[tuple[GroupSpec, Node]], divisors: list[int]) -> Iterator[float]:
    """Where no group says, each gets the full marks over its divisor."""
    taken = {EXAMPLES}
    for (group, node), divisor in zip(placed, divisors, strict=True):
        if group.name.lower() in taken:
            raise node.at("name").error(f"the name '{group.name}' is taken; use another")
        taken.add(group.name.lower())
        if group.points is None and any(other.points is not None for other, _ in placed):
            raise node.error("this group lacks 'points'; give them to every group, or to none")
        yield _FULL_MARKS / divisor if group.points is None else group.points


def read_group(
    spec: GroupSpec, node: Node, points: float, kind: Kind, inherited: Constraints
) -> Group:
    narrower = read_constraints(node.at("constraints"), kind, inherited) if spec.constraints else {}
    cases = [
        _case(case, node.at("cases", index), str(index + 1), kind, [inherited, narrower])
        for index, case in enumerate(spec.cases)
    ]
    if spec.files:
        cases += kind.read_files(node.at("files"))
    calls = tuple(_calls(spec.generate or ([] if cases else [FROM_CONSTRAINTS]), node, kind))
    return Group(
        spec.name,
        points,
        spec.hidden,
        by_case=spec.scoring != "all",
        description=spec.description,
        constraints=narrower,
        cases=tuple(cases),
        calls=calls,
        hint=spec.hint,
        until_failure=spec.scoring == "until-failure",
        requires=(spec.requires,) if isinstance(spec.requires, str) else tuple(spec.requires),
    )


def _case(
    spec: CaseSpec, node: Node, default_name: str, kind: Kind, layers: list[Constraints]
) -> ListedCase:
    for key in filter(node.gives, () if kind.traits.has_typed_input else (RAISES, PRINTS)):
        raise node.at(key).key_error(f"'{key}' is for a function; give the output as 'expected'")
    fault = partial(first_violation, layers)
    return replace(kind.read_case(node, spec.name or default_name, fault), note=spec.note)


def _has_program(spec: ProblemSpec, node: Node, kind: Kind) -> bool:
    """Whether its generator is a whole program, and so has no functions."""
    can_have = kind.traits.takes_standalone_programs
    return bool(spec.generator and can_have and is_whole_program(node, spec.generator))


def _calls(specs: list[str | CallSpec], node: Node, kind: Kind) -> Iterator[GeneratorCall]:
    for index, spec in enumerate(specs):
        call = CallSpec(call=spec) if isinstance(spec, str) else spec
        if call.call is None or call.program or call.arguments:
            yield read_program_call(call, node.at("generate", index), kind)
            continue
        options = {key: read_untyped(value) for key, value in call.options.items()}
        yield GeneratorCall(call.call, call.count, options, node.at("generate", index).place)


def check_answerable(group: Group, node: Node, spec: ProblemSpec, kind: Kind) -> None:
    for index, call in enumerate(group.calls):
        place = node.at("generate", index)
        if call.program:
            continue
        if call.function != FROM_CONSTRAINTS and _has_program(spec, place, kind):
            raise place.error(
                f"{spec.generator} is a program, with no functions; write "
                f"{{program: {spec.generator}, arguments: […], count: 10}}"
            )
        if call.function != FROM_CONSTRAINTS and not spec.generator:
            raise place.error(f"'{call.function}' needs a generator; add 'generator: generator.py'")
        if call.function == FROM_CONSTRAINTS and not (kind.traits.has_typed_input or kind.layout):
            raise place.error(
                "this group has no cases; give it 'cases', 'files' or 'generate', or add 'input'"
            )
    unanswered = group.calls or any(case.expected is None for case in group.cases)
    if unanswered and not spec.reference and kind.traits.has_answers:
        raise node.error(
            f"group '{group.name}' has cases with no expected answer; add 'reference: solution.py'"
        )


def with_found(
    groups: list[Group], problem_file: Path, homes: Mapping[str, tuple[Kind, Constraints]]
) -> tuple[Group, ...]:
    """`homes` says how to read a case of each group that can take one."""
    by_name = {group.name: group for group in groups}
    if (path := found_path(problem_file)).exists():
        root = read_yaml(path)
        check_format(root, FOUND_FORMAT)
        for index, spec in enumerate(shape.convert(root, FoundSpec).cases):
            node, name = root.at("cases", index), spec.group or groups[-1].name
            if name not in homes:
                raise node.at("group").error(
                    f"no group is named '{name}'{did_you_mean(name, homes)}"
                )
            group, (kind, constraints) = by_name[name], homes[name]
            rules = [constraints, group.constraints]
            case = _case(spec, node, f"found-{index + 1}", kind, rules)
            by_name[name] = replace(group, found=(*group.found, case))
    return tuple(by_name.values())
