"""Compiling many mutants of a C++ reference at once."""

from contextlib import closing
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from judge.authoring.reference_mutants import distinct_missteps
from judge.engine.checking import attempt_once
from judge.engine.workbench import Workbench
from judge.languages.mutating.switching import LANGUAGE, Switchboard
from judge.languages.program import CompileError, Program
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem

# A compiler's time grows faster than the size of a function.
_MOST_AT_ONCE = 150
_ATTEMPTS = 6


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
        parsed, missteps = distinct_missteps(self.problem, self.reference)
        left, wrong = set(self.numbers), set[int]()
        for _ in range(_ATTEMPTS):
            board = Switchboard(parsed, {n: missteps[n - 1] for n in sorted(left)})
            source = replace(self.reference, content=board.content)
            try:
                program = bench.program(self.problem, source, rules=False)
            except CompileError as error:
                failed, misplaced = board.blamed(error.said)
                if not failed and not misplaced:
                    break
                wrong |= failed
                left -= failed | misplaced
                continue
            with closing(program):
                if self._is_faithful(bench, program):
                    return Combined(source, frozenset(board.numbers), frozenset(wrong))
            break
        return Combined(self.reference)

    def _is_faithful(self, bench: Workbench, program: Program) -> bool:
        """With no mutant chosen it must pass, with time to spare, or it would kill them itself."""
        jury = bench.jury(self.problem)
        program.limits = replace(program.limits, time=program.limits.time * 0.75)
        cases = bench.test_set(self.problem).cases
        return all(attempt_once(jury, program, case).verdict is Verdict.AC for case in cases)

    def crashed(self, reason: str) -> NoReturn:
        raise JudgeError(reason)


def combinations(problem: Problem, reference: Source, mutants: int) -> list[Combination]:
    if reference.language != LANGUAGE:
        return []
    count = -(-mutants // _MOST_AT_ONCE)
    return [Combination(problem, reference, range(1 + n, mutants + 1, count)) for n in range(count)]
