"""Trying a suspect source against the test set and then, if it passes, against a wider search."""

from collections import Counter
from contextlib import closing
from itertools import chain
from typing import NoReturn

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.engine.checking import CaseRun, attempt_once
from judge.engine.compiling import prepare
from judge.engine.retries import attempt
from judge.engine.workbench import Workbench
from judge.files.blobs import have_their_files
from judge.files.cache import cached
from judge.languages import registry
from judge.languages.program import CompileError, Program
from judge.model.case import Case, blob_size
from judge.model.errors import JudgeError
from judge.model.judgement import Failure, Verdict
from judge.model.source import Source
from judge.model.suite import Suite
from judge.problem.problem import Problem
from judge.search.corpus import corpus_of, search_key
from judge.search.large import large_failure
from judge.search.outline import outlined
from judge.search.shrink import shrink
from judge.search.space import Space
from judge.search.stress import round_of_cases

BY_THE_COMPILER = "the compiler"

_ROUNDS = (1, 2, 3, 4, 5, 9)
_SHORTEST_LIMIT = 0.1
_SLOWDOWN = 100
_CHEAP_BYTES = 50_000
_HOSTED_PROBES = 60
"""For a mutant that starts a runtime for each."""
# A test's process must load its framework, and a test may come after others that it needs.
_SHORTEST_TEST_LIMIT = 2.0


class Trial(Struct, frozen=True):
    killed_by: str | None = None
    """The test case that it fails."""
    killer: Case | None = None
    """Else, a case outside the test set that it fails."""
    failure: Failure | None = None
    tries: int = 0
    """How many inputs outside the test set it was given."""


class Preparation(Struct, frozen=True):
    """One share of the work that every trial needs done first, so that the cores can split it."""

    problem: Problem
    round: int | None

    def run(self, bench: Workbench) -> tuple[Case, ...]:
        if self.round is None:
            return corpus_of(bench, self.problem).cases
        cases = round_of_cases(Space.of(bench, self.problem), 0, self.round)
        name = f"small/round-{self.round}-{search_key(self.problem)}"
        decode = msgspec.msgpack.Decoder(tuple[Case, ...]).decode
        content = cached(
            name,
            lambda: msgspec.msgpack.encode(tuple(cases)),
            lambda old: have_their_files(decode(old)),
        )
        return decode(content)

    def crashed(self, reason: str) -> tuple[Case, ...]:
        raise JudgeError(reason)


def preparations(problem: Problem) -> list[Preparation]:
    return [Preparation(problem, round) for round in (None, *_ROUNDS)]


def _probes(bench: Workbench, problem: Problem) -> tuple[Case, ...]:
    cases = chain.from_iterable(part.run(bench) for part in preparations(problem))
    return tuple({case.input: case for case in cases}.values())


def _kills(bench: Workbench, problem: Problem) -> Counter[str]:
    """By case. A cheap one that has killed before is likely to again, so it is tried first."""
    return Counter()


class Suspect(Struct, frozen=True):
    problem: Problem
    source: Source
    case_seconds: dict[str, float] = {}
    """The seconds that its original takes on each case. A mutant may take 100 times that."""
    should_be: tuple[Verdict, ...] = ()
    """The verdicts that a sample claims. Large inputs are searched for these."""
    mutant: int = 0
    """Which one it is, if its source holds many."""

    def program(self, bench: Workbench) -> Program:
        if not self.mutant:
            return bench.program(self.problem, self.source)
        # This hides the problem's folders from it.
        bench.jury(self.problem)
        return prepare(bench.sandbox, self.source, replace(self.problem.task, mutant=self.mutant))

    def run(self, bench: Workbench) -> Trial:
        try:
            program = self.program(bench)
        except CompileError:
            return Trial(killed_by=BY_THE_COMPILER)
        with closing(program):
            if self.problem.suite:
                return self._run_tests(bench, program, self.problem.suite)
            jury, limits = bench.jury(self.problem), program.limits
            # A runtime that compiles as it goes spends far more on a first case than on later ones.
            shortest = _SHORTEST_LIMIT * (5 if self._is_hosted else 1)
            kills = bench.derived(self.problem, _kills)
            cases = bench.test_set(self.problem).cases
            for case in sorted(cases, key=lambda c: (-kills[c.name], blob_size(c.input))):
                if self.case_seconds:
                    patience = max(shortest, _SLOWDOWN * self.case_seconds[case.name])
                    program.limits = replace(limits, time=min(limits.time, patience))
                if attempt_once(jury, program, case).verdict is not Verdict.AC:
                    kills[case.name] += blob_size(case.input) <= _CHEAP_BYTES
                    return Trial(killed_by=case.name)
            program.limits = limits
            return self._search(bench, program)

    @property
    def _is_hosted(self) -> bool:
        return registry.named(self.source.language).time_factor > 1

    def _run_tests(self, bench: Workbench, program: Program, suite: Suite) -> Trial:
        jury, limits = bench.jury(self.problem), program.limits
        for case in bench.test_set(self.problem).cases:
            patience = max(_SHORTEST_TEST_LIMIT, _SLOWDOWN * self.case_seconds[case.name])
            program.limits = replace(limits, time=min(limits.time, patience))
            result = attempt_once(jury, program, case)
            is_as_reference = case.name in suite.short_of_full and not result.outcome.verdict
            if result.verdict is not Verdict.AC and not is_as_reference:
                return Trial(killed_by=case.name)
        return Trial()

    def _search(self, bench: Workbench, program: Program) -> Trial:
        problem, jury, tries = self.problem, bench.jury(self.problem), 0
        probes = bench.derived(problem, _probes)
        if self.case_seconds and self._is_hosted and problem.kind.traits.process_per_case:
            probes = probes[:: 1 + len(probes) // _HOSTED_PROBES]
        for tries, case in enumerate(probes, 1):
            if (result := attempt(jury, program, case)).verdict is not Verdict.AC:
                return self._killed(bench, program, case, result, tries)
        if found := large_failure(bench, problem, program, self.should_be):
            return self._killed(bench, program, *found, tries)
        return Trial(tries=tries)

    def _killed(
        self, bench: Workbench, program: Program, case: Case, result: CaseRun, tries: int
    ) -> Trial:
        if result.verdict in (Verdict.WA, Verdict.RTE):
            smaller = shrink(bench, self.problem, self.source.language, program, case, result)
            case, result = smaller or (case, result)
        return Trial(None, case, outlined(self.problem, case, result), tries)

    def crashed(self, reason: str) -> NoReturn:
        raise JudgeError(reason)
