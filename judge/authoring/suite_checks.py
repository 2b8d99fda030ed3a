"""What `verify` says of test files."""

from collections.abc import Iterator, Sequence

from judge.authoring.findings import Finding
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.languages import registry
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem


def check_suite(problem: Problem) -> Iterator[Finding]:
    suite = problem.suite
    assert suite
    hidden = sum(test.hidden for test in suite.tests)
    counts = f"{len(suite.tests) - hidden} visible and {hidden} hidden"
    yield Finding("tests", "ok", f"{counts}; {problem.max_score:g} points")
    if suite.units:
        yield Finding("files", "ok", f"students write {_some([u.name for u in suite.units])}")
    own = [file.name for file in suite.files if not file.has_tests]
    if own := own + [file.name for file in suite.data_files(hidden=True)]:
        yield Finding("files", "ok", f"the tests bring {_some(own)}")
    if suite.left_out:
        yield Finding("tests", "ok", f"left out, as skipped or unscored: {_some(suite.left_out)}")
    if any(test.weight for test in suite.tests):
        unweighted = [test.name for test in suite.tests if test.weight is None]
        if unweighted:
            yield Finding("weights", "warning", f"no weight, so no points: {_some(unweighted)}")
    if suite.short_of_full:
        said = f"even the reference gets only part of the points of {_some(suite.short_of_full)}"
        yield Finding("weights", "warning", said)
    if not problem.references:
        said = "there is none, so nothing shows that the tests can be passed; add a 'reference'"
        yield Finding("references", "warning", said)


def check_blank_work(pool: Pool, problem: Problem) -> Iterator[Finding]:
    assert problem.suite
    language = registry.named(problem.suite.language)
    blank = Source(f"blank{language.extensions[0]}", "\n", language.name)
    [judgement] = pool.map([Job(problem, blank)])
    if judgement.score:
        passed = [case.name for case in judgement.cases if case.verdict is Verdict.AC]
        said = f"an empty file earns {judgement.score:g} points"
        yield Finding("blank work", "warning", f"{said}, by {_some(passed)}".removesuffix(", by "))
    elif judgement.score is not None:
        yield Finding("blank work", "ok", "an empty file earns nothing")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)
