"""Loading a problem from its YAML file."""

import os
import shlex
from pathlib import Path

from msgspec.structs import replace

from judge.files import shape
from judge.files.paths import beside
from judge.files.text import read_text
from judge.files.yaml import Node, read_yaml
from judge.kinds.function.kind import Function
from judge.kinds.kind import Kind
from judge.kinds.registry import KINDS, AnyKind
from judge.kinds.tests.kind import Tests
from judge.kinds.text.kind import Stdin
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.model.source import Source
from judge.problem.problem import JuryProgram, Problem
from judge.problem.reading.constraints import read_constraints
from judge.problem.reading.display import read_display
from judge.problem.reading.groups import check_format, read_groups
from judge.problem.reading.limits import read_limits
from judge.problem.reading.olympiad import with_olympiad_keys
from judge.problem.reading.programs import (
    is_whole_program,
    read_checker,
    read_jury_program,
    read_module,
    read_program,
)
from judge.problem.reading.provided import read_provided
from judge.problem.reading.rules import read_rules
from judge.problem.reading.signature import read_signature
from judge.problem.reading.subtasks import with_group_arguments
from judge.problem.spec import FORMAT, ProblemSpec, ProgramSpec, SignatureSpec
from judge.values.comparison import Comparison
from judge.values.signature import Signature

_STATEMENT = "statement.md"


def load_file(path: Path, unsafe: bool = False) -> Problem:
    """Test files are listed by running them: with `unsafe`, outside the sandbox."""
    root = read_yaml(path)
    if not root.gives("format") and (path.parent / "data/secret").is_dir():
        raise InputError(
            f"{path.parent}: this is an ICPC or Kattis package; make a problem of it with "
            f"'judge import {shlex.quote(str(path.parent))} --out DIR'"
        )
    check_format(root, FORMAT)
    spec = shape.convert(root, ProblemSpec)
    if spec.kind == Tests.name:
        from judge.problem.reading.tests import UNREAD, from_spec

        return from_spec(_common(spec, root, UNREAD), root, unsafe)
    for key in filter(root.gives, ("tests", "hidden_tests")):
        raise root.at(key).key_error(f"'{key}' is for test files; add 'kind: tests'")
    if root.gives("input") and spec.kind == Function.name and not spec.signature:
        raise root.at("input").key_error("'input' declares standard input; add 'kind: stdin'")
    kind = KINDS[spec.kind].declared(root, _signature(spec, root))
    if root.gives("input"):
        kind = _with_layout(kind, root)
    constraints = read_constraints(root.at("constraints"), kind) if spec.constraints else {}
    comparison, checker = read_checker(spec.checker, root.at("checker"), kind, spec.format)
    grids, point = read_display(spec.display, root.at("display"), kind)
    common = _common(spec, root, kind)
    if spec.functions and isinstance(kind, Function):
        from judge.problem.reading.functions import read_parts

        parts, groups = read_parts(spec, root, kind)
    else:
        parts, groups = (), read_groups(spec, root, kind, constraints)
    problem = replace(
        common,
        comparison=comparison,
        groups=groups,
        parts=parts,
        constraints=constraints,
        references=tuple(
            read_program(root.at("reference", index), name)
            for index, name in enumerate(_as_list(spec.reference))
        ),
        generator=_generator(spec, root.at("generator"), kind),
        validators=_validators(spec, root.at("validator"), kind),
        checker=checker,
        interactor=_interactor(spec, root, kind, checker),
        grids=grids,
        point=point,
        seed=spec.seed,
        format=spec.format,
        states_points=any(group.points is not None for group in spec.groups or ()),
        sanitize=spec.sanitize,
    )
    return with_group_arguments(problem, spec, root)


def _common(spec: ProblemSpec, root: Node, kind: AnyKind) -> Problem:
    """All that is read in the same way for every kind."""
    statement = beside(root, spec.statement or _STATEMENT)
    problem = Problem(
        id=Path(os.path.abspath(root.file)).parent.name,
        path=root.file,
        title=spec.title,
        kind=kind,
        limits=read_limits(spec.limits, root.at("limits"), kind.traits.default_limits),
        groups=(),
        comparison=Comparison(),
        aliases=tuple(map(str, spec.aliases)),
        statement=_statement(statement, root.at("statement"))
        if spec.statement or statement.exists()
        else "",
        statement_folder=str(statement.parent),
        submissions=_submissions(spec, root),
        isolate_cases=spec.isolation == "case",
        packages=tuple(spec.packages),
        strict=spec.strict,
        rules=read_rules(root),
        provided=read_provided(root),
    )
    return with_olympiad_keys(problem, spec, root)


def _with_layout(kind: AnyKind, root: Node) -> AnyKind:
    if not isinstance(kind, Stdin):
        raise root.at("input").key_error("a function has a 'signature', not an 'input'; remove one")
    if kind.has_commands:
        raise root.at("input").key_error(
            "a declared input cannot go with a case's arguments, status or files; remove one"
        )
    from judge.problem.reading.layout import read_layout

    return replace(kind, layout=read_layout(root))


def _signature(spec: ProblemSpec, root: Node) -> Signature | None:
    if spec.functions:
        from judge.problem.reading.functions import read_functions

        return read_functions(spec, spec.signature or SignatureSpec(), root)
    return read_signature(spec.signature, root.at("signature")) if spec.signature else None


def _as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def _statement(path: Path, node: Node) -> str:
    if isinstance(node.value, str) and " " in node.value and not os.path.exists(path):
        raise node.error(
            f"'statement' names a file; put the text in {_STATEMENT}, and remove this key"
        )
    try:
        return read_text(path, MIB)
    except InputError as error:
        raise node.error(str(error)) from None


def _submissions(spec: ProblemSpec, root: Node) -> str | None:
    folder = beside(root, spec.submissions or "submissions")
    if spec.submissions and not folder.is_dir():
        raise root.at("submissions").error(f"{folder}: no such folder; check the path")
    return str(folder) if folder.is_dir() else None


def _generator(spec: ProblemSpec, node: Node, kind: Kind) -> Source | None:
    """One that is a whole program is held by the calls that run it."""
    if not spec.generator:
        return None
    is_program = kind.traits.takes_standalone_programs and is_whole_program(node, spec.generator)
    return None if is_program else read_module(node, spec.generator)


def _validators(spec: ProblemSpec, node: Node, kind: Kind) -> tuple[JuryProgram, ...]:
    given = spec.validator or []
    specs = given if isinstance(given, list) else [given]
    return tuple(read_jury_program(node.at(i), each, kind) for i, each in enumerate(specs))


def _interactor(
    spec: ProblemSpec, root: Node, kind: Kind, checker: JuryProgram | None
) -> JuryProgram | None:
    if (spec.kind == "interactive") != (spec.interactor is not None):
        node = root.at("interactor" if spec.interactor else "kind")
        raise node.key_error("'kind: interactive' and 'interactor' go together; give both")
    if spec.interactor is None:
        return None
    given = spec.interactor
    program = ProgramSpec(program=given) if isinstance(given, str) else given
    interactor = read_jury_program(root.at("interactor"), program, kind, spec.format)
    if interactor.protocol == "cms":
        raise root.at("interactor").error("CMS's managers cannot run here; use icpc or testlib")
    if spec.checker and not (checker and interactor.protocol == "testlib"):
        raise root.at("checker").key_error("the interactor gives the verdict; remove 'checker'")
    return interactor
