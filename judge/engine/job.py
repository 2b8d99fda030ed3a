"""The step at the centre: a problem and a source give a judgement."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import filterfalse, groupby, takewhile

from msgspec import Struct
from msgspec.structs import replace

from judge.engine.ahead import RunAhead
from judge.engine.checking import CaseRun, failure_of, printed_text
from judge.engine.compiling import as_compiled
from judge.engine.programs.standalone import Terms
from judge.engine.retries import attempt, require_attainable, retried
from judge.engine.testset.building import example_cases
from judge.engine.workbench import Workbench
from judge.files.blobs import is_intact
from judge.languages.program import CompileError, Program
from judge.model.case import Blob, Case, TestSet
from judge.model.errors import JudgeError
from judge.model.judgement import CaseResult, Failure, GroupResult, Growth, Judgement, Verdict
from judge.model.source import Source
from judge.problem.problem import Group, Problem, tidy_points

_ANSWERED = (Verdict.WA, Verdict.RTE)
_AT_A_LIMIT = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


class Job(Struct, frozen=True):
    problem: Problem
    source: Source
    samples: bool = False
    """Run the examples alone."""
    all_cases: bool = False
    """Go on with a group even when its score is settled."""
    all_visible: bool = False
    """Go on with a visible group, so that each case has its cause, unless a limit was broken."""
    until_failure: bool = False
    """Run nothing after the first failure, for a verdict whose score does not matter."""
    checks_limits: bool = True
    """Whether breaking a limit counts only on a case that a reference passes within the limits."""
    spare_cores: int = 0
    """That it may use besides its own. They change nothing but how long it takes."""
    shares_runtime: bool = True
    """If not, each case of a whole program is timed from cold, for a limit to be set by."""

    def run(self, bench: Workbench) -> Judgement:
        """Raises InputError for a problem that contradicts itself; any other fault is JE."""
        return stamped(retried(bench, self._judge, self.crashed), bench)

    def crashed(self, reason: str) -> Judgement:
        return self._bare(Verdict.JE, None, reason)

    def explain(
        self, bench: Workbench, program: Program, case: Case, result: CaseRun
    ) -> Failure | None:
        """A smaller input that fails in the same way. `search` overrides this to look for one."""
        return None

    def explain_slowness(
        self, bench: Workbench, program: Program, case: Case, result: CaseRun
    ) -> Failure | Growth | None:
        """A small input on which it never ends, or how its time grows. `search` overrides this."""
        return None

    def _bare(self, verdict: Verdict, score: float | None, message: str) -> Judgement:
        most = self.problem.sample_points if self.samples else self.problem.max_score
        source = self.source
        return Judgement(
            self.problem.id, source.name, source.language, verdict, score, most, message
        )

    def _judge(self, bench: Workbench) -> Judgement:
        problem = self.problem
        bench.warm_up(problem, self.source.language)
        tests = TestSet(example_cases(problem)) if self.samples else bench.test_set(problem)
        notes = as_compiled(self.source)[1]
        try:
            program = bench.program(problem, self.source, shares=self.shares_runtime)
        except CompileError as error:
            return replace(self._bare(Verdict.CE, 0, str(error)), frames=error.frames, notes=notes)
        with closing(program):
            ahead = RunAhead(bench, problem, self.source, tests.cases, self.spare_cores)
            with closing(ahead):
                run = _Run(bench, self, program, ahead)
                groups = tuple(
                    run.group(problem.group(name), list(members))
                    for name, members in groupby(tests.cases, key=lambda case: case.group)
                    if not run.is_cut_short
                )
            for file in filterfalse(is_intact, tests.files):
                raise JudgeError(f"{file.path}: this case's file has been changed or removed")
            judgement = replace(
                self._bare(Verdict.AC, tidy_points(run.score), ""),
                cases=tuple(run.results),
                groups=groups,
                printed=run.printed,
                printed_on=run.printed_on,
                notes=notes + program.notes,
                tricks=tuple(run.tricks),
                is_cut_short=run.is_cut_short,
            )
            if run.first_failure is None:
                return judgement
            case, result, failure = run.first_failure
            has_input = failure.verdict in _ANSWERED and not problem.suite
            shown = failure if has_input else None
            # The verdict is settled, and a fault in the search takes nothing from it.
            with suppress(JudgeError):
                shown = shown and (self.explain(bench, program, case, result) or failure)
                if failure.verdict is Verdict.TLE and not problem.suite:
                    cause = self.explain_slowness(bench, program, case, result)
                    shown = cause if isinstance(cause, Failure) else None
                    judgement = replace(
                        judgement, growth=cause if isinstance(cause, Growth) else None
                    )
        return replace(
            judgement,
            verdict=failure.verdict,
            message=(shown or failure).message,
            failure=failure,
            counterexample=shown,
        )


def stamped(judgement: Judgement, bench: Workbench) -> Judgement:
    return replace(judgement, unsafe=bench.sandbox.unsafe, machine=os.uname().nodename)


def _share(group: Group, credits: list[float], total: int) -> float:
    if not group.by_case:
        return min(credits)
    return sum(takewhile(bool, credits) if group.until_failure else credits) / total


class _Run:
    """One submission's way through the groups."""

    def __init__(self, bench: Workbench, job: Job, program: Program, ahead: RunAhead) -> None:
        self.results: list[CaseResult] = []
        self.first_failure: tuple[Case, CaseRun, Failure] | None = None
        self.printed = self.printed_on = ""
        self.score = 0.0
        self.tricks: dict[str, None] = {}
        self._bench, self._job, self._program, self._ahead = bench, job, program, ahead
        self._jury = bench.jury(job.problem)
        self._known: dict[tuple[Blob, Blob, bool, Terms], tuple[CaseResult, float]] = {}
        self._failed: dict[str, Verdict] = {}
        self._hidden = False

    @property
    def is_cut_short(self) -> bool:
        return self._job.until_failure and self.first_failure is not None

    def group(self, group: Group, cases: Sequence[Case]) -> GroupResult:
        credits: list[float] = []
        verdict = Verdict.AC
        blocker = next(filter(self._failed.__contains__, group.requires), "")
        goes_on = group.by_case and not group.until_failure
        for case in () if blocker and not self._job.all_cases else cases:
            result, credit = self._case(case)
            self.results.append(result)
            credits.append(credit)
            verdict = result.verdict if verdict is Verdict.AC else verdict
            is_told = self._job.all_visible and not group.hidden and result.verdict in _ANSWERED
            if self.is_cut_short or not (credit or goes_on or self._job.all_cases or is_told):
                break
        verdict = self._failed.get(blocker, verdict)
        if verdict is not Verdict.AC:
            self._failed[group.name] = verdict
        score = 0.0 if blocker else group.points * _share(group, credits, len(cases))
        self.score += score
        points = tidy_points(score), tidy_points(group.points)
        return GroupResult(group.name, verdict, *points, credits.count(1.0), len(cases), blocker)

    def _case(self, case: Case) -> tuple[CaseResult, float]:
        """With its credit. A case that several groups have is run once."""
        gives_points = self._jury.gives_points or self._ahead.saw_points
        terms = self._jury.terms_of(case.group, case.worth * gives_points)
        key = case.input, case.expected, case.hidden, terms
        if key not in self._known:
            self._known[key] = self._run(case)
        result, credit = self._known[key]
        return replace(result, name=case.name, group=case.group), credit

    def _run(self, case: Case) -> tuple[CaseResult, float]:
        problem = self._job.problem
        result = self._ahead.passed(case) or self._attempt(case)
        if result.verdict in _AT_A_LIMIT and self._job.checks_limits:
            require_attainable(self._bench, problem, case)
        outcome = result.outcome
        self.tricks |= dict.fromkeys(outcome.tricks)
        if outcome.printed and not (self.printed or case.hidden):
            self.printed, self.printed_on = printed_text(outcome), case.name
        if result.verdict is not Verdict.AC and self.first_failure is None:
            self.first_failure = case, result, failure_of(problem, case, result)
        time_ms, memory_kb = round(outcome.cpu * 1000, 3), outcome.memory // 1024
        measured = result.verdict, time_ms, memory_kb, result.message
        told = CaseResult(case.name, case.group, *measured)
        if problem.suite and result.verdict is not Verdict.AC:
            told = replace(told, frames=outcome.frames, printed=printed_text(outcome))
        return told, result.credit

    def _attempt(self, case: Case) -> CaseRun:
        if case.hidden != self._hidden or self._job.problem.isolate_cases:
            self._program.restart()
        self._hidden = case.hidden
        self._ahead.note(result := attempt(self._jury, self._program, case))
        return result
