"""Reading and checking what a solution gave, by the type that it should have."""

import re
from typing import Any

import msgspec

from judge.values.answers import compare_answers, is_plain
from judge.values.brief import brief
from judge.values.comparison import Check, Comparison
from judge.values.signature import CALLS, Args, Signature
from judge.values.types.base import Mismatch, Type
from judge.values.types.calls import Results
from judge.values.types.replies import RAISES, CallReply, raised

_ALSO, _DETAIL = "also", "detail"
"""Beside `raises`, a harness gives the other names that fit, and the exception's text and line."""


def encoded(type: Type, answer: Any) -> bytes:
    """An answer that conforms, as a case holds it."""
    return msgspec.json.encode(answer if is_plain(type) else type.to_json(type.in_order(answer)))


def credit_subclasses(type: Type, expected: Any, got: Any) -> None:
    """An exception that has several names is given the one that is expected."""
    if isinstance(type, CallReply):
        wanted, found = raised(type, expected), type.opened(got)
        if wanted and isinstance(also := found.get(_ALSO), list) and wanted in also:
            found[RAISES] = wanted
        type = type.returns
    if isinstance(type, Results) and isinstance(expected, list) and isinstance(got, list):
        for each in zip(type.item_types(expected), expected, got, strict=False):
            credit_subclasses(*each)


def compared(
    type: Type, args: Args, expected: Any, found: Any, given: Any, comparison: Comparison
) -> Check:
    """`found` is the standard form of `given`, which is as the harness wrote it."""
    if is_plain(type):
        return compare_answers(type, expected, found, comparison)
    credit, message = compare_answers(type, type.conform(expected), found, comparison)
    if CALLS in args and (place := re.match(r"at \[(\d+)\]([^:]*)", message)):
        message = f"{place[0]}, {_call_text(*args[CALLS][int(place[1])])}{message[place.end() :]}"
        given = given[int(place[1])]
    detail = given.get(_DETAIL) if isinstance(given, dict) and RAISES in given else None
    if isinstance(detail, str) and detail and message.endswith(f"raised {given[RAISES]}"):
        message += f" ({detail[:300]})"
    return Check(credit, message)


def _call_text(name: str, *values: Any) -> str:
    shown = ", ".join(brief(value, 30) for value in values)
    return f"setting {name[:-1]} to {shown}" if name.endswith("=") else f"{name}({shown})"


def exception_due(type: Type, expected: Any) -> str | None:
    """For a solution that crashed. Shrinking makes the call at fault the last of a run."""
    if name := raised(type, expected):
        return f"it should raise {name}"
    run = type.returns if isinstance(type, CallReply) else type
    if isinstance(run, Results) and expected:
        name = raised(run.item_types(expected)[-1], expected[-1])
    return name and f"the last call should raise {name}"


def explained(
    mismatch: Mismatch, signature: Signature, type: Type, args: Args, expected: Any
) -> str:
    """An answer of the wrong type."""
    if CALLS in args and mismatch.steps and not raised(type, expected):
        place = int(mismatch.steps.pop(0))
        method = next(each for each in signature.methods if each.name == args[CALLS][place][0])
        alone = signature._replace(methods=(method,), constructor=None)
        fault = explained(mismatch, alone, method.answer_type, {}, expected[place])
        return f"at [{place}], {_call_text(*args[CALLS][place])}: {fault}"
    if mismatch.value is None and not mismatch.steps:
        if name := raised(type, expected):
            return f"expected it to raise {name}, but it returned nothing (None)"
        is_short = not isinstance(expected, list | dict)
        wanted = f"expected {brief(expected)}, but " if is_short else ""
        return f"{wanted}it returned nothing (None): did you forget to return?"
    if name := raised(type, expected):
        deed = "did not" if CALLS in args else "returned a value"
        return f"expected it to raise {name}, but it {deed}"
    return mismatch.explain(signature.methods[0].changes or "the answer")
