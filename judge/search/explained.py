"""The job that front ends use: a judgement whose counterexample is as small as we can find."""

from msgspec.structs import replace

from judge.engine.checking import Attempt, failure_of
from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.languages.program import Program
from judge.model.case import Case, blob_size
from judge.model.judgement import Failure

_TINY_BYTES = 200


class ExplainedJob(Job, frozen=True):
    def explain(
        self, bench: Workbench, program: Program, case: Case, result: Attempt
    ) -> Failure | None:
        problem = self.problem
        # With examples alone, nothing says which other inputs are fair.
        if self.samples or not (problem.groups[1:] or problem.constraints or problem.validators):
            return None
        from judge.search.shrink import shrink

        found = shrink(bench, problem, self.source.language, program, case, result)
        if found is None:
            return None
        smaller, again = found
        if smaller.hidden:
            # Cut down far enough, it no longer gives the hidden case away.
            tests = bench.test_set(problem).cases
            is_one = any(test.hidden and test.input == smaller.input for test in tests)
            mostly_one = blob_size(smaller.input) > max(_TINY_BYTES, blob_size(case.input) // 2)
            smaller = replace(smaller, hidden=is_one or mostly_one)
        return failure_of(problem, smaller, again)
