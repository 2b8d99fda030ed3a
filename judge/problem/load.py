"""Loading a problem from its YAML file."""

import os
from pathlib import Path

from judge.files import shape
from judge.files.text import read_text
from judge.files.yaml import Node, read_yaml
from judge.model.errors import InputError, did_you_mean
from judge.model.limits import MIB
from judge.model.signature import Signature
from judge.problem.problem import OwnProgram, Problem
from judge.problem.reading.constraints import read_constraints
from judge.problem.reading.groups import check_format, read_groups
from judge.problem.reading.limits import read_limits
from judge.problem.reading.programs import (
    beside,
    read_checker,
    read_module,
    read_own_program,
    read_program,
)
from judge.problem.reading.signature import read_signature
from judge.problem.spec import DisplaySpec, ProblemSpec, ProgramSpec

_STATEMENT = "statement.md"


def load_file(path: Path) -> Problem:
    root = read_yaml(path)
    check_format(root)
    spec = shape.convert(root, ProblemSpec)
    signature = _signature(spec, root)
    constraints = read_constraints(root.at("constraints"), signature) if spec.constraints else {}
    comparison, checker = read_checker(spec.checker, root.at("checker"), signature)
    statement = beside(root, spec.statement or _STATEMENT)
    grids, point = _display(spec.display or DisplaySpec(), root.at("display"), signature)
    return Problem(
        id=Path(os.path.abspath(path)).parent.name,
        path=str(path),
        title=spec.title,
        signature=signature,
        limits=read_limits(spec.limits, root.at("limits"), signature is None),
        groups=read_groups(spec, root, signature, constraints),
        comparison=comparison,
        aliases=tuple(map(str, spec.aliases)),
        statement=_statement(statement, root.at("statement"))
        if spec.statement or statement.exists()
        else "",
        statement_folder=str(statement.parent),
        constraints=constraints,
        references=tuple(
            read_program(root.at("reference", index), name)
            for index, name in enumerate(_as_list(spec.reference))
        ),
        submissions=_submissions(spec, root),
        generator=read_module(root.at("generator"), spec.generator) if spec.generator else None,
        validators=_validators(spec, root.at("validator")),
        checker=checker,
        interactor=_interactor(spec, root),
        grids=grids,
        point=point,
        isolate_cases=spec.isolation == "case",
        packages=tuple(spec.packages),
        seed=spec.seed,
    )


def _as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def _signature(spec: ProblemSpec, root: Node) -> Signature | None:
    if spec.kind == "function" and spec.signature is None:
        raise root.error(
            "the file lacks the key 'signature'; add it, or 'kind: stdin' for a whole program"
        )
    if spec.kind != "function" and spec.signature:
        raise root.at("signature").key_error(f"'kind: {spec.kind}' takes no signature; remove one")
    return read_signature(spec.signature, root.at("signature")) if spec.signature else None


def _statement(path: Path, node: Node) -> str:
    try:
        return read_text(path, MIB)
    except InputError as error:
        raise node.error(str(error)) from None


def _submissions(spec: ProblemSpec, root: Node) -> str | None:
    folder = beside(root, spec.submissions or "submissions")
    if spec.submissions and not folder.is_dir():
        raise root.at("submissions").error(f"{folder}: no such folder; check the path")
    return str(folder) if folder.is_dir() else None


def _validators(spec: ProblemSpec, node: Node) -> tuple[OwnProgram, ...]:
    given = spec.validator or []
    specs = given if isinstance(given, list) else [given]
    stdin = spec.kind != "function"
    return tuple(read_own_program(node.at(i), each, stdin) for i, each in enumerate(specs))


def _interactor(spec: ProblemSpec, root: Node) -> OwnProgram | None:
    if (spec.kind == "interactive") != (spec.interactor is not None):
        node = root.at("interactor" if spec.interactor else "kind")
        raise node.key_error("'kind: interactive' and 'interactor' go together; give both")
    if spec.interactor is None:
        return None
    if spec.checker:
        raise root.at("checker").key_error("the interactor gives the verdict; remove 'checker'")
    given = spec.interactor
    program = ProgramSpec(program=given) if isinstance(given, str) else given
    return read_own_program(root.at("interactor"), program, stdin=True)


def _display(
    spec: DisplaySpec, node: Node, signature: Signature | None
) -> tuple[tuple[str, ...], str | None]:
    types = {param.name: param.type for param in (signature.params if signature else ())}
    tables = [
        n for n, t in types.items() if t.kind == "array" and t.inner.kind in ("array", "string")
    ]
    points = [n for n, t in types.items() if t.kind == "array" and t.inner.kind in ("int", "long")]
    for name in _as_list(spec.grid):
        if name not in tables:
            hint = did_you_mean(name, tables)
            raise node.at("grid").error(f"'{name}' is not a parameter that has rows{hint}")
    if spec.point and spec.point not in points:
        hint = did_you_mean(spec.point, points)
        raise node.at("point").error(f"'{spec.point}' is not a parameter of type int[]{hint}")
    return tuple(_as_list(spec.grid)), spec.point
