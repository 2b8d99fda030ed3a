"""The jobs that front ends use: a judgement whose counterexample is as small as we can find."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import ClassVar

from msgspec.structs import replace

from judge.engine.checking import CaseRun, failure_of
from judge.engine.compiling import as_compiled
from judge.engine.job import Job
from judge.engine.retries import attempt
from judge.engine.testset.building import example_cases
from judge.engine.workbench import Workbench
from judge.kinds.function.kind import Function, function_of
from judge.languages import registry
from judge.languages.program import MISSING, CompileError, Program
from judge.languages.running.streams import StreamProgram
from judge.model.case import Case
from judge.model.errors import JudgeError
from judge.model.judgement import CaseResult, Failure, Growth, Judgement, Verdict

_MOST_FURTHER = 5
_ASKED_FOR = re.compile(r"(?:should|expected it to) raise ((?:std::)?\w+)")


class ExplainedJob(Job, frozen=True):
    """For work whose author may not see hidden cases: the search passes over their inputs."""

    avoids_hidden: ClassVar[bool] = True

    def run(self, bench: Workbench) -> Judgement:
        judgement = self._with_hint(bench, self._without_false_secrets(bench, super().run(bench)))
        if self.problem.parts and judgement.failure:
            # The verdict is settled, and a fault in the search takes nothing from it.
            with suppress(JudgeError, OSError, CompileError):
                judgement = replace(judgement, further=tuple(self._further(bench, judgement)))
        return self._in_its_own_terms(self._with_outline(bench, judgement))

    def _with_outline(self, bench: Workbench, judgement: Judgement) -> Judgement:
        """A case on which it broke a limit is shown as it is, and is often a large one."""
        failure = judgement.failure
        if (
            failure is None
            or judgement.counterexample
            or self.problem.suite
            or not self._can_search
        ):
            return judgement
        from judge.search.outline import outline_of

        case = next(c for c in bench.test_set(self.problem).cases if c.name == failure.case)
        return replace(judgement, failure=replace(failure, outline=outline_of(self.problem, case)))

    def _in_its_own_terms(self, judgement: Judgement) -> Judgement:
        """An exception that is asked for is also named as the source's language knows it."""
        shown, first = judgement.counterexample, judgement.failure
        if shown is None or first is None or not isinstance(self.problem.kind, Function):
            return judgement
        language = registry.named(self.source.language)

        def named(asked: re.Match[str]) -> str:
            own = language.exception_name(asked[1])
            return asked[0] + f" ({own} in {language.title})" * (not asked[1].endswith(own))

        def told(failure: Failure) -> Failure:
            return replace(failure, message=_ASKED_FOR.sub(named, failure.message))

        return replace(
            judgement,
            message=_ASKED_FOR.sub(named, judgement.message),
            failure=told(first),
            counterexample=told(shown),
            further=tuple(map(told, judgement.further)),
        )

    def _further(self, bench: Workbench, judgement: Judgement) -> Iterator[Failure]:
        problem = self.problem
        tests = example_cases(problem) if self.samples else bench.test_set(problem).cases
        cases = {case.name: case for case in tests}
        firsts: dict[str, CaseResult] = {}
        for result in judgement.cases:
            if result.verdict is not Verdict.AC:
                firsts.setdefault(function_of(cases[result.name].input), result)
        wrong = (Verdict.WA, Verdict.RTE)
        others = [cases[each.name] for each in list(firsts.values())[1:] if each.verdict in wrong]
        if not others:
            return
        with closing(bench.program(problem, self.source)) as program:
            for case in others[:_MOST_FURTHER]:
                run = attempt(bench.jury(problem), program, case)
                if run.verdict in wrong and run.outcome.kind != MISSING:
                    yield self.explain(bench, program, case, run) or failure_of(problem, case, run)

    def _with_hint(self, bench: Workbench, judgement: Judgement) -> Judgement:
        """On a name that the solution got without importing it, if that may be its mistake."""
        shown, first = judgement.counterexample, judgement.failure
        if shown is None or first is None or self.problem.strict:
            return judgement
        # What a hidden case made it say must have no bearing on what its author is told.
        told = [each for each in (shown, first) if not (each.hidden and self.avoids_hidden)]
        said = told[0].message if told else ""
        language, source = registry.named(self.source.language), as_compiled(self.source)[0]
        try:
            hint = language.free_import_hint(bench.sandbox, source, self.problem.task, said)
        except (JudgeError, OSError):
            hint = ""
        if not (hint and told):
            return replace(judgement, notes=judgement.notes + (hint,) * bool(hint))
        shown, first = (replace(each, message=f"{each.message}\n{hint}") for each in (shown, first))
        return replace(judgement, message=shown.message, failure=first, counterexample=shown)

    def _without_false_secrets(self, bench: Workbench, judgement: Judgement) -> Judgement:
        if (failure := judgement.failure) is None or not failure.hidden or self.problem.suite:
            return judgement
        from judge.search.hidden import HiddenInputs

        case = next(c for c in bench.test_set(self.problem).cases if c.name == failure.case)
        if case.input in HiddenInputs.of(bench, self.problem):
            return judgement
        # A visible group has the same input, so it is no secret.
        shown = replace(failure, hidden=False)
        smallest = shown if judgement.counterexample == failure else judgement.counterexample
        return replace(judgement, failure=shown, counterexample=smallest)

    def explain(
        self, bench: Workbench, program: Program, case: Case, result: CaseRun
    ) -> Failure | None:
        if not self._can_search:
            return None
        from judge.search.outline import outlined
        from judge.search.shrink import shrink

        problem, language = self.problem, self.source.language
        found = shrink(bench, problem, language, program, case, result, self.avoids_hidden)
        return outlined(problem, *found or (case, result))

    def explain_slowness(
        self, bench: Workbench, program: Program, case: Case, result: CaseRun
    ) -> Failure | Growth | None:
        if not self._can_search:
            return None
        from judge.search.endless import endless_input
        from judge.search.growth import growth_of

        if isinstance(program, StreamProgram):
            # Times from a warm runtime and from new ones would not lie on one curve.
            program.may_share = False
        problem, language = self.problem, self.source.language
        found = endless_input(bench, problem, language, program, case, result, self.avoids_hidden)
        if found:
            return failure_of(problem, *found)
        # One that was stopped for waiting was not slow.
        was_busy = result.outcome.finished or result.outcome.cpu > program.limits.time / 2
        return growth_of(bench, problem, program, case) if was_busy else None

    @property
    def _can_search(self) -> bool:
        """With examples alone, nothing says which other inputs are fair."""
        problem = self.problem
        return not self.samples and bool(
            problem.groups[1:] or problem.constraints or problem.validators
        )


class ShrunkJob(ExplainedJob, frozen=True):
    """For whoever holds the problem: the very smallest input, even if a hidden case has it."""

    avoids_hidden: ClassVar[bool] = False
