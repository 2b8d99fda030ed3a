"""Judging one submission inside Gradescope's container, and its `results.json`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from judge.classroom.attempts import Attempt
from judge.classroom.solutions import Solution, solutions_in
from judge.engine.workbench import Workbench
from judge.exchange.gradescope.bundle import Autograder
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Failure, GroupResult, Judgement, Verdict
from judge.reports.visibility import redacted
from judge.sandbox.launcher import Sandbox, missing_guard
from judge.search.explained import ExplainedJob
from judge.submission.listing import listing
from judge.submission.opening import MAX_ENTRIES, Opener, Upload
from judge.submission.target import Target

_PRIVATE = ("source", "results", "submission", "submission_metadata.json")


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
    with Workbench(Sandbox(strangers=missing_guard() is not None)) as bench:
        yield bench


def results(
    autograder: Autograder, submission: Path, bench: Workbench, explain: Callable[[Failure], str]
) -> dict[str, Any]:
    """Raises JudgeError for JE: Gradescope then reports a failed run, and records no score."""
    solution = _solution(autograder, submission)
    try:
        if solution.source is None:
            raise InputError(solution.doubt)
        judgement = ExplainedJob(autograder.problem, solution.source).run(bench)
    except InputError as error:
        return {"score": 0, "output": f"Nothing was judged: {error}. Please submit again."}
    if judgement.verdict is Verdict.JE:
        raise JudgeError(judgement.message)
    lines = [f"{judgement.source}: {judgement.verdict.meaning}", *solution.notes]
    seen = redacted(judgement, autograder.problem)
    tests = [_test(group) for group in seen.groups]
    shown = seen.counterexample or seen.failure
    if judgement.verdict is Verdict.CE:
        lines += [judgement.message, *_places(judgement)]
    elif shown:
        tests.insert(0, _note("A failing input", explain(shown), "visible"))
    elif judgement.failure:
        lines.append("The case that it fails on is hidden.")
    if judgement.failure and judgement.failure.hidden:
        name = f"For staff: {judgement.failure.case}"
        tests.append(_note(name, explain(judgement.failure), "hidden"))
    return {
        "score": judgement.score,
        "output": "\n".join(lines),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _solution(autograder: Autograder, submission: Path) -> Solution:
    with listing(submission, most=MAX_ENTRIES) as items:
        files = Opener().open(
            Upload("/".join(item.parts), item.read) for item in items if item.read
        )
    target = Target.of(autograder.problem, autograder.languages)
    return solutions_in([Attempt(files)], [target])[0]


def _test(group: GroupResult) -> dict[str, Any]:
    count = f" {group.passed} of {group.total} passed." if group.total else ""
    return {
        "name": group.name,
        "score": group.score,
        "max_score": group.max_score,
        "status": "passed" if group.verdict is Verdict.AC else "failed",
        "output": f"{group.verdict.meaning.capitalize()}.{count}",
        "visibility": "visible",
    }


def _note(name: str, output: str, visibility: str) -> dict[str, Any]:
    return {"name": name, "status": "failed", "output": output, "visibility": visibility}


def _places(judgement: Judgement) -> list[str]:
    return [f"{frame.file}, line {frame.line}: {frame.text}" for frame in judgement.frames]
