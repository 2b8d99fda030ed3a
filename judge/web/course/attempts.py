"""A student's attempts, as one viewer may see them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.classroom.intake.solutions import Solution
from judge.classroom.marking.marks import Part
from judge.classroom.output.feedback import PartFeedback, part_feedback
from judge.course import visibility
from judge.course.assignments import ServedAssignment
from judge.course.records import ProblemAttempt
from judge.course.standings import Given
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.exercise import Exercise
from judge.web.course.site import CourseRequest


@dataclass(frozen=True)
class AttemptView:
    attempt: ProblemAttempt
    exercise: Exercise
    told: visibility.Told
    counts: bool
    is_late: bool
    is_delayed: bool
    given: Sequence[Given]

    @property
    def points(self) -> float | None:
        shown = self.told.judgement
        if shown is None or shown.score is None or not self.told.is_whole:
            return None
        return self.exercise.earned(shown.verdict, shown.score, shown.max_score)

    @property
    def visible_tests(self) -> tuple[int, int]:
        """How many passed, of how many."""
        groups = self.told.judgement.groups if self.told.judgement else ()
        return sum(group.passed for group in groups), sum(group.total for group in groups)

    @property
    def passes(self) -> bool:
        return bool(self.told.judgement and self.told.judgement.verdict is Verdict.AC)


@dataclass(frozen=True)
class AttemptDetail:
    view: AttemptView
    source: Source | None
    feedback: PartFeedback | None
    is_searching: bool


def views_of(
    request: CourseRequest, served: ServedAssignment, attempts: Sequence[ProblemAttempt]
) -> list[AttemptView]:
    """They are one student's."""
    if not attempts:
        return []
    site, course, viewer = request.site, request.site.course, request.account
    student = course.student(attempts[0].receipt.owner)
    standing, window = site.standings.of(served, student), course.window(served, student)
    counting = standing.counting if visibility.sees_what_counts(course, served, viewer) else ()
    given = standing.given if visibility.sees_mark(course, served, viewer) else ()
    views = []
    for attempt in attempts:
        if exercise := served.exercise(attempt.problem):
            submission, receipt = attempt.submission, attempt.receipt
            view = AttemptView(
                attempt,
                exercise,
                visibility.told(course, served, viewer, submission)
                if submission
                else visibility.Told(),
                any(each is attempt for each in counting),
                window.is_late(receipt.submitted) if receipt.submitted else receipt.flagged_late,
                bool(submission and submission.id in site.judging.faults),
                [each for each in given if each[0].work == attempt.work],
            )
            views.append(view)
    return views


def details_of(
    request: CourseRequest, served: ServedAssignment, attempts: Sequence[ProblemAttempt]
) -> list[AttemptDetail]:
    details = []
    for view in views_of(request, served, attempts):
        submission, shown = view.attempt.submission, view.told.judgement
        source = request.site.course.submissions.source(submission) if submission else None
        feedback = None
        if source and shown:
            exercise = view.exercise
            if not view.told.is_whole:
                # Its groups keep their worth, though they are not all there.
                exercise = replace(
                    exercise,
                    points=exercise.points * shown.max_score / (exercise.problem.max_score or 1),
                )
            feedback = part_feedback(Part(exercise, Solution(source), None), source, shown)
        is_searching = bool(
            submission and request.site.is_searching(served, request.account, submission)
        )
        details.append(AttemptDetail(view, source, feedback, is_searching))
    return details
