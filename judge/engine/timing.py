"""How long a source really takes, with more time than its problem gives."""

from contextlib import closing
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from judge.engine.checking import attempt_once
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.program import CompileError
from judge.model.case import blob_size
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem


class RunTime(Struct, frozen=True):
    seconds: float
    """Its longest case, less the allowance that its language gets."""
    verdict: Verdict
    message: str = ""

    @property
    def finished(self) -> bool:
        return self.verdict in (Verdict.AC, Verdict.WA)


class Timing(Struct, frozen=True):
    """The largest cases go first. A wrong answer is noted, and any other failure ends it."""

    problem: Problem
    source: Source
    limit: float

    def run(self, bench: Workbench) -> RunTime:
        factor, longest = registry.named(self.source.language).time_factor, 0.0
        verdict, message = Verdict.AC, ""
        jury, has_program = (
            bench.jury(self.problem),
            self.problem.checker or self.problem.interactor,
        )
        # Subtasks share cases, and only a program could judge one differently in each.
        distinct = {
            (case.input, case.expected, has_program and jury.terms_of(case.group, case.worth)): case
            for case in reversed(bench.test_set(self.problem).cases)
        }
        cases = sorted(distinct.values(), key=lambda case: -blob_size(case.input))
        try:
            program = bench.program(self.problem, self.source)
        except CompileError as error:
            return RunTime(0.0, Verdict.CE, str(error))
        with closing(program):
            program.limits = replace(program.limits, time=self.limit * factor)
            for case in cases:
                result = attempt_once(jury, program, case)
                longest = max(longest, result.outcome.cpu / factor)
                if result.verdict is not Verdict.AC:
                    verdict, message = result.verdict, f"{case.name}: {result.message}"
                if verdict not in (Verdict.AC, Verdict.WA):
                    break
        return RunTime(longest, verdict, message)

    def crashed(self, reason: str) -> NoReturn:
        raise JudgeError(reason)
