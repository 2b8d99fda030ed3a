"""What a teacher should know about a class that was marked by test files."""

import posixpath
from collections.abc import Iterator, Sequence

from judge.classroom.intake.works import Intake
from judge.classroom.marking.marks import Mark
from judge.classroom.marking.summary import pass_rates
from judge.problem.problem import Problem
from judge.suites.cautions import cautions_on, left_out, some
from judge.suites.data import is_named_in

_FEWEST_TO_SUSPECT = 3


def suite_warnings(problem: Problem, intake: Intake, marks: Sequence[Mark]) -> Iterator[str]:
    if not (suite := problem.suite):
        return
    yield from (said for _, said in cautions_on(suite))
    yield from filter(None, [left_out(suite)])
    laid = {posixpath.basename(f.name) for f in (*problem.provided, *suite.data_files(hidden=True))}
    handed_in = {name for work in intake.works for name in work.unused_files} - laid
    if unread := is_named_in("\n".join(suite.texts(hidden=True).values()), handed_in, by_last=True):
        yield (
            f"the tests name {some(sorted(unread))}, which students handed in, but of their files "
            "only code is used; a test that looks for one fails, so skip it and mark that by hand"
        )
    if readers := list(_readers(problem, intake, marks, laid)):
        yield (
            f"code that fails names a file that came with it, and is not used: {some(readers)}; "
            "if it is your data, list it under 'provide' in a problem.yaml"
        )
    # A reference has shown that they can be passed, and a class with no point is told of elsewhere.
    rates = [] if problem.references else pass_rates(marks, problem)
    unpassed = [name for name, passed, total in rates if not passed and total >= _FEWEST_TO_SUSPECT]
    if 0 < len(unpassed) < len(rates):
        yield f"nobody passes {some(unpassed)}; check with 'judge verify' that a solution can"


def _readers(
    problem: Problem, intake: Intake, marks: Sequence[Mark], laid: set[str]
) -> Iterator[str]:
    for work, mark in zip(intake.works, marks, strict=True):
        for part in (each for each in mark.parts if each.exercise.problem is problem):
            if part.solution.source and part.result and part.result.failed_groups:
                code = "\n".join(part.solution.source.files.values())
                if names := is_named_in(code, work.unused_files - laid, by_last=True):
                    yield f"{mark.student.name} ({min(names)})"
