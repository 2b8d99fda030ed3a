"""Which of a student's attempts count."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from judge.classroom.assignment.arrangement import Arrangement
from judge.classroom.marking.judging import Result
from judge.course.assignments import ServedAssignment
from judge.course.records import CourseSubmission, ProblemAttempt
from judge.course.window import as_datetime

ResultOf = Callable[[CourseSubmission], Result | None]
_STUCK_AFTER = 3


def counting_attempts(
    served: ServedAssignment,
    attempts: Sequence[ProblemAttempt],
    arrangement: Arrangement,
    result_of: ResultOf,
) -> dict[str, ProblemAttempt]:
    """By problem. `attempts` are in order."""
    attempts = [each for each in attempts if not _was_loaded_again(each, attempts)]
    if served.assignment.terms.counts == "latest":
        return {attempt.problem: attempt for attempt in attempts}
    points = [points_of(served, attempt, result_of) for attempt in attempts]
    unscored = [attempt for attempt, own in zip(attempts, points, strict=True) if own is None]
    doubtful = {each.problem: each for each in unscored if not each.submission}
    # Until every attempt is judged the best is not known, so one that is not stands in.
    waiting = {each.problem: each for each in unscored if each.submission}
    return doubtful | _best(served, attempts, points, arrangement) | waiting


def _was_loaded_again(attempt: ProblemAttempt, attempts: Sequence[ProblemAttempt]) -> bool:
    """Work that was loaded with no time gives way to a later load that has one."""
    return attempt.receipt.submitted is None and any(
        each.receipt.loaded_by and each.receipt.submitted and each.receipt.id > attempt.receipt.id
        for each in attempts
        if each.problem == attempt.problem
    )


def points_of(
    served: ServedAssignment, attempt: ProblemAttempt, result_of: ResultOf
) -> float | None:
    exercise, result = (
        served.exercise(attempt.problem),
        attempt.submission and result_of(attempt.submission),
    )
    if not (exercise and result) or result.score is None:
        return None
    return exercise.earned(result.verdict, result.score, result.max_score)


def _best(
    served: ServedAssignment,
    attempts: Sequence[ProblemAttempt],
    points: Sequence[float | None],
    arrangement: Arrangement,
) -> dict[str, ProblemAttempt]:
    """One late part makes the whole mark late, so each moment is tried as the one to stop at.

    The rubric is taken as full, so that marking by hand never changes what is being marked.
    """
    so_far: dict[str, tuple[float, ProblemAttempt]] = {}
    best: dict[str, ProblemAttempt] = {}
    highest = float("-inf"), 0.0
    for attempt, own in zip(attempts, points, strict=True):
        if own is None or own < so_far.get(attempt.problem, (0, None))[0]:
            continue
        so_far[attempt.problem] = own, attempt
        earned = sum(each for each, _ in so_far.values()) + served.assignment.rubric_points
        penalty = max(_penalty(served, each, earned, arrangement) for _, each in so_far.values())
        if (worth := (round(earned - penalty, 6), -penalty)) >= highest:
            best, highest = {problem: each for problem, (_, each) in so_far.items()}, worth
    return best


def _penalty(
    served: ServedAssignment, attempt: ProblemAttempt, earned: float, arrangement: Arrangement
) -> float:
    deadline, receipt = served.assignment.deadline, attempt.receipt
    if not (deadline and deadline.late):
        return 0
    if arrangement.submitted or receipt.submitted:
        time = arrangement.submitted or as_datetime(receipt.submitted or 0)
        return deadline.late.penalty(earned, deadline.lateness(time, arrangement.extension))
    least = deadline.late.grace + timedelta(seconds=1)
    return deadline.late.penalty(earned, least) if receipt.flagged_late else 0


def is_stuck(
    served: ServedAssignment, attempts: Sequence[ProblemAttempt], result_of: ResultOf
) -> bool:
    """Whether, at a problem that they never solved, their last two tries were no advance."""
    for entry, exercise in zip(served.entries, served.assignment.exercises, strict=True):
        own = [each for each in attempts if each.problem == entry.id]
        if len(own) < _STUCK_AFTER:
            continue
        points = [p for each in own if (p := points_of(served, each, result_of)) is not None]
        if len(points) >= _STUCK_AFTER and max(points[-2:]) <= max(points[:-2]) < exercise.points:
            return True
    return False
