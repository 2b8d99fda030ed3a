"""The keys that name a problem's own programs, and `checker`."""

import re

from judge.files.paths import beside
from judge.files.text import read_text
from judge.files.yaml import Node
from judge.kinds.kind import Kind
from judge.kinds.text.kind import Stdin
from judge.languages import registry
from judge.languages.registry import HOST_LANGUAGE
from judge.languages.sources import SOURCE_LIMIT
from judge.model.errors import InputError, did_you_mean
from judge.model.source import Source
from judge.problem.problem import JuryProgram
from judge.problem.reading import checktestdata
from judge.problem.spec import FORMAT, CheckerSpec, ProgramSpec
from judge.submission.jury_programs import read_with_imports
from judge.values.comparison import DEFAULT_TOLERANCE, Comparison

_NAMED_CHECKERS = {
    "exact": CheckerSpec(compare="exact"),
    "tokens": CheckerSpec(compare="tokens"),
    "lines": CheckerSpec(compare="lines"),
    "float": CheckerSpec(tolerance=DEFAULT_TOLERANCE),
    "any-order": CheckerSpec(order="any"),
    "contains": CheckerSpec(compare="contains"),
    "pattern": CheckerSpec(compare="pattern"),
}
_REGISTERS = re.compile(r"\bregister(TestlibCmd|Validation|Interaction)\s*\(")
# DOMjudge's users patch testlib to exit as ICPC's programs do.
_EXITS_WITH_42 = re.compile(r"(OK_EXIT_CODE|\breturn|exit)\W+42\b")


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


def read_jury_program(
    node: Node, spec: str | ProgramSpec, kind: Kind, format: int = FORMAT
) -> JuryProgram:
    if isinstance(spec, str):
        if not (kind.traits.takes_standalone_programs and is_whole_program(node, spec)):
            return JuryProgram(read_module(node, spec))
        spec = ProgramSpec(program=spec)
    if not kind.traits.takes_standalone_programs:
        is_whole = isinstance(kind, Stdin)
        needs = "cases with no arguments, status or files" if is_whole else "'kind: stdin'"
        raise node.error(f"a stand-alone program needs {needs}; name a Python file instead")
    if spec.program.lower().endswith(checktestdata.ENDING):
        try:
            script = read_text(path := beside(node, spec.program), SOURCE_LIMIT) + "\n"
        except InputError as error:
            raise node.at("program").error(str(error)) from None
        source = checktestdata.as_program(str(path), script)
        return JuryProgram(source, True, written=spec.program, script=script)
    source = read_program(node.at("program"), spec.program)
    protocol = spec.protocol or ("testlib" if speaks_testlib(source) else "icpc")
    # The first release ignored score.txt, and what was written for it keeps its results.
    is_early = format == 1 and protocol == "icpc" and not (spec.protocol or spec.out_of)
    points = spec.points or ("ignored" if is_early else "counted")
    arguments = tuple(spec.arguments)
    return JuryProgram(source, True, arguments, protocol, spec.out_of, spec.program, points=points)


def is_whole_program(node: Node, written: str) -> bool:
    """Whether a file that is named alone cannot be a Python module."""
    is_script = written.lower().endswith(checktestdata.ENDING)
    return is_script or read_program(node, written).language != HOST_LANGUAGE


def speaks_testlib(source: Source) -> bool:
    code = registry.syntax_of(source.language).blanked(source.content)
    is_patched = any(map(_EXITS_WITH_42.search, source.files.values()))
    return bool(_REGISTERS.search(code)) and not is_patched


def read_checker(
    spec: str | CheckerSpec | None, node: Node, kind: Kind, format: int = FORMAT
) -> tuple[Comparison, JuryProgram | None]:
    program = None
    if isinstance(spec, str):
        if registry.by_extension(spec):
            program, spec = read_jury_program(node, spec, kind, format), None
        elif (named := _NAMED_CHECKERS.get(spec.lower())) is None:
            raise node.error(
                f"unknown checker '{spec}'{did_you_mean(spec, _NAMED_CHECKERS)}; "
                f"use {', '.join(_NAMED_CHECKERS)} or a program's file"
            )
        else:
            spec = named
    spec = spec or CheckerSpec()
    if spec.program:
        given = {key: getattr(spec, key) for key in ProgramSpec.__struct_fields__}
        program = read_jury_program(node, ProgramSpec(**given), kind, format)
    for key in filter(node.gives, () if spec.program else ("protocol", "out_of", "points")):
        raise node.at(key).key_error(f"'{key}' is for a stand-alone checker; add 'program'")
    if spec.compare == "lines" and not isinstance(kind, Stdin):
        raise node.error("'lines' compares a program's output; it needs 'kind: stdin'")
    if spec.compare in ("contains", "pattern"):
        _check_search(spec, node, kind)
        return Comparison(order=spec.order, ignore_case=spec.ignore_case, match=spec.compare), None
    tolerance = spec.tolerance
    unsaid = (tolerance, spec.absolute_tolerance, spec.relative_tolerance) == (None,) * 3
    if unsaid and spec.compare != "exact":
        tolerance = kind.traits.default_tolerance
    absolute = tolerance if spec.absolute_tolerance is None else spec.absolute_tolerance
    relative = tolerance if spec.relative_tolerance is None else spec.relative_tolerance
    comparison = Comparison(
        spec.compare != "exact", absolute, relative, spec.order, spec.ignore_case
    )
    return comparison._replace(keeps_lines=spec.compare == "lines"), program


def _check_search(spec: CheckerSpec, node: Node, kind: Kind) -> None:
    if not isinstance(kind, Stdin):
        raise node.error(f"'{spec.compare}' searches a program's output; it needs 'kind: stdin'")
    known = ("compare", "ignore_case", *["order"] * (spec.compare == "contains"))
    for key in node.value if isinstance(node.value, dict) else ():
        if key not in known:
            raise node.at(key).key_error(f"'{key}' does not go with '{spec.compare}'; remove it")
