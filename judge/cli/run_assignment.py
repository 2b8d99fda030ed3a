"""`judge run`, given an assignment file."""

from collections.abc import Callable, Iterable, Sequence

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.own_work import sources_at
from judge.cli import terminal
from judge.cli.terminal import clean_line, style, table
from judge.model.errors import InputError
from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.problem.exercise import Exercise
from judge.problem.problem import Problem

Work = tuple[str, Source | InputError]
"""A path as it was given, and what was found there."""


def run_assignment(
    assignment: Assignment,
    paths: Sequence[str],
    language: str | None,
    judge: Callable[[Problem, Sequence[Work]], Iterable[Judgement | InputError]],
    with_total: bool,
) -> None:
    exercises = assignment.exercises
    work: list[list[Work]] = [[] for _ in exercises]
    for path in paths:
        try:
            found = sources_at(path, exercises, language)
        except InputError as error:
            found = [error]
        errors: set[str] = set()
        for its, source in zip(work, found, strict=False):
            if source and str(source) not in errors:
                its.append((path, source))
            errors |= {str(source)} if isinstance(source, InputError) else set()
    results = [list(judge(each.problem, its)) for each, its in zip(exercises, work, strict=True)]
    is_judged = any(isinstance(result, Judgement) for each in results for result in each)
    # With two sources for one problem, they are not one student's work.
    if with_total and all(len(each) <= 1 for each in results) and is_judged:
        terminal.say("", *_total(assignment, [next(iter(each), None) for each in results]))


def _total(assignment: Assignment, results: Sequence[Judgement | InputError | None]) -> list[str]:
    points = list(map(_points, assignment.exercises, results))
    rows = [
        [
            clean_line(exercise.problem.id),
            "–" if earned is None else f"{round(earned, 2):g}",
            f"of {exercise.points:g}",
            "" if earned is not None else "not judged" if result else "no solution given",
        ]
        for exercise, result, earned in zip(assignment.exercises, results, points, strict=True)
    ]
    rows += [
        [clean_line(c.name), "–", f"of {c.points:g}", "marked by hand"] for c in assignment.rubric
    ]
    total = round(sum(filter(None, points)), 2)
    title = f"{clean_line(assignment.title)}: {total:g} of {assignment.max_score:g}"
    return [style(title, bold=True), *table(rows, right=[1], indent="  ")]


def _points(exercise: Exercise, result: Judgement | InputError | None) -> float | None:
    if not isinstance(result, Judgement) or result.score is None:
        return None
    return exercise.earned(result.verdict, result.score, result.max_score)
