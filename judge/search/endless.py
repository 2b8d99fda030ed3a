"""Telling a program that never ends from one that is only slow."""

import re

from judge.engine.checking import CaseRun
from judge.engine.workbench import Workbench
from judge.languages.program import Program
from judge.model.case import Case, blob_size, blob_text
from judge.problem.problem import Problem
from judge.search.shrink import Watch, shrink

_SMALL_BYTES = 600
_TINY_BYTES = 24


def endless_input(
    bench: Workbench,
    problem: Problem,
    language: str,
    program: Program,
    case: Case,
    result: CaseRun,
    avoid_hidden: bool,
) -> tuple[Case, CaseRun] | None:
    """The smallest input found on which it runs out of time, if its size cannot be why.

    A slow program gives itself away by ending, after a while, on a slightly smaller input.
    """
    if result.outcome.finished:
        return None
    watch = Watch()
    found = shrink(bench, problem, language, program, case, result, avoid_hidden, watch)
    smallest, run = found or (case, result)
    if watch.saw_a_slow_run or run.outcome.finished or blob_size(smallest.input) > _SMALL_BYTES:
        return None
    # A search that was cut short may have stopped on the way down to such an input.
    text = blob_text(smallest.input)
    is_tiny = len(re.findall(r"\w", text)) <= _TINY_BYTES and not re.search(r"\d\d", text)
    return (smallest, run) if watch.is_complete or is_tiny else None
