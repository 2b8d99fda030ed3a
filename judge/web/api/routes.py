"""The API's routes. All are standard but `report`, `tries` and `outline`, for `judge submit`."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec
from starlette.responses import Response, StreamingResponse

from judge.contest import visibility
from judge.contest.problems import Entry
from judge.contest.refusals import NotFound
from judge.kinds.registry import to_json
from judge.model.judgement import Judgement
from judge.problem.drawing import draw_failure
from judge.version import __version__
from judge.web.api import posts
from judge.web.api.access import access_of
from judge.web.api.objects import Json, View, absolute, relative
from judge.web.api.results import awards, scoreboard_rows
from judge.web.routing import Endpoint
from judge.web.visit import Visit
from judge.web.zips import zipped

_VERSION = "2026-01"
_CONTEST = "/api/contests/{contest}"
_LEGACY = "/api/legacy"
"""The same API for tools that take only 200 for success, and a scoreboard's times as minutes."""


def _json(value: object, status: int = 200, **headers: str) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def _is_legacy(visit: Visit) -> bool:
    return visit.request.url.path.startswith(_LEGACY)


def _created(visit: Visit, kind: str, made: Json | None) -> Response:
    assert made is not None
    place = f"/api/contests/{visit.contest.config.id}/{kind}/{made['id']}"
    return _json(made, 200 if _is_legacy(visit) else 201, location=place)


def _view(visit: Visit) -> View:
    if visit.request.path_params.get("contest") not in (None, visit.contest.config.id):
        raise NotFound(f"no such contest; this one is '{visit.contest.config.id}'")
    return View(visit.contest, visit.viewer)


async def information(visit: Visit) -> Response:
    url = f"https://ccs-specs.icpc.io/{_VERSION}/contest_api"
    provider = {"name": "judge", "version": __version__}
    return _json({"version": _VERSION, "version_url": url, "provider": provider})


async def contests(visit: Visit) -> Response:
    return _json([_view(visit).contest()])


async def contest(visit: Visit) -> Response:
    return _json(_view(visit).contest())


async def change_contest(visit: Visit) -> Response:
    view = _view(visit)
    await posts.patch_contest(visit)
    return _json(view.contest())


async def access(visit: Visit) -> Response:
    _view(visit)
    return _json(access_of(visit.contest, visit.viewer))


async def account(visit: Visit) -> Response:
    view = _view(visit)
    if visit.viewer is None:
        raise NotFound("nobody is signed in")
    return _json(view.account(visit.viewer))


async def state(visit: Visit) -> Response:
    return _json(_view(visit).state())


async def scoreboard(visit: Visit) -> Response:
    view, contest, now = _view(visit), visit.contest, visit.contest.now()
    if visit.query("group_id"):
        raise NotFound("this contest has no groups")
    public = not visibility.is_admin(visit.viewer)
    rows = visit.site.boards.rows(public=public)
    kept, legacy = visit.site.api_boards, _is_legacy(visit)
    if (key := (public, legacy)) not in kept or kept[key][0] is not rows:
        written = msgspec.json.encode(scoreboard_rows(contest, rows, legacy=legacy))
        kept[key] = rows, msgspec.Raw(written)
    when = {"time": absolute(now), "contest_time": relative(contest.clock.elapsed(now))}
    return _json({**when, "state": view.state(), "rows": kept[key][1]})


async def event_feed(visit: Visit) -> Response:
    _view(visit)
    feed, token = visit.site.feed, visit.query("since_token")
    follow = visit.query("stream").lower() not in ("false", "0")
    lines = feed.stream(visit.viewer, feed.place_of(token) if token else None, follow=follow)
    return StreamingResponse(lines, 200, {"x-accel-buffering": "no"}, "application/x-ndjson")


def _objects(visit: Visit, submission_id: str | None = None) -> Iterable[Json]:
    view, kind = _view(visit), visit.part("kind")
    if submission_id is not None and kind in ("submissions", "judgements"):
        # Clients poll for these, so they must not cost a pass over the whole contest.
        if not (found := visit.contest.submissions.get(visibility.read_id(submission_id))):
            return []
        return (
            view.judgements_of(found)
            if kind == "judgements"
            else filter(None, [view.submission(found)])
        )
    if kind == "awards":
        return awards(
            visit.contest, visit.site.boards.rows(public=not visibility.is_admin(visit.viewer))
        )
    if kind not in view.collections:
        raise NotFound(f"there is no endpoint {kind[:40]!r}")
    return view.collections[kind]()


