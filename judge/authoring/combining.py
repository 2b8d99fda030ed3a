"""Compiling many mutants of a reference at once."""

from contextlib import closing
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from judge.authoring.reference_mutants import distinct_missteps
from judge.engine.checking import attempt_once
from judge.engine.workbench import Workbench
from judge.languages.mutating.combinable import SWITCHES
from judge.languages.mutating.switching import Switchboard
from judge.languages.program import CompileError, Program
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem

# A compiler's time grows faster than the size of a function.
_MOST_AT_ONCE = 150


class Combined(Struct, frozen=True):
    """A mutant that is in neither set must be compiled by itself."""

    source: Source
    held: frozenset[int] = frozenset()
    wrong: frozenset[int] = frozenset()
    """Those that do not compile."""


class Combination(Struct, frozen=True):
    problem: Problem
    reference: Source
    numbers: range
    """Of the reference's mutants, counted from 1."""

    def run(self, bench: Workbench) -> Combined:
        sieve = _Sieve(bench, self.problem, self.reference)
        if held := sieve.compiling(frozenset(self.numbers)):
            source = sieve.source_of(sieve.board_of(held))
            with closing(bench.program(self.problem, source, rules=False)) as program:
                if self._is_faithful(bench, program):
                    return Combined(source, held, frozenset(sieve.wrong))
        return Combined(self.reference)

    def _is_faithful(self, bench: Workbench, program: Program) -> bool:
        """With no mutant chosen it must pass, with time to spare, or it would kill them itself."""
        jury = bench.jury(self.problem)
        program.limits = replace(program.limits, time=program.limits.time * 0.75)
        cases = bench.test_set(self.problem).cases
        return all(attempt_once(jury, program, case).verdict is Verdict.AC for case in cases)

    def crashed(self, reason: str) -> NoReturn:
        raise JudgeError(reason)


class Compilation(Struct, frozen=True):
    """The part of a combination that needs no test set, done early to fill the cache."""

    combination: Combination

    def run(self, bench: Workbench) -> None:
        own = self.combination
        _Sieve(bench, own.problem, own.reference).compiling(frozenset(own.numbers))

    def crashed(self, reason: str) -> None:
        """The combination will meet the fault again, and tell of it."""


class _Sieve:
    """Finds the mutants that compile in each other's company."""

    def __init__(self, bench: Workbench, problem: Problem, reference: Source) -> None:
        self._bench, self._problem, self._reference = bench, problem, reference
        self._parsed, self._missteps = distinct_missteps(problem, reference)
        self._switches = SWITCHES[reference.language]
        self._compiles_left = self._switches.compiles
        self.wrong: set[int] = set()

    def board_of(self, numbers: frozenset[int]) -> Switchboard:
        missteps = {number: self._missteps[number - 1] for number in sorted(numbers)}
        return Switchboard(self._parsed, missteps, self._switches)

    def source_of(self, board: Switchboard) -> Source:
        return replace(self._reference, content=board.content)

    def compiling(self, numbers: frozenset[int]) -> frozenset[int]:
        while self._compiles_left and (board := self.board_of(numbers)).numbers:
            self._compiles_left -= 1
            numbers = frozenset(board.numbers)
            try:
                self._bench.program(self._problem, self.source_of(board), rules=False).close()
            except CompileError as error:
                wrong, misplaced = board.blamed(error.said)
                self.wrong |= wrong
                numbers = (
                    numbers - wrong - misplaced if wrong or misplaced else self._halved(numbers)
                )
            else:
                return numbers
        return frozenset()

    def _halved(self, numbers: frozenset[int]) -> frozenset[int]:
        """Where the compiler's complaint points at none of them."""
        if len(numbers) == 1:
            return frozenset()
        first = frozenset(sorted(numbers)[: len(numbers) // 2])
        return self.compiling(first) | self.compiling(numbers - first)


def combinations(problem: Problem, reference: Source) -> list[Combination]:
    if reference.language not in SWITCHES or problem.suite:
        return []
    mutants = len(distinct_missteps(problem, reference)[1])
    count = -(-mutants // _MOST_AT_ONCE)
    return [Combination(problem, reference, range(1 + n, mutants + 1, count)) for n in range(count)]
