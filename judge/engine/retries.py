"""When a failure is believed. Every front end gets these rules by judging through `Job`.

A case that fails is run again if its process had been used, or if it only just ran out of time.
A limit counts only if a reference can keep it. A job that meets a fault of the machine is run
again from the start, and one whose worker dies is sent to another. What still fails then is `JE`.
"""

import os
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from msgspec.structs import replace

from judge.engine.checking import CaseRun, attempt_once
from judge.engine.programs.faults import compile_fault
from judge.engine.programs.jury import Jury
from judge.engine.workbench import Workbench
from judge.languages.program import CompileError, Program
from judge.languages.registry import toolchain_of
from judge.model.case import Case
from judge.model.errors import InputError, JudgeError, ProblemError
from judge.model.judgement import Verdict
from judge.problem.problem import Problem

R = TypeVar("R")

RUNS = 2
"""Of a job at one workbench."""
DELIVERIES = 3
"""Of a job to a worker, on this machine or another."""

_NARROW_MISS = 0.5
"""Of the time limit. Busy neighbours share caches and cores, and can add about this much."""
_KEYS = {Verdict.TLE: "time", Verdict.MLE: "memory", Verdict.OLE: "output"}


def given_up(fault: str, deliveries: int = DELIVERIES) -> str:
    return f"{fault}, {deliveries} times over" if deliveries > 1 else fault


def retried(bench: Workbench, work: Callable[[Workbench], R], crashed: Callable[[str], R]) -> R:
    """What `work` gives, or else what `crashed` makes of its last fault. InputError passes."""
    for _ in range(RUNS):
        try:
            return work(bench)
        except InputError:
            raise
        except ProblemError as error:
            return crashed(str(error))
        except (JudgeError, OSError) as error:
            fault = str(error)
        except Exception as error:
            # A bug of ours that one source trips must not stop a class or a contest.
            if os.environ.get("JUDGE_DEBUG"):
                raise
            fault = f"a bug in the judge: {error!r}; JUDGE_DEBUG=1 shows where"
        bench.reset()
    return crashed(fault)


def attempt(jury: Jury, program: Program, case: Case) -> CaseRun:
    """The result that stands for a case."""
    if program.leaks_state:
        program.restart()
    if program.used:
        if (result := attempt_once(jury, program, case)).verdict is Verdict.AC:
            return result
        program.restart()
    limits = program.limits
    program.limits = replace(limits, overtime=_NARROW_MISS * limits.time)
    try:
        result = attempt_once(jury, program, case)
        if result.outcome.is_provisional and result.verdict is not Verdict.AC:
            program.restart()
            result = attempt_once(jury, program, case)
    finally:
        program.limits = limits
    if result.verdict is Verdict.TLE and result.outcome.finished:
        program.restart()
        with jury.machine.alone():
            return attempt_once(jury, program, case)
    return result


def _attainable(bench: Workbench, problem: Problem) -> set[str]:
    """The cases that a reference has been seen to pass within the submissions' limits."""
    return set()


def require_attainable(bench: Workbench, problem: Problem, case: Case) -> None:
    """Raises ProblemError if every reference that can be run here breaks a limit on the case."""
    jury, attainable = bench.jury(problem), bench.derived(problem, _attainable)
    if case.name in attainable:
        return
    fault = None
    for reference in (each for each in problem.references if toolchain_of(each.language)):
        try:
            with closing(bench.program(problem, reference)) as program:
                result = attempt(jury, program, case)
        except CompileError as error:
            raise compile_fault("reference", reference, error) from None
        if result.verdict not in _KEYS:
            attainable.add(case.name)
            return
        fault = fault or ProblemError(
            f"{problem.path}: the reference {reference.file_name} cannot pass {case.name} either, "
            f"as it {result.message}; raise '{_KEYS[result.verdict]}' under 'limits', make the "
            "cases smaller, or list a solution that passes under 'reference' too"
        )
    if fault:
        raise fault
