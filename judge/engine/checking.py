"""Running a program on one case and deciding what it earned."""

from contextlib import suppress

from msgspec import Struct

from judge.engine.programs.jury import Jury
from judge.languages.program import Outcome, Program
from judge.model.case import Case, blob_text
from judge.model.errors import JudgeError
from judge.model.judgement import Failure, Verdict
from judge.problem.problem import Problem

_TEXT_SHOWN = 64 * 1024
_PRINTED_SHOWN = 4096


class CaseRun(Struct, frozen=True):
    outcome: Outcome
    verdict: Verdict
    credit: float
    message: str


def attempt_once(jury: Jury, program: Program, case: Case) -> CaseRun:
    referee = jury.referee_on(jury.terms_of(case.group, case.worth))
    with jury.machine.shared():
        outcome, check = jury.problem.kind.run(program, case.input, case.expected, referee)
    if outcome.shortage and (outcome.verdict or check.credit < 1):
        raise JudgeError(f"this machine may be why the program failed: {outcome.shortage}")
    if outcome.verdict:
        return CaseRun(outcome, outcome.verdict, 0.0, outcome.message)
    if check.credit >= 1:
        return CaseRun(outcome, Verdict.AC, 1.0, "")
    return CaseRun(outcome, Verdict.WA, check.credit, check.message)


def failure_of(problem: Problem, case: Case, result: CaseRun) -> Failure:
    outcome, kind = result.outcome, problem.kind
    answered, got = False, None
    if outcome.verdict is None:
        with suppress(ValueError):
            answered, got = True, kind.shown_answer(outcome.answer, case.expected, _TEXT_SHOWN)
    return Failure(
        args=kind.args_of(case.input, _TEXT_SHOWN),
        expected=kind.answer_of(case.expected, _TEXT_SHOWN),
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
