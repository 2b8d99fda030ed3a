"""The `functions` key: several functions in one file, each with its own cases and points."""

from pathlib import Path

from msgspec.structs import replace

from judge.files.yaml import Node
from judge.kinds.function.kind import Function
from judge.model.case import EXAMPLES, ListedCase
from judge.problem.problem import FunctionPart, Group
from judge.problem.reading import groups
from judge.problem.reading.constraints import read_constraints
from judge.problem.reading.display import read_display
from judge.problem.reading.programs import read_checker, read_jury_program
from judge.problem.reading.signature import check_name, read_class_name, read_function
from judge.problem.reading.subtasks import check_requirements
from judge.problem.spec import FunctionSpec, GroupSpec, ProblemSpec, SignatureSpec
from judge.values.signature import FUNCTION, Signature

_PER_FUNCTION = ("examples", "constraints", "groups", "validator", "display")
_OF_A_GROUP = ("points", "description", "hint", "scoring", "hidden", "cases", "generate")


def read_functions(spec: ProblemSpec, owner: SignatureSpec, root: Node) -> Signature:
    if spec.kind != Function.name:
        raise root.at("functions").key_error(f"'functions' is not for 'kind: {spec.kind}'")
    for key in filter(root.gives, _PER_FUNCTION):
        raise root.at(key).key_error(f"with 'functions', each has its own '{key}'; move it there")
    class_name, arguments = read_class_name(owner.class_name, root.at("signature", "class"))
    if arguments or owner != SignatureSpec(class_name=owner.class_name):
        raise root.at("signature").key_error(
            "with 'functions', 'signature' can only name their 'class'; remove the rest"
        )
    methods = []
    for name, function in spec.functions.items():
        node = root.at("functions", name)
        check_name(name, node)
        if FUNCTION in function.params:
            raise node.at("params", FUNCTION).key_error(f"'{FUNCTION}' is taken; use another name")
        methods.append(read_function(name, function, node, f"'{name}'", {}))
    return Signature(class_name, tuple(methods), several=True)


def read_parts(
    spec: ProblemSpec, root: Node, whole: Function
) -> tuple[tuple[FunctionPart, ...], tuple[Group, ...]]:
    listed = {
        name: _group_specs(name, function, root.at("functions", name))
        for name, function in spec.functions.items()
    }
    placed = [each for own in listed.values() for each in own]
    shares = groups.points_of(placed, [len(listed) * len(o) for o in listed.values() for _ in o])
    parts = []
    scored: list[Group] = []
    examples: list[ListedCase] = []
    for name, function in spec.functions.items():
        node, kind = root.at("functions", name), whole.only(name)
        part = _part(name, function, node, kind, spec, root)
        own = groups.read_examples(function.examples, node, kind, part.constraints, f"{name}-")
        examples += own
        for group, place in listed[name]:
            read = groups.read_group(group, place, next(shares), kind, part.constraints)
            if not (function.groups or group.cases or group.generate) and own:
                # As for a whole problem, examples are all there is unless more can be made.
                is_open = spec.reference and part.constraints
                read = read if is_open else replace(read, cases=own, calls=(), hidden=False)
            groups.check_answerable(read, place, spec, kind)
            scored.append(replace(read, requires=_requirements(read, name, place, scored)))
        parts.append(replace(part, groups=tuple(group.name for group, _ in listed[name])))
    # By the case, so that one function's failure does not hide how the others do.
    first = Group(EXAMPLES, 0, hidden=False, by_case=True, cases=tuple(examples))
    homes = {g: (whole.only(part.name), part.constraints) for part in parts for g in part.groups}
    return tuple(parts), groups.with_found([first, *scored], Path(root.file), homes)


def _requirements(group: Group, function: str, node: Node, earlier: list[Group]) -> tuple[str, ...]:
    """A name is that of another of the function's groups, or of any group in full."""
    for key in filter(node.gives, ("validator_arguments", "checker_arguments")):
        raise node.at(key).key_error(f"'{key}' is for stand-alone programs; remove it")
    known = {each.name for each in earlier}
    names = tuple(f"{function}.{n}" if f"{function}.{n}" in known else n for n in group.requires)
    check_requirements([*earlier, replace(group, requires=names)], node)
    return names


def _group_specs(name: str, function: FunctionSpec, node: Node) -> list[tuple[GroupSpec, Node]]:
    """A function is one group of its own name, unless it has `groups`."""
    if not function.groups:
        return [(GroupSpec(name=name, **{k: getattr(function, k) for k in _OF_A_GROUP}), node)]
    for key in filter(node.gives, _OF_A_GROUP):
        raise node.at(key).key_error(f"with 'groups', each has its own '{key}'; move it there")
    return [
        (replace(group, name=f"{name}.{group.name}"), node.at("groups", index))
        for index, group in enumerate(function.groups)
    ]


def _part(
    name: str, function: FunctionSpec, node: Node, kind: Function, spec: ProblemSpec, root: Node
) -> FunctionPart:
    constraints = read_constraints(node.at("constraints"), kind) if function.constraints else {}
    place = (node if function.checker else root).at("checker")
    comparison, checker = read_checker(function.checker or spec.checker, place, kind)
    validators = (
        (read_jury_program(node.at("validator"), function.validator, kind),)
        if function.validator
        else ()
    )
    grids, point = read_display(function.display, node.at("display"), kind)
    return FunctionPart(name, (), constraints, comparison, checker, validators, grids, point)
