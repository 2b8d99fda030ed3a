"""What `judge submit` is told of a problem, and of a judgement."""

from judge.kinds.tests.kind import Tests
from judge.model.judgement import Judgement
from judge.model.suite import Suite, SuiteFile, Unit
from judge.problem.drawing import draw_failure
from judge.problem.problem import Problem
from judge.reports.visibility import groups_to_explain


def outline_of(problem: Problem) -> dict[str, object]:
    """Enough to find a solution's files."""
    kind = Tests(_bare(problem.suite)) if problem.suite else problem.kind
    return {
        "id": problem.id,
        "aliases": problem.aliases,
        "kind": kind,
        "packages": problem.packages,
    }


def _bare(suite: Suite) -> Suite:
    """Names alone: a suite holds the hidden tests, and a helper may hold a solution."""
    visible = (file for file in suite.files if file.visible_text is not None)
    return Suite(
        suite.language,
        tuple(SuiteFile(file.name, "", "", file.has_tests) for file in visible),
        tuple(Unit(unit.name, folders=unit.folders) for unit in suite.units),
        is_doctest=suite.is_doctest,
    )


def report_of(
    problem: Problem | None, shown: Judgement | None, searching: bool = False
) -> dict[str, object]:
    failure = shown and (shown.counterexample or shown.failure)
    failed = groups_to_explain(problem, shown) if problem and shown else {}
    return {
        "result": shown and shown.to_json(),
        "drawing": draw_failure(problem, failure) if problem and failure else None,
        "searching": searching,
        "advice": {
            name: {"description": g.description, "hint": g.hint} for name, g in failed.items()
        },
        "printed_on": (failure.case if failure else shown and shown.printed_on) or None,
    }
