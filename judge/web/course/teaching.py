"""The staff's pages about a whole class, and what only a teacher does to it."""

import asyncio

from starlette.responses import Response

from judge.classroom.intake.names import squashed
from judge.classroom.output.grades_csv import grades_csv
from judge.course import export, loading, progress, publishing, regrades
from judge.course.assignments import ServedAssignment
from judge.course.marking import Marker
from judge.course.records import STAFF, TEACHER
from judge.model.errors import InputError
from judge.service.index import read_id
from judge.service.refusals import Conflict, NotAllowed
from judge.web.course.rendering import staff_path
from judge.web.course.site import CourseRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint
from judge.web.uploads import saved_as, uploaded

_RINGS_A_PAGE, _LINKS_SHOWN = 5, 3


def served_of(request: CourseRequest) -> ServedAssignment:
    return request.site.course.assignment(request.part("assignment"))


def marker_of(request: CourseRequest) -> Marker:
    return Marker(request.site.standings, served_of(request), request.account)


def class_page(
    request: CourseRequest, template: str, status: int = 200, **context: object
) -> Response:
    """One of an assignment's tabs."""
    served, course = served_of(request), request.site.course
    return request.page(
        f"teach/{template}",
        status,
        served=served,
        window=course.class_window(served),
        unanswered=regrades.unanswered(course, served),
        rejudge=request.site.rejudges.open_for(served),
        **context,
    )


async def overview(request: CourseRequest) -> Response:
    course, rows = request.site.course, []
    for served in course.assignments.values():
        window = course.class_window(served)
        unanswered = regrades.unanswered(course, served)
        counts = progress.counts(request.site.standings.of_class(served))
        rows.append((served, window, counts, unanswered))
    return request.page("teach/overview.html", rows=rows, faults=request.site.watcher.faults)


async def read_again(request: CourseRequest) -> Response:
    await request.site.watcher.look(everything=True)
    return request.redirect("/teach")


async def the_class(request: CourseRequest) -> Response:
    served, standings = served_of(request), request.site.standings
    everyone, wanted = standings.of_class(served), squashed(request.query("q"))
    view = request.query("view") if request.query("view") in progress.VIEWS else "all"
    rows = list(filter(progress.VIEWS[view][1], everyone))
    if wanted:
        rows = [
            r
            for r in rows
            if wanted in squashed(f"{r.mark.student.name}{r.mark.student.id}{r.username}")
        ]
    pages = paging(request, len(rows))
    return class_page(
        request,
        "class.html",
        views=progress.VIEWS,
        view=view,
        counts=progress.counts(everyone),
        rows=rows[pages.rows],
        pages=pages,
        cautions=progress.cautions(standings, served),
        blank=sum(each.hand_ins > 0 and each.mark.score is None for each in everyone),
        first=next((each for each in everyone if each.hand_ins and not each.was_marked), None),
    )


async def publish(request: CourseRequest) -> Response:
    marker = marker_of(request)
    if request.field("action") == "withdraw":
        publishing.withdraw(marker)
    elif request.site.rejudges.open_for(marker.served):
        raise NotAllowed("a rejudge is open; apply or discard it, and then publish")
    else:
        publishing.publish(marker)
    return request.redirect(staff_path(marker.served))


async def gradebook(request: CourseRequest) -> Response:
    served = served_of(request)
    marks = [each.mark for each in request.site.standings.of_class(served)]
    if book := await asyncio.to_thread(export.gradebook, request.site.course, served, marks):
        return _table(book.content, f"{served.id}-{book.file_name}")
    return _table(
        grades_csv(served.assignment, marks, [""] * len(marks)), f"{served.id}-grades.csv"
    )


async def all_marks(request: CourseRequest) -> Response:
    return _table(export.all_marks_csv(request.site.standings), f"{request.site.id}-marks.csv")


def _table(content: bytes, name: str) -> Response:
    return Response(content, 200, saved_as(name) | {"content-type": "text/csv"})


async def rejudge(request: CourseRequest) -> Response:
    served = served_of(request)
    moves = request.site.rejudges.moves(served)
    pages = paging(request, len(moves))
    outdated = len(publishing.outdated(request.site.course, served))
    return class_page(request, "rejudge.html", moves=moves, pages=pages, outdated=outdated)


