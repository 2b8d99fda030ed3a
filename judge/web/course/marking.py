"""Marking: by mistake, student by student, and the items that both give."""

from collections import Counter
from urllib.parse import urlencode

from starlette.responses import Response

from judge.classroom.marking.judging import result_of
from judge.classroom.marking.summary import Mistake, by_mistake, mistake_of
from judge.course import progress, regrades
from judge.course.assignments import ServedAssignment
from judge.course.marking import Marker
from judge.course.records import STAFF, TEACHER, Annotation, CourseAccount, RubricItem
from judge.course.standings import Standing
from judge.course.visibility import whole_judgement
from judge.model.errors import InputError
from judge.service.index import read_id
from judge.service.refusals import Conflict, NotSaved
from judge.web.course.attempts import details_of, views_of
from judge.web.course.rendering import staff_path
from judge.web.course.site import CourseRequest
from judge.web.course.teaching import TEACH, class_page, marker_of, served_of
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of

_MISTAKES_A_PAGE, _ATTEMPTS_SHOWN, _LOG_SHOWN = 12, 30, 30


def _items(request: CourseRequest, served: ServedAssignment) -> list[RubricItem]:
    items = request.site.course.items.values()
    return [each for each in items if each.assignment == served.id and not each.deleted]


def _chosen_item(request: CourseRequest, marker: Marker) -> RubricItem:
    if number := request.field("item"):
        return marker.item(read_id(number))
    return marker.item_for(*map(request.field, ("text", "points", "criterion")))


def _mistakes(
    request: CourseRequest, served: ServedAssignment
) -> dict[str, tuple[int, list[Standing]]]:
    """By a key that lasts: the problem's place in the assignment, and who makes it."""
    everyone = {id(each.mark.student): each for each in request.site.standings.of_class(served)}
    places = {id(exercise.problem): n for n, exercise in enumerate(served.assignment.exercises)}
    found = by_mistake([each.mark for each in everyone.values()], served.assignment)
    return {
        f"{places[id(problem)]}-{makers[0][1].behaviour}": (
            places[id(problem)],
            [everyone[id(student)] for student, _ in makers],
        )
        for problem, makers in found
    }


def _mistake(
    request: CourseRequest, served: ServedAssignment, first: Standing, place: int
) -> Mistake:
    """As the first who makes it does."""
    attempt, part = first.counting[place], first.mark.parts[place]
    submission = attempt.submission if attempt else None
    assert submission
    request.site.is_searching(served, request.account, submission)
    judgement = whole_judgement(request.site.course, submission)
    assert judgement
    maker = first.mark.student, result_of("", judgement)
    return mistake_of(served.assignment, part.exercise.problem, [maker], lambda _: judgement)


def _items_at(standing: Standing, place: int) -> set[RubricItem]:
    """Those that were given to their work on one problem."""
    attempt = standing.counting[place]
    return {item for each, item in standing.given if attempt and each.work == attempt.work}


async def mistakes(request: CourseRequest) -> Response:
    served = served_of(request)
    found = list(_mistakes(request, served).items())
    pages, cards = paging(request, len(found), _MISTAKES_A_PAGE), []
    for key, (place, makers) in found[pages.rows]:
        mistake = _mistake(request, served, makers[0], place)
        given = Counter(item for each in makers for item in _items_at(each, place))
        cards.append((key, mistake, makers, given.most_common(5)))
    return class_page(
        request,
        "mistakes.html",
        cards=cards,
        pages=pages,
        items=_items(request, served),
        cautions=progress.cautions(request.site.standings, served),
    )


async def mark_mistake(request: CourseRequest) -> Response:
    marker, course, key = marker_of(request), request.site.course, request.field("mistake")
    if key not in (found := _mistakes(request, marker.served)):
        raise Conflict("nobody makes this mistake any more; reload the page")
    item, (place, makers) = _chosen_item(request, marker), found[key]
    attempts = ((course.student(each.username), each.counting[place]) for each in makers)
    places = [
        (student, Annotation(item.id, attempt.work)) for student, attempt in attempts if attempt
    ]
    marker.give(item, places, finishes=bool(request.field("finishes")))
    page = read_id(request.query("page")) or 1
    return request.redirect(f"{staff_path(marker.served, 'mistakes')}?page={page}#m{key}")


def _student(request: CourseRequest) -> CourseAccount:
    return request.site.course.student(request.part("student"))


def _neighbours(request: CourseRequest, served: ServedAssignment, own: CourseAccount) -> list[str]:
    """The pages before and after, within the list that the marker came from.

    Those whom another marker has open are passed over. With nobody left, it is the list itself.
    """
    everyone, view = request.site.standings.of_class(served), request.query("view")
    test = progress.VIEWS[view][1] if view in progress.VIEWS else lambda each: each.hand_ins
    taken = request.site.presence.others(request.account.username, served.id)
    place = next((n for n, each in enumerate(everyone) if each.username == own.username), 0)
    query = f"?{urlencode({'view': view})}" if view in progress.VIEWS else ""
    # What is still to be marked may lie before, where another marker left it.
    after = everyone[place + 1 :] + (everyone[:place] if view == "unmarked" else [])
    paths = []
    for side in (everyone[:place][::-1], after):
        other = next((each for each in side if test(each) and each.username not in taken), None)
        paths.append(staff_path(served, *(("students", other.username) if other else ())) + query)
    return paths


