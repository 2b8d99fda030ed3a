"""The keys that name a problem's own programs, and `checker`."""

from judge.files.paths import beside
from judge.files.yaml import Node
from judge.kinds.kind import Kind
from judge.kinds.text.kind import Stdin
from judge.languages import registry
from judge.languages.registry import HOST_LANGUAGE
from judge.model.errors import InputError, did_you_mean
from judge.model.source import Source
from judge.problem.problem import JuryProgram
from judge.problem.spec import CheckerSpec, ProgramSpec
from judge.submission.jury_programs import read_with_imports
from judge.values.comparison import DEFAULT_TOLERANCE, Comparison

_NAMED_CHECKERS = {
    "exact": CheckerSpec(compare="exact"),
    "tokens": CheckerSpec(compare="tokens"),
    "float": CheckerSpec(tolerance=DEFAULT_TOLERANCE),
    "any-order": CheckerSpec(order="any"),
    "contains": CheckerSpec(compare="contains"),
    "pattern": CheckerSpec(compare="pattern"),
}


def read_program(node: Node, written: str) -> Source:
    """A folder that is one program, or a source with the files beside it that it uses."""
    path = beside(node, written)
    try:
        return read_with_imports(path)
    except InputError as error:
        raise node.error(str(error)) from None


def read_module(node: Node, written: str) -> Source:
    source = read_program(node, written)
    if source.language != HOST_LANGUAGE:
        raise node.error(f"{written} must be a Python file")
    return source


def read_jury_program(node: Node, spec: str | ProgramSpec, kind: Kind) -> JuryProgram:
    if isinstance(spec, str):
        return JuryProgram(read_module(node, spec))
    if not kind.traits.takes_standalone_programs:
        is_whole = isinstance(kind, Stdin)
        needs = "cases with no arguments, status or files" if is_whole else "'kind: stdin'"
        raise node.error(f"a stand-alone program needs {needs}; name a Python file instead")
    return JuryProgram(read_program(node.at("program"), spec.program), True, tuple(spec.arguments))


def read_checker(
    spec: str | CheckerSpec | None, node: Node, kind: Kind
) -> tuple[Comparison, JuryProgram | None]:
    program = None
    if isinstance(spec, str):
        if registry.by_extension(spec):
            program, spec = read_jury_program(node, spec, kind), None
        elif (named := _NAMED_CHECKERS.get(spec.lower())) is None:
            raise node.error(
                f"unknown checker '{spec}'{did_you_mean(spec, _NAMED_CHECKERS)}; "
                f"use {', '.join(_NAMED_CHECKERS)} or a Python file"
            )
        else:
            spec = named
    spec = spec or CheckerSpec()
    if spec.program:
        program = read_jury_program(
            node, ProgramSpec(program=spec.program, arguments=spec.arguments), kind
        )
    if spec.compare in ("contains", "pattern"):
        _check_search(spec, node, kind)
        return Comparison(order=spec.order, ignore_case=spec.ignore_case, match=spec.compare), None
    tolerance = spec.tolerance
    unsaid = (tolerance, spec.absolute_tolerance, spec.relative_tolerance) == (None,) * 3
    if unsaid and spec.compare != "exact":
        tolerance = kind.traits.default_tolerance
    absolute = tolerance if spec.absolute_tolerance is None else spec.absolute_tolerance
    relative = tolerance if spec.relative_tolerance is None else spec.relative_tolerance
    return Comparison(
        spec.compare != "exact", absolute, relative, spec.order, spec.ignore_case
    ), program


def _check_search(spec: CheckerSpec, node: Node, kind: Kind) -> None:
    if not isinstance(kind, Stdin):
        raise node.error(f"'{spec.compare}' searches a program's output; it needs 'kind: stdin'")
    known = ("compare", "ignore_case", *["order"] * (spec.compare == "contains"))
    for key in node.value if isinstance(node.value, dict) else ():
        if key not in known:
            raise node.at(key).key_error(f"'{key}' does not go with '{spec.compare}'; remove it")
