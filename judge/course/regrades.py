"""A student's request that a mark be looked at again, and its answer."""

from msgspec.structs import replace

from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.marking import Marker, read_text
from judge.course.records import CourseAccount, RegradeRequest
from judge.service.refusals import Conflict, NotAllowed, NotFound


def requests_about(
    course: Course, served: ServedAssignment, student: str | None = None
) -> list[RegradeRequest]:
    own = (each for each in course.regrades.values() if each.assignment == served.id)
    return [each for each in own if student in (None, each.student)]


def unanswered(course: Course, served: ServedAssignment, student: str | None = None) -> int:
    return sum(not each.answer for each in requests_about(course, served, student))


def ask(course: Course, served: ServedAssignment, student: CourseAccount, text: str) -> None:
    if not course.window(served, student).is_published(course.now()):
        raise NotAllowed("the marks are not published yet")
    if unanswered(course, served, student.username):
        raise NotAllowed("your last request has not been answered yet")
    text = read_text(text, "what should be looked at again")
    request = RegradeRequest(
        len(course.regrades) + 1, served.id, student.username, text, course.now()
    )
    course.save([], regrades=[request])


def answer(marker: Marker, id: int, text: str) -> None:
    course = marker.standings.course
    request = course.regrades.get(id)
    if request is None or request.assignment != marker.served.id:
        raise NotFound("there is no such request")
    if request.answer:
        raise Conflict(f"{request.answered_by} has just answered this, so yours was not saved")
    text = read_text(text, "an answer")
    mark = marker.standings.of(marker.served, course.student(request.student)).mark.score
    course.save(
        [marker.entry(f"answered a regrade request: {text}", request.student, (mark, mark))],
        regrades=[replace(request, answer=text, answered_by=marker.author.name)],
    )
