"""Judging one submission inside Gradescope's container, and its `results.json`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.classroom.intake.attempts import Attempt
from judge.classroom.intake.solutions import Solution, solutions_in
from judge.classroom.marking.full_marks import why_impassable
from judge.engine.workbench import Workbench
from judge.exchange.gradescope.bundle import Autograder
from judge.languages import registry
from judge.languages.selftest import self_test
from judge.model.errors import JudgeError
from judge.model.judgement import Failure, GroupResult, Judgement, Verdict
from judge.problem.problem import Group, Problem
from judge.reports.frames import frame_lines
from judge.reports.visibility import redacted
from judge.sandbox.launcher import Sandbox, missing_guard
from judge.search.explained import ExplainedJob
from judge.submission.listing import listing
from judge.submission.opening import MAX_ENTRIES, Opener, Upload

_PRIVATE = ("source", "results", "submission", "submission_metadata.json")
# Unless told otherwise, Gradescope shows `output` as HTML.
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "stdout_visibility": "hidden"}


@contextmanager
def workbench(root: Path) -> Iterator[Workbench]:
    """Takes over this process's umask and cache, so that all but the installation is private."""
    os.umask(0o077)
    for folder in ("results", "cache"):
        (root / folder).mkdir(exist_ok=True)
    for entry in (root / name for name in _PRIVATE):
        if entry.exists():
            entry.chmod(entry.stat().st_mode & 0o700)
    # Compiled headers are lent from the cache, so it can be passed through, but not listed.
    (root / "cache").chmod(0o711)
    os.environ["XDG_CACHE_HOME"] = str(root / "cache")
    with Workbench(Sandbox(separate_users=missing_guard() is not None)) as bench:
        yield bench


@dataclass(frozen=True)
class GradescopeResults:
    for_student: dict[str, Any]
    """The content of `results.json`."""
    for_staff: str = ""
    """For the run's log. A test that is not visible would hide the student's total score."""


def prepare(autograder: Autograder, bench: Workbench) -> None:
    """Raises, and so fails the image's build, if a right solution could not pass here."""
    bench.test_set(autograder.problem)
    for language in autograder.languages:
        self_test(bench.sandbox, registry.named(language))
    _require_passable(autograder.problem, bench)


def results(
    autograder: Autograder, submission: Path, bench: Workbench, explain: Callable[[Failure], str]
) -> GradescopeResults:
    """Raises for any fault but the student's: Gradescope then reports a failed run, not a score."""
    problem = autograder.problem
    bench.test_set(problem)
    solution = solution_in(autograder, submission)
    if solution.source is None:
        told = f"Nothing was judged: {solution.doubt}. Please submit again."
        return GradescopeResults({"score": 0, "output": told, **_AS_TEXT})
    judgement = ExplainedJob(problem, solution.source).run(bench)
    if judgement.verdict is Verdict.JE:
        raise JudgeError(judgement.message)
    if judgement.score != judgement.max_score:
        _require_passable(problem, bench)

    seen = redacted(judgement, problem)
    lines = [f"{seen.source}: {seen.verdict.meaning}"]
    lines += [f"Note: {note}" for note in (*solution.notes, *seen.notes)]
    tests = [_test(result, problem.group(result.name)) for result in seen.groups]
    if seen.verdict is Verdict.CE:
        lines += [seen.message, *frame_lines(seen.frames)]
    elif shown := seen.counterexample or seen.failure:
        tests.insert(0, {"name": "A failing input", "status": "failed", "output": explain(shown)})
    elif seen.verdict is not Verdict.AC:
        lines.append("The case that it fails on is hidden.")
    tests = [test | {"visibility": "visible"} for test in tests]
    for_student = {"score": seen.score, "output": "\n".join(lines), **_AS_TEXT, "tests": tests}
    return GradescopeResults(for_student, _for_staff(judgement, explain))


def _require_passable(problem: Problem, bench: Workbench) -> None:
    if fault := why_impassable(problem, lambda job: job.run(bench)):
        raise JudgeError(fault)


def _for_staff(judgement: Judgement, explain: Callable[[Failure], str]) -> str:
    if (failure := judgement.failure) is None:
        return ""
    lines = [f"The first case that it fails is {failure.case}:", "", explain(failure)]
    if judgement.score == judgement.max_score:
        lines += ["", "It has full marks, since the cases that it fails carry no points."]
    return "\n".join(lines)


def solution_in(autograder: Autograder, submission: Path) -> Solution:
    with listing(submission, most=MAX_ENTRIES) as items:
        files = Opener().open(
            Upload("/".join(item.parts), item.read) for item in items if item.read
        )
    target = autograder.problem.target._replace(languages=autograder.languages)
    return solutions_in([Attempt(files)], [target])[0]


def _test(result: GroupResult, group: Group) -> dict[str, Any]:
    count = f" {result.passed} of {result.total} passed." if result.total else ""
    lines = [f"{result.verdict.meaning.capitalize()}.{count}"]
    if result.verdict is not Verdict.AC:
        lines += filter(None, (group.description.strip(), group.hint and f"Hint: {group.hint}"))
    return {
        "name": result.name,
        "score": result.score,
        "max_score": result.max_score,
        "status": "passed" if result.verdict is Verdict.AC else "failed",
        "output": "\n".join(lines).strip(),
    }
