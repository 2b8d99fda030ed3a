"""What only the hand-ins can tell about test files."""

import sys
from collections.abc import Iterable

from judge.model.errors import InputError
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.suites.registry import framework_of


def require_units(problem: Problem, sources: Iterable[Source | None]) -> None:
    """Something that the tests import, and that nobody has written, is the teacher's to supply."""
    suite = problem.suite
    if not (suite and (lacking := [unit for unit in suite.units if unit.is_doubtful])):
        return
    framework, is_tried = framework_of(suite), False
    for source in sources:
        if source and source.language == suite.language:
            is_tried, lacked = True, framework.lacks(source, suite)
            if not (lacking := [unit for unit in lacking if unit in lacked]):
                return
    if is_tried:
        unit = lacking[0]
        install = f"if it is a package, install it: {sys.executable} -m pip install {unit.name}; "
        raise InputError(
            f"{unit.place}: the tests need '{unit.name}', which no hand-in has; "
            f"{install * framework.imports_packages}if it is yours, list it under 'provide' in a "
            "problem.yaml; if it is the students' to write, give a 'reference' there"
        )
