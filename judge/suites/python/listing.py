"""From what the harness found in the test files to their tests, or to what is wrong with them."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from judge.languages.outcomes import read_report
from judge.model.errors import InputError
from judge.model.source import Source
from judge.model.suite import ListedTest
from judge.suites.framework import Listing, is_named_as_test


class _Found(ListedTest, frozen=True):
    is_left_out: bool = False
    unknown_fixtures: tuple[str, ...] = ()


class _Fault(Struct):
    """A top-level statement that failed."""

    file: str
    line: int
    names: tuple[str, ...]
    syntax: str
    report: msgspec.Raw
    wants_a_solution: bool


class _Reply(Struct):
    tests: list[_Found]
    faults: list[_Fault]


def listing_from(replies: Sequence[bytes], code: Source, has_reference: bool) -> Listing:
    try:
        decoded = [msgspec.json.decode(reply, type=_Reply, strict=False) for reply in replies]
    except msgspec.ValidationError as error:
        raise InputError(
            f"{code.companions[0][0]}: a test's weight must be a number, and its visibility "
            f"some text ({error}); correct its decorator"
        ) from None
    found = [test for reply in decoded for test in reply.tests]
    faults = decoded[-1].faults + [f for reply in decoded[:-1] for f in reply.faults if not f.line]
    has_star = any(fault.names == ("*",) and fault.wants_a_solution for fault in faults)
    # What follows from a solution's being absent.
    excused = {"NameError"} if has_star else set()
    for fault in faults:
        report, _ = read_report(bytes(fault.report), code)
        is_excused = fault.wants_a_solution or report.kind in excused
        if is_excused and report.kind == "FileNotFoundError":
            excused |= {"AttributeError", "NameError"}
        if has_reference or not is_excused:
            raise _unloadable(fault, code, has_reference)
        if fault.syntax.endswith("FunctionDef") and fault.names[0].startswith("test"):
            found.append(_Found(fault.file, fault.names[0], None, fault.names[0], line=fault.line))
        elif fault.syntax == "ClassDef" and is_named_as_test(fault.names[0]):
            raise InputError(
                f"{fault.file}:{fault.line}: the tests in {fault.names[0]} cannot be listed "
                "without a solution; give one as 'reference' in a problem.yaml"
            )
    for test in (each for each in found if each.unknown_fixtures and not each.is_left_out):
        raise InputError(
            f"{test.file}:{test.line}: {test.function} asks for the fixture "
            f"'{test.unknown_fixtures[0]}', which nothing defines; correct the name, or list its "
            "pytest plugin under 'packages' in a problem.yaml"
        )
    fields = ListedTest.__struct_fields__
    tests = (ListedTest(*(getattr(t, f) for f in fields)) for t in found if not t.is_left_out)
    return Listing(tuple(tests), tuple(test.name for test in found if test.is_left_out))


def _unloadable(fault: _Fault, code: Source, has_reference: bool) -> InputError:
    report, frames = read_report(bytes(fault.report), code)
    line = fault.line or next((f.line for f in reversed(frames) if f.file == fault.file), 1)
    inner = "".join(f" ({f.file}:{f.line})" for f in frames[-1:] if f.file != fault.file)
    fix = "correct the test file or the reference" if has_reference else "correct it"
    return InputError(
        f"{fault.file}:{line}: this test file cannot be loaded: "
        f"{report.kind}: {report.message}{inner}; {fix}"
    )
