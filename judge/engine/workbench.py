"""What one process keeps warm between jobs."""

import os
from collections.abc import Callable
from typing import Self, TypeVar, cast

from judge.engine.compiling import as_compiled, prepare
from judge.engine.programs.jury import Jury
from judge.engine.testset.building import load_test_set
from judge.files.blobs import is_intact
from judge.languages import registry
from judge.languages.program import Program
from judge.languages.running.streams import StreamProgram
from judge.model.case import TestSet
from judge.model.source import Source
from judge.problem.fingerprint import fingerprint
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox
from judge.suites.registry import framework_of

T = TypeVar("T")

_PROBLEMS_KEPT = 12


class _Warm:
    """All that is kept for one problem."""

    def __init__(self, jury: Jury) -> None:
        self.jury = jury
        self.test_set: TestSet | None = None
        self.derived: dict[object, object] = {}


class Workbench:
    """For one thread at a time."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.progress: Callable[[str], None] = lambda _: None
        """Is told how the building of a test set goes, and then "" when it is over."""
        self._problems: dict[tuple[str, str], _Warm] = {}
        self._spares: dict[int, Workbench] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def jury(self, problem: Problem) -> Jury:
        return self._warm(problem).jury

    def test_set(self, problem: Problem) -> TestSet:
        """Built again if one of its files has been changed or lost."""
        warm = self._warm(problem)
        if warm.test_set is None or not all(map(is_intact, warm.test_set.files)):
            warm.test_set = load_test_set(warm.jury, self.progress)
        return warm.test_set

    def adopt(self, problem: Problem, test_set: TestSet) -> None:
        """Use a test set that was built elsewhere."""
        self._warm(problem).test_set = test_set

    def derived(self, problem: Problem, make: Callable[["Workbench", Problem], T]) -> T:
        """What `make` gave when it was first asked about this problem."""
        derived = self._warm(problem).derived
        if make not in derived:
            derived[make] = make(self, problem)
        return cast(T, derived[make])

    def warm_up(self, problem: Problem, language: str) -> None:
        runner = framework_of(problem.suite) if problem.suite else registry.named(language)
        runner.warm_up(self.sandbox, problem.task)

    def program(
        self, problem: Problem, source: Source, rules: bool = True, shares: bool = False
    ) -> Program:
        """Compiled and ready to run; the caller closes it. Raises CompileError.

        With `rules` it is held to the problem's, as any source is but a reference. If it
        `shares`, its outcomes may be provisional.
        """
        self._warm(problem)
        program = prepare(self.sandbox, source, problem.task)
        if isinstance(program, StreamProgram):
            program.notes += program.advice
            program.may_share = shares
        if rules and problem.rules and source not in problem.references:
            from judge.languages.rules.checking import require_kept

            exempt = [file.name for file in problem.provided]
            language = registry.named(source.language)
            try:
                require_kept(self.sandbox, language, as_compiled(source)[0], problem.rules, exempt)
            except BaseException:
                program.close()
                raise
        return program

    @property
    def has_spares(self) -> bool:
        return bool(self._spares)

    def spare(self, number: int) -> "Workbench":
        """One for another thread, which hides all that this one does."""
        if number not in self._spares:
            self._spares[number] = Workbench(self.sandbox.twin())
        for folder in self.sandbox.hidden:
            self._spares[number].sandbox.hide(folder)
        return self._spares[number]

    def reset(self) -> None:
        """After a fault, stop everything. Whatever is needed next starts afresh."""
        while self._spares:
            self._spares.popitem()[1].close()
        for warm in self._problems.values():
            warm.jury.close()
        self.sandbox.close()

    def close(self) -> None:
        self.reset()
        self._problems.clear()

    def _warm(self, problem: Problem) -> _Warm:
        for warm in self._problems.values():
            if warm.jury.problem is problem:
                return warm
        key = (problem.path, fingerprint(problem))
        if key not in self._problems:
            self._hide(problem)
            if len(self._problems) >= _PROBLEMS_KEPT:
                self._problems.pop(next(iter(self._problems))).jury.close()
            self._problems[key] = _Warm(Jury(self.sandbox, problem))
        return self._problems[key]

    def _hide(self, problem: Problem) -> None:
        for path in (problem.path, *(reference.name for reference in problem.references)):
            self.sandbox.hide(os.path.dirname(os.path.abspath(path)))
        if problem.submissions:
            self.sandbox.hide(problem.submissions)
