"""What each person may see of a course. Every page and API asks here."""

from dataclasses import dataclass

from msgspec.structs import replace

from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.records import CourseAccount, CourseSubmission, Receipt
from judge.model.judgement import Judgement, Verdict
from judge.reports.visibility import redacted, without_hidden_groups
from judge.service.index import read_id
from judge.service.refusals import NotFound

OUTDATED = "the tests have changed since this was judged; its details return once it is rejudged"


@dataclass(frozen=True)
class Told:
    """What is told of one submission."""

    judgement: Judgement | None = None
    is_whole: bool = False
    """Whether its verdict and score are those of all the tests."""
    is_withheld: bool = False
    """Whether it was judged, and nothing is told yet."""


def assignment(course: Course, viewer: CourseAccount, id: str) -> ServedAssignment:
    """Until it opens, a student knows only its title and when it will."""
    served = course.assignment(id)
    if not (viewer.is_staff or course.window(served, viewer).has_opened(course.now())):
        raise NotFound("this assignment has not opened")
    return served


def receipt(course: Course, viewer: CourseAccount, id: str) -> Receipt:
    found = course.receipts.get(read_id(id))
    if found is None or not (viewer.is_staff or found.owner == viewer.username):
        raise NotFound("you have no such hand-in")
    return found


def sees_mark(course: Course, served: ServedAssignment, viewer: CourseAccount) -> bool:
    return viewer.is_staff or course.window(served, viewer).is_published(course.now())


def sees_hidden_results(course: Course, served: ServedAssignment, viewer: CourseAccount) -> bool:
    terms = served.assignment.terms
    has_none = not any(group.hidden for each in served.entries for group in each.problem.groups)
    when = "always" if has_none and terms.feedback != "none" else terms.hidden_results
    is_due = when == "deadline" and course.window(served, viewer).is_late(course.now())
    return when == "always" or is_due or sees_mark(course, served, viewer)


def sees_what_counts(course: Course, served: ServedAssignment, viewer: CourseAccount) -> bool:
    """Which attempt is the best would tell of the hidden tests."""
    is_latest = served.assignment.terms.counts == "latest"
    return is_latest or sees_hidden_results(course, served, viewer)


def sees_inputs(course: Course, served: ServedAssignment, viewer: CourseAccount) -> bool:
    return served.assignment.terms.feedback == "input" or sees_mark(course, served, viewer)


def told(
    course: Course, served: ServedAssignment, viewer: CourseAccount, submission: CourseSubmission
) -> Told:
    exercise, judgement = served.exercise(submission.problem), whole_judgement(course, submission)
    if judgement is None or exercise is None:
        return Told(is_withheld=exercise is None)
    if viewer.is_staff:
        return Told(judgement, is_whole=True)
    if sees_mark(course, served, viewer):
        return Told(served.assignment.shown_to_student(judgement, exercise.problem), is_whole=True)
    shown = redacted(
        judgement, exercise.problem, counterexample=sees_inputs(course, served, viewer)
    )
    if judgement.verdict is Verdict.CE or sees_hidden_results(course, served, viewer):
        return Told(shown, is_whole=True)
    if served.assignment.terms.feedback == "none" or course.is_outdated(submission):
        return Told(is_withheld=True)
    return Told(without_hidden_groups(shown, exercise.problem))


def whole_judgement(course: Course, submission: CourseSubmission) -> Judgement | None:
    """The one that stands, with its smallest failing input if that has been found."""
    if (record := course.submissions.judgement(submission.id)) is None:
        return None
    if course.is_outdated(submission):
        return _without_tests(course.store.judgement(record.id))
    explained = None if record.verdict is Verdict.AC else course.store.explanation(record.id)
    # The search judges afresh, and perhaps by tests that have changed since.
    if explained and (explained.verdict, explained.score) == (record.verdict, record.score):
        return explained
    return course.store.judgement(record.id)


def _without_tests(old: Judgement) -> Judgement:
    """Today's problem may lack its groups, take other arguments, or hide what it showed."""
    if old.verdict is Verdict.CE:
        return replace(old, groups=())
    outcome = old.problem, old.source, old.language, old.verdict, old.score, old.max_score
    return Judgement(*outcome, unsafe=old.unsafe, notes=(*old.notes, OUTDATED), tricks=old.tricks)
