"""What one process keeps warm between jobs."""

import os
from typing import Self

from judge.engine import own
from judge.engine.setter import Setter
from judge.engine.testset import load_test_set
from judge.files.blobs import is_intact
from judge.languages import registry
from judge.languages.program import Program
from judge.model.case import TestSet
from judge.model.source import Source
from judge.problem.fingerprint import fingerprint
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox

_PROBLEMS_KEPT = 12


class Workbench:
    """For one thread at a time."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self._setters: dict[tuple[str, str], Setter] = {}
        self._test_sets: dict[Setter, TestSet] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def setter(self, problem: Problem) -> Setter:
        for setter in self._setters.values():
            if setter.problem is problem:
                return setter
        key = (problem.path, fingerprint(problem))
        if key not in self._setters:
            self._hide(problem)
            if len(self._setters) >= _PROBLEMS_KEPT:
                oldest = self._setters.pop(next(iter(self._setters)))
                self._test_sets.pop(oldest, None)
                oldest.close()
            self._setters[key] = Setter(self.sandbox, problem)
        return self._setters[key]

    def _hide(self, problem: Problem) -> None:
        for path in (problem.path, *(reference.name for reference in problem.references)):
            self.sandbox.hide(os.path.dirname(os.path.abspath(path)))
        if problem.submissions:
            self.sandbox.hide(problem.submissions)

    def test_set(self, problem: Problem) -> TestSet:
        """Built again if one of its files has been changed or lost."""
        setter = self.setter(problem)
        if setter not in self._test_sets or not all(map(is_intact, self._test_sets[setter].files)):
            self._test_sets[setter] = load_test_set(setter)
        return self._test_sets[setter]

    def adopt(self, problem: Problem, test_set: TestSet) -> None:
        """Use a test set that was built elsewhere."""
        self._test_sets[self.setter(problem)] = test_set

    def warm_up(self, problem: Problem, language: str) -> None:
        registry.named(language).warm_up(self.sandbox, problem.task)

    def program(self, problem: Problem, source: Source) -> Program:
        """Compiled and ready to run; the caller closes it. Raises CompileError."""
        self.setter(problem)
        return own.prepare(self.sandbox, source, problem.task)

    def reset(self) -> None:
        """After a fault, stop everything. Whatever is needed next starts afresh."""
        for setter in self._setters.values():
            setter.close()
        self.sandbox.close()

    def close(self) -> None:
        self.reset()
        self._setters.clear()
        self._test_sets.clear()
