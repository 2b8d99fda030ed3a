"""What `verify` says of test files."""

from collections.abc import Iterator

from judge.authoring.findings import Finding
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.languages import registry
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.suites.cautions import cautions_on, left_out, some


def check_suite(problem: Problem) -> Iterator[Finding]:
    suite = problem.suite
    assert suite
    hidden = sum(test.hidden for test in suite.tests)
    counts = f"{len(suite.tests) - hidden} visible and {hidden} hidden"
    yield Finding("tests", "ok", f"{counts}; {problem.max_score:g} points")
    if suite.units:
        yield Finding("files", "ok", f"students write {some([u.name for u in suite.units])}")
    own = [file.name for file in suite.files if not file.has_tests]
    if own := own + [file.name for file in suite.data_files(hidden=True)]:
        yield Finding("files", "ok", f"the tests bring {some(own)}")
    if said := left_out(suite):
        yield Finding("tests", "ok", said)
    for topic, said in cautions_on(suite):
        yield Finding(topic, "warning", said)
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
        yield Finding("blank work", "warning", f"{said}, by {some(passed)}".removesuffix(", by "))
    elif judgement.score is not None:
        yield Finding("blank work", "ok", "an empty file earns nothing")
