"""Running a program on one case and deciding what it earned."""

from typing import Any

import msgspec
from msgspec import Struct

from judge.checkers.comparison import RIGHT, Check
from judge.checkers.text import compare_text
from judge.checkers.values import compare_values
from judge.engine.setter import Setter
from judge.languages.program import Outcome, Program
from judge.model.case import Blob, Case, StoredFile, blob_size, blob_text
from judge.model.errors import JudgeError
from judge.model.judgement import Failure, Verdict
from judge.model.limits import MIB, format_size
from judge.model.signature import Signature
from judge.model.values import Misfit, brief, conform
from judge.problem.inputs import decode_answer, decode_args
from judge.problem.problem import Problem

_TEXT_SHOWN = 64 * 1024
_PRINTED_SHOWN = 4096
_DEPTH_SHOWN = 64


class Attempt(Struct, frozen=True):
    outcome: Outcome
    verdict: Verdict
    credit: float
    message: str


def attempt_once(setter: Setter, program: Program, case: Case) -> Attempt:
    with setter.machine.shared():
        if interactor := setter.problem.interactor:
            partner = setter.standalone("interactor", interactor)
            outcome, check = partner.interact(program, case.input, case.expected)
        elif not (outcome := program.run(case.input, blob_size(case.expected))).verdict:
            check = check_answer(setter, case.input, case.expected, outcome.answer)
    if outcome.shortage and (outcome.verdict or check.credit < 1):
        raise JudgeError(f"this machine may be why the program failed: {outcome.shortage}")
    if outcome.verdict:
        return Attempt(outcome, outcome.verdict, 0.0, outcome.message)
    if check.credit >= 1:
        return Attempt(outcome, Verdict.AC, 1.0, "")
    return Attempt(outcome, Verdict.WA, check.credit, check.message)


def check_answer(setter: Setter, input: Blob, expected: Blob, got: Blob) -> Check:
    problem, signature = setter.problem, setter.problem.signature
    if not problem.checker and _identical(expected, got):
        return RIGHT
    if signature is None:
        if problem.checker:
            return setter.check(input, expected, got)
        return compare_text(expected, got, problem.comparison)
    # Parsed, JSON can take fifty times its size.
    if not problem.checker and blob_size(got) > 32 * blob_size(expected) + MIB:
        return Check(0, f"returned {format_size(blob_size(got))}, far more than is expected")
    wanted = decode_answer(signature, expected)
    try:
        found = decode_answer(signature, got)
    except (ValueError, RecursionError):
        return Check(0, "returned a value that is nested too deeply, too large, or not valid text")
    args = decode_args(signature, input) if signature.constructor is not None else {}
    try:
        found = conform(found, signature.answer_type(args))
    except Misfit as misfit:
        return Check(0, _misfit_message(misfit, wanted, signature))
    if problem.checker:
        return setter.check(input, expected, msgspec.json.encode(found))
    return compare_values(wanted, found, problem.comparison)


def _identical(expected: Blob, got: Blob) -> bool:
    if isinstance(expected, StoredFile) and isinstance(got, StoredFile):
        return expected.digest == got.digest
    return expected == got


def _misfit_message(misfit: Misfit, expected: Any, signature: Signature) -> str:
    if misfit.value is None and not misfit.path:
        wanted = "" if isinstance(expected, list) else f"expected {brief(expected)}, but "
        return f"{wanted}it returned nothing (None): did you forget to return?"
    message = misfit.explain(signature.changes or "the answer")
    if misfit.value is None and signature.constructor is not None:
        return f"{message}: did you forget to return?"
    return message


def failure_of(problem: Problem, case: Case, result: Attempt) -> Failure:
    outcome, signature = result.outcome, problem.signature
    answered, got = outcome.verdict is None and not problem.interactor, None
    try:
        if answered and (
            signature is None or blob_size(outcome.answer) <= 2 * blob_size(case.expected) + MIB
        ):
            got = _shallow(decode_answer(signature, outcome.answer, _TEXT_SHOWN), _DEPTH_SHOWN)
        else:
            answered = False
    except (ValueError, RecursionError):
        answered = False
    return Failure(
        args=decode_args(signature, case.input, _TEXT_SHOWN),
        expected=decode_answer(signature, case.expected, _TEXT_SHOWN),
        got=got,
        verdict=result.verdict,
        message=result.message,
        answered=answered,
        case=case.name or None,
        hidden=case.hidden,
        frames=outcome.frames,
        printed=printed_text(outcome),
    )


def printed_text(outcome: Outcome) -> str:
    return blob_text(outcome.printed, _PRINTED_SHOWN)


def _shallow(value: Any, depth: int) -> Any:
    """A wrong answer in a form that every page, store and encoder can take."""
    if isinstance(value, list | dict) and depth == 0:
        return "…"
    if isinstance(value, list):
        return [_shallow(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {key: _shallow(item, depth - 1) for key, item in value.items()}
    return value
