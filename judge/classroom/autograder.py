"""Judging one submission inside Gradescope's container, and its `results.json`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.classroom.intake.solutions import Solution
from judge.classroom.marking.full_marks import why_impassable
from judge.classroom.own_work import solutions_at
from judge.engine.workbench import Workbench
from judge.exchange.gradescope.bundle import Autograder
from judge.languages import registry
from judge.languages.selftest import self_test
from judge.model.errors import JudgeError
from judge.model.judgement import CaseResult, Failure, GroupResult, Judgement, Verdict
from judge.problem.exercise import Exercise
from judge.problem.problem import Problem, tidy_points
from judge.reports.frames import frame_lines
from judge.reports.growth import growth_sentence
from judge.reports.visibility import redacted
from judge.sandbox.launcher import Sandbox, missing_guard
from judge.search.explained import ExplainedJob

_CAUSES_SHOWN = 20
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


Explain = Callable[[Problem, Failure], str]


def prepare(autograder: Autograder, bench: Workbench) -> None:
    """Raises, and so fails the image's build, if a right solution could not pass here."""
    for language in dict.fromkeys(name for each in autograder.exercises for name in each.languages):
        self_test(bench.sandbox, registry.named(language))
    for exercise in autograder.exercises:
        bench.test_set(exercise.problem)
        _require_passable(exercise.problem, bench)


def results(
    autograder: Autograder, submission: Path, bench: Workbench, explain: Explain
) -> GradescopeResults:
    """Raises for any fault but the student's: Gradescope then reports a failed run, not a score."""
    exercises, score = autograder.exercises, 0.0
    lines, tests, for_staff = [], [], []
    for exercise, solution in zip(exercises, solutions_at(submission, exercises), strict=True):
        problem = exercise.problem
        which = f"{problem.title}: " * (len(exercises) > 1)
        bench.test_set(problem)
        if solution.source is None:
            cause = solution.doubt or "no file solves it"
            lines.append(f"{which}Nothing was judged: {cause}. Please submit again.")
            continue
        judgement = ExplainedJob(problem, solution.source, all_visible=True).run(bench)
        if judgement.score is None:
            raise JudgeError(judgement.message)
        if judgement.score != judgement.max_score:
            _require_passable(problem, bench)
        score += exercise.earned(judgement.verdict, judgement.score, judgement.max_score)
        seen = redacted(judgement, problem, hidden_cases=autograder.show_hidden_cases)
        lines += [which + line for line in _summary(solution, seen, problem)]
        for test in _tests(exercise, seen, explain):
            tests.append(test | {"name": which + test["name"], "visibility": "visible"})
        for_staff += [which + told for told in _for_staff(judgement, problem, explain)]
    for_student = {"score": tidy_points(score), "output": "\n".join(lines), **_AS_TEXT}
    return GradescopeResults(
        for_student | ({"tests": tests} if tests else {}), "\n\n".join(for_staff)
    )


def _summary(solution: Solution, seen: Judgement, problem: Problem) -> list[str]:
    lines = [f"{seen.source}: {seen.verdict.meaning}"]
    lines += [f"Note: {note}" for note in (*solution.notes, *seen.notes)]
    if seen.verdict is Verdict.CE:
        lines.append("\n".join([seen.message, *frame_lines(seen.frames)]))
    elif not (seen.verdict is Verdict.AC or seen.counterexample or seen.failure or problem.suite):
        lines.append("The case that it fails on is hidden.")
    return lines


def _tests(exercise: Exercise, seen: Judgement, explain: Explain) -> Iterator[dict[str, Any]]:
    problem = exercise.problem
    if (shown := seen.counterexample or seen.failure) and not problem.suite:
        for each in (shown, *seen.further):
            yield {"name": "A failing input", "status": "failed", "output": explain(problem, each)}
    if seen.growth:
        yield {"name": "Why it is slow", "status": "failed", "output": growth_sentence(seen.growth)}
    for result in seen.groups:
        failed = [c for c in seen.cases if c.group == result.name and c.verdict is not Verdict.AC]
        scale = exercise.points / (seen.max_score or 1)
        yield {
            "name": result.name,
            "score": tidy_points(result.score * scale),
            "max_score": tidy_points(result.max_score * scale),
            "status": "passed" if result.verdict is Verdict.AC else "failed",
            "output": "\n".join(_outcome(result, problem, failed)).strip(),
        }


def _outcome(result: GroupResult, problem: Problem, failed: list[CaseResult]) -> Iterator[str]:
    group = problem.group(result.name)
    if result.blocked_by:
        yield f"Its points need {result.blocked_by} to pass."
        return
    count = f" {result.passed} of {result.total} passed." if result.total else ""
    yield f"{result.verdict.meaning.capitalize()}.{'' if problem.suite else count}"
    if result.verdict is not Verdict.AC:
        yield from filter(None, (group.description.strip(), group.hint and f"Hint: {group.hint}"))
    for case in failed[:_CAUSES_SHOWN]:
        yield case.message if problem.suite else f"{case.name}: {case.message}"
        yield from frame_lines(case.frames)
        yield from ["It printed:", case.printed] if case.printed else ()


def _require_passable(problem: Problem, bench: Workbench) -> None:
    if fault := why_impassable(problem, lambda job: job.run(bench)):
        raise JudgeError(fault)


def _for_staff(judgement: Judgement, problem: Problem, explain: Explain) -> Iterator[str]:
    if failure := judgement.failure:
        yield f"The first case that it fails is {failure.case}:\n\n{explain(problem, failure)}"
    if failure and judgement.score == judgement.max_score:
        yield "It has full marks, since the cases that it fails carry no points."
    for trick in judgement.tricks:
        yield f"A known trick, or an honest slip, that earned nothing: {trick}."
