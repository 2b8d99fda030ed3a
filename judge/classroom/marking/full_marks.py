"""Whether full marks can be had at all. Until someone has them, a low mark may be the problem's."""

from collections.abc import Callable

from judge.engine.job import Job
from judge.languages.registry import toolchain_of
from judge.model.judgement import Judgement, Verdict
from judge.problem.problem import Problem, passes_as_reference


def why_impassable(problem: Problem, run: Callable[[Job], Judgement]) -> str | None:
    """None if a reference passes as a student's work would, or if none can be run here."""
    faults = []
    for reference in (each for each in problem.references if toolchain_of(each.language)):
        tried = run(Job(problem, reference))
        if passes_as_reference(problem, tried):
            return None
        fault = f"{problem.path}: the reference {reference.file_name} gets {tried.verdict} here: "
        faults.append(fault * (tried.verdict is not Verdict.JE) + tried.message)
    return next(iter(faults), None)
