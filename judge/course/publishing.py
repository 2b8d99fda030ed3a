"""Letting the marks out, once nothing that is under way can move them."""

from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.marking import Marker
from judge.course.records import CourseSubmission
from judge.service.events import Change
from judge.service.refusals import NotAllowed


def outdated(course: Course, served: ServedAssignment) -> list[CourseSubmission]:
    return list(filter(course.is_outdated, course.submissions_to(served)))


def publish(marker: Marker) -> None:
    course, served = marker.standings.course, marker.served
    if any(each.is_waiting for each in marker.standings.of_class(served)):
        raise NotAllowed("some work is still being judged; publish when that is done")
    if outdated(course, served):
        raise NotAllowed("some work was judged by older tests; rejudge it, and then publish")
    if served.id not in course.published:
        _set(marker, course.published | {served.id: course.now()}, "published the marks")


def withdraw(marker: Marker) -> None:
    published = dict(marker.standings.course.published)
    if published.pop(marker.served.id, None):
        _set(marker, published, "withdrew the marks")


def _set(marker: Marker, published: dict[str, float], what: str) -> None:
    course = marker.standings.course
    course.store.save([marker.entry(what)], settings={"published": published})
    course.published = published
    course.events.announce(Change("published", marker.served.id))
