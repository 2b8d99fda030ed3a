"""What only the hand-ins can tell about test files."""

import sys
from collections import defaultdict
from collections.abc import Iterable

from judge.model.errors import InputError
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.suites.registry import framework_of


def require_units(problem: Problem, sources: Iterable[Source | None]) -> None:
    """Raises InputError if they show that a file was wrongly taken for the students' to write, or
    for the teacher's."""
    suite = problem.suite
    if not suite or problem.references:
        return
    lacking = [unit for unit in suite.units if unit.is_doubtful]
    if not lacking and all(file.has_tests for file in suite.files):
        return
    from judge.suites.framework import own_helpers

    framework, count = framework_of(suite), 0
    versions: dict[str, set[int]] = defaultdict(set)
    for source in (each for each in sources if each and each.language == suite.language):
        count += 1
        lacked = framework.lacks(source, suite) if lacking else []
        lacking = [unit for unit in lacking if unit in lacked]
        for name, text in own_helpers(source, suite).items():
            versions[name].add(hash(text))
    if count and lacking:
        unit = lacking[0]
        install = f"if it is a package, install it: {sys.executable} -m pip install {unit.name}; "
        raise InputError(
            f"{unit.place}: the tests need '{unit.name}', which no hand-in has; "
            f"{install * framework.imports_packages}if it is yours, list it under 'provide' in a "
            "problem.yaml; if it is the students' to write, give a 'reference' there"
        )
    for name, texts in versions.items():
        if name not in framework.intruders and len(texts) > max(1, count / 2):
            raise InputError(
                f"{problem.path}: {name} was taken for a helper of the tests, but most hand-ins "
                "have one of their own; if it is the students' to write, move yours away; if it is "
                "yours, list it under 'provide' in a problem.yaml"
            )
