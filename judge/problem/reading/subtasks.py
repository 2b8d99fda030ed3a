"""What a group says to other groups and to stand-alone programs."""

import shlex

from msgspec.structs import replace

from judge.files import shape
from judge.files.yaml import Node
from judge.kinds.kind import Kind
from judge.model.errors import did_you_mean
from judge.problem.problem import GeneratorCall, Group, Problem
from judge.problem.reading.programs import read_jury_program
from judge.problem.spec import CallSpec, ProblemSpec, ProgramSpec


def check_requirements(groups: list[Group], node: Node) -> None:
    """Those of the last one."""
    earlier = [group.name for group in groups[:-1]]
    for index, name in enumerate(groups[-1].requires):
        if name not in earlier:
            hint = did_you_mean(name, earlier) or "; a group comes after those that it requires"
            raise node.at("requires", index).error(f"no earlier group is named '{name}'{hint}")


def read_program_call(spec: CallSpec, node: Node, kind: Kind) -> GeneratorCall:
    if spec.call or spec.options or not spec.program:
        raise node.error(
            "a call has either 'call' and 'with', for a function of the generator, or 'program' "
            "and 'arguments'"
        )
    arguments = _words(node.at("arguments")) if node.gives("arguments") else ()
    given = ProgramSpec(program=spec.program, arguments=list(arguments))
    program = read_jury_program(node, given, kind)
    name = program.source.file_name
    return GeneratorCall(name, spec.count, {"arguments": list(arguments)}, node.place, program)


def with_group_arguments(problem: Problem, spec: ProblemSpec, root: Node) -> Problem:
    if not spec.groups:
        return problem
    nodes = (root.at("groups", index) for index in range(len(spec.groups)))
    groups = map(_with_arguments, problem.groups[1:], nodes, [problem] * len(spec.groups))
    return replace(problem, groups=(problem.groups[0], *groups))


def _with_arguments(group: Group, node: Node, problem: Problem) -> Group:
    if node.gives(key := "checker_arguments"):
        if not ((program := problem.checker or problem.interactor) and program.standalone):
            raise node.at(key).key_error(f"'{key}' needs a stand-alone checker or interactor")
        group = replace(group, checker_arguments=_words(node.at(key)))
    if node.gives(key := "validator_arguments"):
        given = node.at(key)
        if not (names := [each.written for each in problem.validators if each.standalone]):
            raise given.key_error(f"'{key}' needs a stand-alone validator; add one")
        by_name = dict.fromkeys(names, given)
        if isinstance(given.value, dict):
            by_name = shape.mapping(given, f"'{key}'", names)
        group = replace(group, validator_arguments={n: _words(by_name[n]) for n in by_name})
    return group


def _words(node: Node) -> tuple[str, ...]:
    """As they are written, so that 010 and 1e5 stay so."""
    if isinstance(node.value, list):
        words = [shape.text(each, "an argument") for each in node.value]
    else:
        try:
            words = shlex.split(shape.text(node, "the arguments"))
        except ValueError as error:
            raise node.error(f"{str(error).lower()}; write the arguments as a list") from None
    if any("\0" in word for word in words):
        raise node.error("an argument cannot hold a NUL character")
    return tuple(words)
