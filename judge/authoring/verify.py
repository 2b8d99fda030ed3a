"""Everything that a careful setter checks before a problem is used."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from judge.authoring.coverage import check_answers, check_bounds, check_repeats
from judge.authoring.findings import Finding
from judge.authoring.suite_checks import check_blank_work, check_suite
from judge.authoring.timing import check_time_limit
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.engine.programs.jury import Jury
from judge.engine.samples import Sample, passed_over, samples_of
from judge.engine.testset.building import build
from judge.languages.registry import missing_toolchain
from judge.model.case import Case, TestSet
from judge.model.errors import JudgeError
from judge.model.judgement import Judgement, Verdict
from judge.problem.problem import Problem, passes_as_reference


class Verification:
    """Iterate for the findings as they come. Afterwards it holds what a report needs."""

    def __init__(self, pool: Pool, problem: Problem, progress: Callable[[str], None]) -> None:
        self.problem = problem
        self.cases: tuple[Case, ...] = ()
        self.judged: list[tuple[Sample, Judgement]] = []
        self.findings: list[Finding] = []
        self._pool, self._progress = pool, progress

    def __iter__(self) -> Iterator[Finding]:
        for finding in self._checks():
            self.findings.append(finding)
            yield finding

    def _checks(self) -> Iterator[Finding]:
        problem = self.problem
        samples = list(samples_of(problem))
        self._pool.bench.progress = self._progress
        test_set = self._pool.bench.test_set(problem)
        self.cases = test_set.cases
        yield from check_suite(problem) if problem.suite else self._check_cases(test_set)
        references = [Sample(each.file_name, each, "accepted") for each in problem.references]
        yield from self._check_verdicts("references", references)
        yield from self._check_verdicts("submissions", samples)
        yield from (Finding("submissions", "warning", each) for each in passed_over(problem))
        if not (problem.suite or references or any(Verdict.AC in s.expected for s in samples)):
            yield Finding(
                "references",
                "warning",
                "nothing shows that it can be solved; add a 'reference', or a solution in "
                "submissions/accepted",
            )
        if problem.suite:
            yield from check_blank_work(self._pool, problem)
        self._progress("Timing the sources that should be too slow")
        yield from check_time_limit(self._pool, problem, self.judged)

    def _check_cases(self, test_set: TestSet) -> Iterator[Finding]:
        problem = self.problem
        groups = len({case.group for case in self.cases})
        counts = f"{len(self.cases)} in {groups} group{'s' * (groups != 1)}"
        yield Finding("cases", "ok", f"{counts}, all valid; {problem.max_score:g} points")
        if any(group.calls for group in problem.groups):
            self._progress("Making the test set again")
            yield self._check_repeatable(test_set)
        yield from check_repeats(test_set)
        yield from check_bounds(problem, self.cases)
        yield from check_answers(problem, self.cases)

    def _check_repeatable(self, first: TestSet) -> Finding:
        jury = Jury(self._pool.bench.sandbox, self.problem)
        try:
            second = build(jury)
        finally:
            jury.close()
        for one, other in zip_longest(first.cases, second.cases):
            if one != other:
                same_input = one and other and one.input == other.input
                culprit = "reference" if same_input else "generator"
                advice = "" if same_input else "; draw only from the rng that it is given"
                message = (
                    f"the {culprit} is not deterministic: {(one or other).name} changed{advice}"
                )
                return Finding("generator", "failed", message)
        return Finding("generator", "ok", "a second run makes the same cases")

    def _check_verdicts(self, check: str, samples: list[Sample]) -> Iterator[Finding]:
        lacking = {sample.name: missing_toolchain(sample.source.language) for sample in samples}
        for reason in dict.fromkeys(filter(None, lacking.values())):
            skipped = sum(each == reason for each in lacking.values())
            yield Finding(check, "warning", f"{skipped} not judged: {reason}")
        samples = [sample for sample in samples if not lacking[sample.name]]
        # A wrong answer is cheap to run everywhere, and the report shows where it fails.
        cheap = (Verdict.AC, Verdict.WA)
        # A reference that breaks a limit is a finding here, and does not excuse the others.
        jobs = (
            Job(self.problem, s.source, all_cases=s.expected[-1] in cheap, checks_limits=False)
            for s in samples
        )
        held = True
        for done, (sample, judgement) in enumerate(
            zip(samples, self._pool.map(jobs), strict=True), 1
        ):
            self._progress(f"Judged {done} of {len(samples)} {check}")
            if judgement.verdict is Verdict.JE:
                raise JudgeError(judgement.message)
            self.judged.append((sample, judgement))
            is_excused = check == "references" and passes_as_reference(self.problem, judgement)
            if judgement.verdict not in sample.expected and not is_excused:
                held = False
                yield Finding(check, "failed", _surprise(check, sample, judgement))
            elif fault := _wrong_score(sample, judgement):
                held = False
                yield Finding(check, "failed", fault)
        if held and samples:
            said = f"{len(samples)} judged, with the verdict of each one's folder"
            if scored := sum(sample.score is not None for sample in samples):
                said += f", and {scored} with the score that is expected"
            if check == "references":
                done_well = (
                    "passed every test" if self.problem.suite else "gave every expected answer"
                )
                said = f"{' and '.join(s.name for s in samples)} {done_well}"
            yield Finding(check, "ok", said)


def _wrong_score(sample: Sample, judgement: Judgement) -> str | None:
    wanted, score = sample.score, judgement.score or 0
    if wanted is None or wanted.allows(score):
        return None
    parts = ", ".join(f"{g.name} {g.score:g}" for g in judgement.groups if g.max_score)
    return f"{sample.name} should score {wanted}, not {score:g} ({parts})"


def _surprise(check: str, sample: Sample, judgement: Judgement) -> str:
    where = f" on {judgement.failure.case}" if judgement.failure else ""
    if check == "references" and judgement.verdict is Verdict.WA:
        return f"{sample.name} disagrees{where}: {judgement.message}"
    wanted = " or ".join(sample.expected)
    detail = f": {judgement.message}" if judgement.message else "; 'judge harden' may find a case"
    return f"{sample.name} should get {wanted}, but gets {judgement.verdict}{where}{detail}"
