"""The step at the centre: a problem and a source give a judgement."""

import os
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from judge.engine.checking import Attempt, attempt, failure_of, printed_text
from judge.engine.setter import Setter
from judge.engine.testset import example_cases
from judge.engine.workbench import Workbench
from judge.languages.program import CompileError, Program
from judge.model.case import Case
from judge.model.errors import InputError, JudgeError, ProblemError
from judge.model.judgement import CaseResult, Failure, GroupResult, Judgement, Verdict
from judge.model.source import Source
from judge.problem.problem import Group, Problem, tidy_points

_TRIES = 2


class Job(Struct, frozen=True):
    problem: Problem
    source: Source
    samples: bool = False
    """Run the examples alone."""
    all_cases: bool = False
    """Go on with a group even when its score is settled."""

    def run(self, bench: Workbench) -> Judgement:
        """Raises InputError for a problem that contradicts itself; any other fault is JE."""
        where = {"unsafe": bench.sandbox.unsafe, "machine": os.uname().nodename}
        for tries_left in reversed(range(_TRIES)):
            try:
                return replace(self._judge(bench), **where)
            except JudgeError as error:
                fault = str(error)
                if isinstance(error, ProblemError) or not tries_left:
                    break
                bench.reset()
            except InputError:
                raise
            except Exception as error:
                # A bug of ours that one source trips must not stop a class or a contest.
                if os.environ.get("JUDGE_DEBUG"):
                    raise
                fault = f"a bug in the judge: {error!r}; JUDGE_DEBUG=1 shows where"
                bench.reset()
        return replace(self.crashed(fault), **where)

    def crashed(self, reason: str) -> Judgement:
        return self._bare(Verdict.JE, None, reason)

    def explain(
        self, bench: Workbench, program: Program, case: Case, result: Attempt
    ) -> Failure | None:
        """A smaller input that fails in the same way. `search` overrides this to look for one."""
        return None

    def _bare(self, verdict: Verdict, score: float | None, message: str) -> Judgement:
        most = self.problem.groups[0].points if self.samples else self.problem.max_score
        source = self.source
        return Judgement(
            self.problem.id, source.name, source.language, verdict, score, most, message
        )

    def _judge(self, bench: Workbench) -> Judgement:
        problem = self.problem
        bench.warm_up(problem, self.source.language)
        cases = example_cases(problem) if self.samples else bench.test_set(problem).cases
        try:
            program = bench.program(problem, self.source)
        except CompileError as error:
            return replace(self._bare(Verdict.CE, 0, str(error)), frames=error.frames)
        with closing(program):
            run = _Run(bench.setter(problem), program, self.all_cases)
            groups = tuple(
                run.group(problem.group(name), list(members))
                for name, members in groupby(cases, key=lambda case: case.group)
            )
            judgement = replace(
                self._bare(Verdict.AC, tidy_points(run.score), ""),
                cases=tuple(run.results),
                groups=groups,
                printed=run.printed,
            )
            if run.first_failure is None:
                return judgement
            case, result, failure = run.first_failure
            explainable = failure.verdict in (Verdict.WA, Verdict.RTE)
            shown = (self.explain(bench, program, case, result) or failure) if explainable else None
        return replace(
            judgement,
            verdict=failure.verdict,
            message=(shown or failure).message,
            failure=failure,
            counterexample=shown,
        )


class _Run:
    """One submission's way through the groups."""

    def __init__(self, setter: Setter, program: Program, all_cases: bool) -> None:
        self.results: list[CaseResult] = []
        self.first_failure: tuple[Case, Attempt, Failure] | None = None
        self.printed = ""
        self.score = 0.0
        self._setter, self._program, self._all_cases = setter, program, all_cases
        self._hidden = False

    def group(self, group: Group, cases: Sequence[Case]) -> GroupResult:
        credits: list[float] = []
        verdict = Verdict.AC
        for case in cases:
            result = self._case(case)
            credits.append(result.credit)
            verdict = result.verdict if verdict is Verdict.AC else verdict
            if not (result.credit or group.by_case or self._all_cases):
                break
        score = group.points * (sum(credits) / len(cases) if group.by_case else min(credits))
        self.score += score
        points = tidy_points(score), tidy_points(group.points)
        return GroupResult(group.name, verdict, *points, credits.count(1.0), len(cases))

    def _case(self, case: Case) -> Attempt:
        if case.hidden != self._hidden or self._setter.problem.isolate_cases:
            self._program.restart()
        self._hidden = case.hidden
        result = attempt(self._setter, self._program, case)
        outcome = result.outcome
        time_ms, memory_kb = round(outcome.cpu * 1000, 3), outcome.memory // 1024
        self.results.append(CaseResult(case.name, case.group, result.verdict, time_ms, memory_kb))
        if outcome.printed and not (self.printed or case.hidden):
            self.printed = printed_text(outcome)
        if result.verdict is not Verdict.AC and self.first_failure is None:
            self.first_failure = case, result, failure_of(self._setter.problem, case, result)
        return result
