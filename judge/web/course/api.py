"""What `judge submit` talks to."""

from starlette.responses import Response

from judge.course import visibility
from judge.course.assignments import ServedAssignment
from judge.course.handing_in import Parcel, hand_in, read_parcel, require_taken
from judge.course.records import MEMBER, STUDENT, Receipt
from judge.course.window import as_datetime
from judge.kinds.registry import to_json
from judge.web.course.attempts import views_of
from judge.web.course.site import CourseRequest
from judge.web.course.students import opened
from judge.web.forms import read_form
from judge.web.outline import outline_of, report_of
from judge.web.routing import Endpoint
from judge.web.uploads import uploaded


def _json(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


async def outline(request: CourseRequest) -> Response:
    served = opened(request)
    problems = [outline_of(entry.problem) for entry in served.entries]
    return _json({"id": served.id, "title": served.title, "problems": problems})


async def _parcel(request: CourseRequest, served: ServedAssignment) -> Parcel:
    await read_form(request)
    files = await uploaded(request, "file")
    language, main = request.field("language") or None, request.field("entry_point") or None
    return await read_parcel(request.site.uploads, request.account, served, files, language, main)


async def send(request: CourseRequest) -> Response:
    served, course, account = opened(request), request.site.course, request.account
    require_taken(course, served, account, request.arrived)
    receipt = hand_in(course, served, account, await _parcel(request, served), request.arrived)
    return _json(_receipt(request, served, receipt), 201)


async def try_examples(request: CourseRequest) -> Response:
    served, reports = opened(request), []
    parcel = await _parcel(request, served)
    for entry in (each for each in served.entries if each.id in parcel.sources):
        tried = await request.site.trials.on_examples(
            request.account, entry, parcel.sources[entry.id]
        )
        reports.append(
            {"problem": entry.problem.id, "complete": False, **report_of(entry.problem, tried)}
        )
    return _json({"id": None, "reports": reports})


async def report(request: CourseRequest) -> Response:
    course = request.site.course
    receipt = visibility.receipt(course, request.account, request.part("id"))
    served = visibility.assignment(course, request.account, receipt.assignment)
    return _json(_receipt(request, served, receipt))


def _receipt(
    request: CourseRequest, served: ServedAssignment, receipt: Receipt
) -> dict[str, object]:
    attempts = request.site.course.attempts_of(served, receipt.owner)
    views = views_of(request, served, [each for each in attempts if each.receipt is receipt])
    reports, waiting = [], False
    for view in views:
        if submission := view.attempt.submission:
            problem, told = view.exercise.problem, view.told
            searching = request.site.is_searching(served, request.account, submission)
            waiting |= searching or not (told.judgement or told.is_withheld)
            own = report_of(problem, told.judgement, searching)
            reports.append({"problem": problem.id, "complete": told.is_whole, **own})
    return {
        "id": str(receipt.id),
        "assignment": served.id,
        "time": as_datetime(receipt.submitted or receipt.time),
        "late": any(view.is_late for view in views),
        "files": receipt.names,
        "sha256": receipt.digest,
        "notes": receipt.notes,
        "waiting": waiting,
        "reports": reports,
    }


ENDPOINTS = (
    Endpoint("GET", "/api/assignments/{assignment}", MEMBER, outline),
    Endpoint("POST", "/api/assignments/{assignment}/hand-ins", STUDENT, send),
    Endpoint("POST", "/api/assignments/{assignment}/tries", MEMBER, try_examples),
    Endpoint("GET", "/api/hand-ins/{id}", MEMBER, report),
)