async def change_rejudge(request: CourseRequest) -> Response:
    marker, rejudges = marker_of(request), request.site.rejudges
    if (action := request.field("action")) == "apply":
        rejudges.apply(marker)
    elif action == "discard":
        rejudges.discard(marker.served)
    else:
        await request.site.watcher.look(everything=True)
        if fault := request.site.watcher.faults.get(marker.served.id):
            raise InputError(fault)
        rejudges.begin(served_of(request))
        return request.redirect(staff_path(marker.served, "rejudge"))
    return request.redirect(staff_path(marker.served))


async def load_form(request: CourseRequest) -> Response:
    return class_page(request, "load.html", loaded=None)


async def load(request: CourseRequest) -> Response:
    served, files = served_of(request), await uploaded(request, "file")
    if len(files) != 1:
        raise InputError("choose one zip, as the course site gave it")
    [(name, content)] = files.items()
    read = await asyncio.to_thread(
        loading.read_download, request.site.course, served, name, content
    )
    if served is not served_of(request):
        raise Conflict("the assignment changed while the zip was being read; send it again")
    return class_page(request, "load.html", loaded=loading.load(marker_of(request), *read))


async def similar(request: CourseRequest) -> Response:
    served, likeness = served_of(request), request.site.likeness
    task = likeness.search(served).task
    has_failed = task.done() and (task.cancelled() or task.exception())
    rings = task.result() if task.done() and not has_failed else None
    pages = paging(request, len(rings or ()), _RINGS_A_PAGE)
    return class_page(
        request,
        "similar.html",
        rings=rings,
        pages=pages,
        has_failed=has_failed,
        links_shown=_LINKS_SHOWN,
        is_current=likeness.is_current(served),
        usernames={e.mark.student.id: e.username for e in request.site.standings.of_class(served)},
    )


async def compare_again(request: CourseRequest) -> Response:
    request.site.likeness.search(served := served_of(request), again=True)
    return request.redirect(staff_path(served, "similar"))


async def requests(request: CourseRequest) -> Response:
    listed = regrades.requests_about(request.site.course, served_of(request))
    listed.sort(key=lambda each: (bool(each.answer), -each.id if each.answer else each.id))
    pages = paging(request, len(listed), 30)
    return class_page(request, "regrades.html", requests=listed[pages.rows], pages=pages)


async def answer_request(request: CourseRequest) -> Response:
    marker = marker_of(request)
    regrades.answer(marker, read_id(request.field("id")), request.field("text"))
    return request.redirect(staff_path(marker.served, "regrades"))


async def log(request: CourseRequest) -> Response:
    served, store = served_of(request), request.site.course.store
    pages = paging(request, store.log_length(served.id))
    return class_page(
        request, "log.html", entries=store.log(served.id, None, pages.rows), pages=pages
    )


async def queue(request: CourseRequest) -> Response:
    return request.page("teach/queue.html", 200, **request.site.jobs())


TEACH = "/teach/{assignment}"
ENDPOINTS = (
    Endpoint("GET", "/teach", STAFF, overview),
    Endpoint("POST", "/teach", TEACHER, read_again),
    Endpoint("GET", "/marks.csv", TEACHER, all_marks),
    Endpoint("GET", "/queue", STAFF, queue),
    Endpoint("GET", TEACH, STAFF, the_class),
    Endpoint("POST", TEACH + "/publish", TEACHER, publish),
    Endpoint("GET", TEACH + "/gradebook", TEACHER, gradebook),
    Endpoint("GET", TEACH + "/rejudge", TEACHER, rejudge),
    Endpoint("POST", TEACH + "/rejudge", TEACHER, change_rejudge),
    Endpoint("GET", TEACH + "/load", TEACHER, load_form),
    Endpoint("POST", TEACH + "/load", TEACHER, load),
    Endpoint("GET", TEACH + "/similar", STAFF, similar),
    Endpoint("POST", TEACH + "/similar", STAFF, compare_again),
    Endpoint("GET", TEACH + "/regrades", STAFF, requests),
    Endpoint("POST", TEACH + "/regrades", STAFF, answer_request),
    Endpoint("GET", TEACH + "/log", STAFF, log),
)
