"""Finding a suite's tests, once for a whole class, and trying them on the reference."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

import msgspec
from msgspec.structs import replace

from judge.files.cache import cached
from judge.languages import registry
from judge.languages.program import CompileError, Outcome, Task
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.model.suite import ListedTest, Suite
from judge.sandbox.launcher import Sandbox
from judge.suites.hiding import with_hidden_code_cut, with_hidden_data_apart
from judge.suites.registry import framework_of
from judge.suites.running import SKIPPED, earned_by

MOST_TESTS = 2000
_LIMIT_KEYS = {Verdict.TLE: "time", Verdict.MLE: "memory", Verdict.OLE: "output"}


def listed(task: Task, reference: Source | None, place: str, version: str, unsafe: bool) -> Suite:
    """The task's suite, with its tests. `place` is the problem's file, and `version` is ours."""
    assert task.suite

    def make() -> bytes:
        with Sandbox(unsafe=unsafe) as sandbox:
            suite = _listed(sandbox, task, reference, place)
        return msgspec.msgpack.encode(replace(suite, data=(), hidden_data=(), units=()))

    suite = task.suite
    # Where a unit was first named changes with the folder that the judge is started in.
    essence = replace(task, suite=replace(suite, units=())), [unit.name for unit in suite.units]
    tools = version, framework_of(suite).toolchain(suite)
    key = hashlib.sha256(msgspec.msgpack.encode([essence, reference and reference.digest, tools]))
    found = msgspec.msgpack.decode(cached(f"tests/{key.hexdigest()}", make), type=Suite)
    found = replace(found, data=suite.data, hidden_data=suite.hidden_data, units=suite.units)
    return with_hidden_data_apart(found)


def _listed(sandbox: Sandbox, task: Task, reference: Source | None, place: str) -> Suite:
    suite = task.suite
    assert suite
    framework = framework_of(suite)
    try:
        tests, left_out = framework.list_tests(sandbox, task, reference)
        _check(suite, tests, left_out, place)
        hidden_files = {file.name for file in suite.files if file.visible_text is None}
        tests = tuple(
            replace(test, visibility="hidden")
            if test.file in hidden_files and not test.hidden
            else test
            for test in _uniquely_named(tests)
        )
        tests = tuple(sorted(tests, key=lambda test: test.hidden))
        suite = with_hidden_code_cut(replace(suite, tests=tests, left_out=left_out))
        suite = with_hidden_data_apart(suite)
        return _tried(sandbox, replace(task, suite=suite), reference, place) if reference else suite
    except CompileError as error:
        where = "".join(f":{frame.line}" for frame in error.frames[:1])
        name = reference.name if reference else place
        raise InputError(f"{name}{where}: the reference does not compile: {error}") from None


def _check(suite: Suite, tests: Sequence[ListedTest], left_out: Sequence[str], place: str) -> None:
    if not tests and left_out:
        raise InputError(f"{place}: every test is skipped, or expected to fail; enable one")
    if not tests:
        raise InputError(f"{place}: no tests were found; {framework_of(suite).what_tests_are}")
    if len(tests) > MOST_TESTS:
        raise InputError(f"{place}: has {len(tests):,} tests; the most is {MOST_TESTS:,}")
    for test in tests:
        if test.weight is not None and not 0 <= test.weight < 1e9:
            raise InputError(
                f"{test.file}:{test.line}: {test.name} has the weight {test.weight:g}; "
                "give it a number, 0 or more"
            )


def _uniquely_named(tests: Sequence[ListedTest]) -> list[ListedTest]:
    files = {test.name: test.file for test in tests}
    is_shared = any(files[test.name] != test.file for test in tests)
    seen: Counter[str] = Counter()
    named = []
    for test in tests:
        name = f"{test.file}::" * is_shared + " ".join(test.name.split())[:200]
        seen[name] += 1
        named.append(replace(test, name=name + f" ({seen[name]})" * (seen[name] > 1)))
    return named


def _tried(sandbox: Sandbox, task: Task, reference: Source, place: str) -> Suite:
    suite = task.suite
    assert suite
    factor = registry.named(suite.language).time_factor
    task = replace(task, limits=replace(task.limits, time=task.limits.time * factor))
    with closing(framework_of(suite).prepare(sandbox, reference, task)) as program:
        outcomes = {test: program.run(test.name.encode()) for test in suite.tests}
    skipped = [test for test, outcome in outcomes.items() if outcome.kind == SKIPPED]
    failed = [test for test, each in outcomes.items() if each.verdict and test not in skipped]
    if failed:
        raise InputError(_failure(failed, outcomes[failed[0]], reference, place))
    kept = tuple(test for test in suite.tests if test not in skipped)
    left_out = suite.left_out + tuple(test.name for test in skipped)
    _check(suite, kept, left_out, place)
    short = (test.name for test in kept if earned_by(outcomes[test].answer).credit < 1)
    return replace(suite, tests=kept, left_out=left_out, short_of_full=tuple(short))


def _failure(failed: Sequence[ListedTest], outcome: Outcome, reference: Source, place: str) -> str:
    test = failed[0]
    line = next((f.line for f in reversed(outcome.frames) if f.file == test.file), test.line)
    more = f", and {len(failed) - 1} more" * (len(failed) > 1)
    fix = "correct the test or the reference"
    if outcome.verdict in _LIMIT_KEYS:
        fix = f"raise '{_LIMIT_KEYS[outcome.verdict]}' under 'limits' in {place}, or {fix}"
    cause = outcome.message.partition("\n")[0][:300]
    return (
        f"{test.file}{f':{line}' * bool(line)}: the reference {reference.name} fails "
        f"{test.name}{more} ({cause}); {fix}"
    )
