"""What `judge submit` must know of a problem in order to find a solution's files."""

from judge.kinds.tests.kind import Tests
from judge.model.suite import Suite, SuiteFile, Unit
from judge.problem.problem import Problem


def outline_of(problem: Problem) -> dict[str, object]:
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