async def student(request: CourseRequest) -> Response:
    return _student_page(request)


def _student_page(request: CourseRequest, status: int = 200, **errors: str) -> Response:
    served, own, site = served_of(request), _student(request), request.site
    course, standing = site.course, site.standings.of(served, own)
    if not request.is_live:
        site.presence.note(request.account.username, served.id, own.username)
    other = site.presence.others(request.account.username, served.id).get(own.username)
    attempts = course.attempts_of(served, own.username)[::-1]
    return request.page(
        "teach/student.html",
        status,
        served=served,
        student=own,
        standing=standing,
        sheet=course.sheet(served, own.username),
        window=course.window(served, own),
        details=details_of(request, served, [each for each in standing.counting if each]),
        views=views_of(request, served, attempts[:_ATTEMPTS_SHOWN]),
        items=_items(request, served),
        neighbours=_neighbours(request, served, own),
        other=other and course.name_of(other),
        requests=regrades.requests_about(course, served, own.username),
        entries=course.store.log(served.id, own.username, slice(0, _LOG_SHOWN)),
        errors=errors,
    )


def _back(request: CourseRequest) -> Response:
    if request.is_live:
        return Response(status_code=204)
    view = request.query("view")
    path = staff_path(served_of(request), "students", _student(request).username)
    return request.redirect(path + f"?view={view}" * (view in progress.VIEWS))


async def give_points(request: CourseRequest) -> Response:
    marker, own = marker_of(request), _student(request)
    rubric = marker.served.assignment.rubric
    typed = {each.name: request.field(f"points:{each.name}") for each in rubric}
    try:
        marker.give_points(own, typed, *map(request.field, ("comment", "seen", "work")))
    except (InputError, NotSaved) as error:
        return _student_page(request, status_of(error), points=str(error))
    if request.field("action") == "next":
        return request.redirect(_neighbours(request, marker.served, own)[1])
    return _back(request)


async def annotate(request: CourseRequest) -> Response:
    marker, own = marker_of(request), _student(request)
    if request.field("action") == "take back":
        item, work, file, line = map(request.field, ("item", "of", "file", "line"))
        marker.take_back(own, Annotation(read_id(item), work, file, read_id(line)))
    else:
        marker.require_work(own, request.field("work"))
        chosen = _chosen_item(request, marker)
        marker.give(chosen, [(own, _annotation(request, marker, own, chosen))])
    return _back(request)


def _annotation(
    request: CourseRequest, marker: Marker, own: CourseAccount, item: RubricItem
) -> Annotation:
    """The field `place` has the work's digest and the file's name."""
    counting = [each for each in marker.standings.of(marker.served, own).counting if each]
    if not counting:
        raise InputError(f"{own.name} has handed in nothing to comment on")
    if not request.field("line").strip():
        return Annotation(item.id, counting[0].work)
    (work, _, file), line = request.field("place").partition("/"), read_id(request.field("line"))
    for attempt in counting:
        if attempt.work == work and attempt.submission:
            text = request.site.course.submissions.source(attempt.submission).files.get(file, "")
            if text and 0 < line <= text.removesuffix("\n").count("\n") + 1:
                return Annotation(item.id, work, file, line)
    raise InputError(f"{file[:60] or 'the work'} has no line {request.field('line')[:10]}")


async def decide(request: CourseRequest) -> Response:
    marker, own, seen = marker_of(request), _student(request), request.field("seen")
    try:
        if request.field("action") == "extend":
            marker.extend(own, request.field("extension"), seen)
        else:
            marker.override(own, request.field("mark"), request.field("reason"), seen)
    except (InputError, NotSaved) as error:
        return _student_page(request, status_of(error), decision=str(error))
    return _back(request)


async def items(request: CourseRequest) -> Response:
    served = served_of(request)
    everyone = request.site.standings.of_class(served)
    uses = Counter(id for each in everyone for id in {item.id for _, item in each.given})
    listed = _items(request, served)
    pages = paging(request, len(listed))
    return class_page(request, "items.html", items=listed[pages.rows], pages=pages, uses=uses)


async def change_item(request: CourseRequest) -> Response:
    marker, id, seen = marker_of(request), read_id(request.field("id")), request.field("seen")
    text, points, criterion = map(request.field, ("text", "points", "criterion"))
    if request.field("action") == "delete":
        marker.delete_item(id, seen)
    elif id:
        marker.edit_item(id, text, points, criterion, seen)
    else:
        marker.give(marker.item_for(text, points, criterion), [])
    return request.redirect(
        f"{staff_path(marker.served, 'items')}?page={read_id(request.query('page')) or 1}"
    )


_STUDENT = TEACH + "/students/{student}"
ENDPOINTS = (
    Endpoint("GET", TEACH + "/mistakes", STAFF, mistakes),
    Endpoint("POST", TEACH + "/mistakes", STAFF, mark_mistake),
    Endpoint("GET", TEACH + "/items", STAFF, items),
    Endpoint("POST", TEACH + "/items", STAFF, change_item),
    Endpoint("GET", _STUDENT, STAFF, student),
    Endpoint("POST", _STUDENT, STAFF, give_points),
    Endpoint("POST", _STUDENT + "/comments", STAFF, annotate),
    Endpoint("POST", _STUDENT + "/decisions", TEACHER, decide),
)
