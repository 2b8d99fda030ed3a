"""A student's pages: assignments, the editor, hand-ins and marks."""

from collections.abc import Mapping
from functools import partial

from starlette.responses import Response

from judge.course import regrades, visibility
from judge.course.assignments import ServedAssignment
from judge.course.handing_in import Parcel, attempts_left, hand_in, read_parcel, require_taken
from judge.course.records import MEMBER, STUDENT
from judge.model.errors import InputError
from judge.model.source import Source
from judge.service.problems import ServedProblem
from judge.service.refusals import NotFound, NotSaved
from judge.web.course.attempts import details_of, views_of
from judge.web.course.rendering import student_path
from judge.web.course.site import CourseRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.solving import Outcome, answer_editor, editor_context
from judge.web.uploads import saved_as, uploaded
from judge.web.zips import zip_of

_ATTEMPTS_A_PAGE = 20


def opened(request: CourseRequest) -> ServedAssignment:
    return visibility.assignment(request.site.course, request.account, request.part("assignment"))


async def home(request: CourseRequest) -> Response:
    return request.page("home.html")


async def assignment(request: CourseRequest) -> Response:
    return _assignment_page(request, opened(request))


def _assignment_page(
    request: CourseRequest, served: ServedAssignment, status: int = 200, **errors: str
) -> Response:
    course, account = request.site.course, request.account
    attempts = course.attempts_of(served, account.username)[::-1]
    pages = paging(request, len(attempts), _ATTEMPTS_A_PAGE)
    is_marked = not account.is_staff and visibility.sees_mark(course, served, account)
    standing = request.site.standings.of(served, account) if is_marked else None
    counting = [each for each in standing.counting if each] if standing else []
    return request.page(
        "assignment.html",
        status,
        served=served,
        window=course.window(served, account),
        left=attempts_left(course, served, account.username),
        views=views_of(request, served, attempts[pages.rows]),
        pages=pages,
        tried={each.problem for each in attempts},
        standing=standing,
        details=details_of(request, served, counting),
        requests=regrades.requests_about(course, served, account.username),
        errors=errors,
    )


async def send_files(request: CourseRequest) -> Response:
    served, course, account = opened(request), request.site.course, request.account
    try:
        require_taken(course, served, account, request.arrived)
        files = await uploaded(request, "file")
        parcel = await read_parcel(request.site.uploads, account, served, files)
        receipt = hand_in(course, served, account, parcel, request.arrived)
    except (InputError, NotSaved) as error:
        return _assignment_page(request, served, status_of(error), files=str(error))
    return request.redirect(f"/hand-ins/{receipt.id}")


async def ask_regrade(request: CourseRequest) -> Response:
    served = opened(request)
    try:
        regrades.ask(request.site.course, served, request.account, request.field("text"))
    except (InputError, NotSaved) as error:
        return _assignment_page(request, served, status_of(error), regrade=str(error))
    return request.redirect(student_path(served) + "#regrade")


async def starter(request: CourseRequest) -> Response:
    served = opened(request)
    exercises = served.assignment.exercises
    files = {
        f"{exercise.problem.id}/" * (len(exercises) > 1) + source.file_name: source.content
        for exercise in exercises
        for source in exercise.starters
    }
    return _download(files, f"{served.id}-starter.zip")


async def problem(request: CourseRequest) -> Response:
    served, loaded = opened(request), None
    entry, course = served.entry(request.part("problem")), request.site.course
    if number := request.query("from"):
        receipt = visibility.receipt(course, request.account, number)
        for each in course.attempts_of(served, receipt.owner):
            if each.receipt is receipt and each.problem == entry.id and each.submission:
                loaded = course.submissions.source(each.submission)
    return _problem_page(request, served, entry, loaded, {})


def _problem_page(
    request: CourseRequest,
    served: ServedAssignment,
    entry: ServedProblem,
    loaded: Source | None,
    outcome: Outcome,
    status: int = 200,
) -> Response:
    course, account, exercise = request.site.course, request.account, served.exercise(entry.id)
    assert exercise
    own = [
        each for each in course.attempts_of(served, account.username) if each.problem == entry.id
    ]
    names = sorted(
        request.site.uploads.languages(entry), key=lambda n: n != exercise.usual_language
    )
    files = {name: exercise.starter_files(course.languages[name]) for name in names}
    return request.page(
        "problem.html",
        status,
        served=served,
        window=course.window(served, account),
        left=attempts_left(course, served, account.username),
        starters={name: next(iter(its.values()), "") for name, its in files.items()},
        has_earlier=len(own) > 1,
        details=details_of(request, served, own[-1:]),
        **editor_context(request, entry, loaded, outcome),
    )


async def send_code(request: CourseRequest) -> Response:
    served = opened(request)
    entry = served.entry(request.part("problem"))

    def submit(source: Source) -> tuple[object, str]:
        parcel = Parcel({entry.id: source})
        receipt = hand_in(request.site.course, served, request.account, parcel, request.arrived)
        return receipt, f"/hand-ins/{receipt.id}"

    return await answer_editor(
        request, entry, submit, partial(_problem_page, request, served, entry)
    )


async def receipt(request: CourseRequest) -> Response:
    course = request.site.course
    found = visibility.receipt(course, request.account, request.part("id"))
    served = visibility.assignment(course, request.account, found.assignment)
    attempts = [each for each in course.attempts_of(served, found.owner) if each.receipt is found]
    return request.page(
        "receipt.html", served=served, receipt=found, details=details_of(request, served, attempts)
    )


async def files(request: CourseRequest) -> Response:
    found = visibility.receipt(request.site.course, request.account, request.part("id"))
    return _download(request.site.course.store.files(found.id), f"hand-in-{found.id}.zip")


def _download(files: Mapping[str, str | bytes], zip_name: str) -> Response:
    if not files:
        raise NotFound("there are no files to download")
    if len(files) > 1:
        return Response(zip_of(files), 200, saved_as(zip_name), "application/zip")
    [(name, content)] = files.items()
    return Response(content, 200, saved_as(name.rpartition("/")[2]), "application/octet-stream")


_ASSIGNMENT = "/assignments/{assignment}"
ENDPOINTS = (
    Endpoint("GET", "/", "signed in", home),
    Endpoint("GET", _ASSIGNMENT, MEMBER, assignment),
    Endpoint("POST", _ASSIGNMENT, STUDENT, send_files),
    Endpoint("POST", _ASSIGNMENT + "/regrade", STUDENT, ask_regrade),
    Endpoint("GET", _ASSIGNMENT + "/starter", MEMBER, starter),
    Endpoint("GET", _ASSIGNMENT + "/problems/{problem}", MEMBER, problem),
    Endpoint("POST", _ASSIGNMENT + "/problems/{problem}", MEMBER, send_code),
    Endpoint("GET", "/hand-ins/{id}", MEMBER, receipt),
    Endpoint("GET", "/hand-ins/{id}/files", MEMBER, files),
)