async def collection(visit: Visit) -> Response:
    wanted = {k: v or None for k, v in visit.request.query_params.items() if k.endswith("_id")}
    found = _objects(visit, wanted.get("submission_id"))
    return _json([each for each in found if all(each.get(k) == v for k, v in wanted.items())])


async def element(visit: Visit) -> Response:
    wanted = visit.part("id")
    for each in _objects(visit, wanted if visit.part("kind") == "submissions" else None):
        if each["id"] == wanted:
            return _json(each)
    raise NotFound(f"there is no such object among the {visit.part('kind')}")


async def submit(visit: Visit) -> Response:
    view = _view(visit)
    made = view.submission(await posts.post_submission(visit))
    if made and visit.is_multipart:
        # DOMjudge's client would crash on the Z before Python 3.11, with the submission made.
        made["time"] = made["time"].replace("Z", "+00:00")
    return _created(visit, "submissions", made)


async def clarify(visit: Visit) -> Response:
    view = _view(visit)
    message = await posts.post_clarification(visit)
    return _created(visit, "clarifications", view.clarification(message))


async def files(visit: Visit) -> Response:
    _view(visit)
    found = visibility.own_submission(visit.contest, visit.viewer, visit.part("id"))
    return Response(zipped(visit.contest.source(found)), media_type="application/zip")


async def outline(visit: Visit) -> Response:
    """What `judge submit` must know of a problem in order to find a solution's files."""
    _view(visit)
    entry = visibility.entry(visit.contest, visit.viewer, visit.part("id"))
    known = {name: getattr(entry.problem, name) for name in ("id", "aliases", "kind", "packages")}
    return Response(to_json(known), media_type="application/json")


def _report(entry: Entry | None, judgement: Judgement | None, searching: bool = False) -> Response:
    failure = judgement and (judgement.counterexample or judgement.failure)
    drawing = draw_failure(entry.problem, failure) if entry and failure else None
    result = judgement and judgement.to_json()
    advice = {
        name: {"description": group.description, "hint": group.hint}
        for name, group in visibility.failed_groups(entry, judgement).items()
    }
    printed_on = failure.case if failure else judgement and judgement.printed_on
    more = {"advice": advice, "printed_on": printed_on or None}
    return _json({"result": result, "drawing": drawing, "searching": searching, **more})


async def report(visit: Visit) -> Response:
    _view(visit)
    contest, viewer = visit.contest, visit.viewer
    found = visibility.own_submission(contest, viewer, visit.part("id"))
    searching = visibility.sees_hidden_cases(contest, viewer) and visit.site.judging.explain(found)
    judgement = visibility.feedback(contest, viewer, found)
    return _report(contest.entries.get(found.problem), judgement, searching)


async def try_examples(visit: Visit) -> Response:
    _view(visit)
    entry, source, _ = await posts.read_code(visit)
    return _report(entry, await visit.site.judging.try_examples(visit.account, entry, source))


_STANDARD = (
    Endpoint("GET", "/api", "anyone", information),
    Endpoint("GET", "/api/", "anyone", information),
    Endpoint("GET", "/api/contests", "anyone", contests),
    Endpoint("GET", _CONTEST, "anyone", contest),
    Endpoint("PATCH", _CONTEST, "admin", change_contest),
    Endpoint("GET", f"{_CONTEST}/access", "anyone", access),
    Endpoint("GET", f"{_CONTEST}/account", "anyone", account),
    Endpoint("GET", f"{_CONTEST}/state", "anyone", state),
    Endpoint("GET", f"{_CONTEST}/scoreboard", "anyone", scoreboard),
    Endpoint("GET", f"{_CONTEST}/event-feed", "anyone", event_feed),
    Endpoint("POST", f"{_CONTEST}/submissions", "signed in", submit),
    Endpoint("POST", f"{_CONTEST}/clarifications", "signed in", clarify),
    Endpoint("POST", f"{_CONTEST}/tries", "signed in", try_examples),
    Endpoint("GET", _CONTEST + "/submissions/{id}/files", "signed in", files),
    Endpoint("GET", _CONTEST + "/submissions/{id}/report", "signed in", report),
    Endpoint("GET", _CONTEST + "/problems/{id}/outline", "signed in", outline),
    Endpoint("GET", _CONTEST + "/{kind}", "anyone", collection),
    Endpoint("GET", _CONTEST + "/{kind}/{id}", "anyone", element),
)
ENDPOINTS = (
    *_STANDARD,
    *(replace(each, path=each.path.replace("/api", _LEGACY, 1)) for each in _STANDARD),
)
