"""The API's routes. All are standard but `report`, `tries` and `outline`, for `judge submit`."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec
from starlette.responses import Response, StreamingResponse

from judge.contest import visibility
from judge.kinds.registry import to_json
from judge.model.judgement import Judgement
from judge.service.index import read_id
from judge.service.problems import ServedProblem
from judge.service.refusals import NotFound
from judge.version import __version__
from judge.web.api import posts
from judge.web.api.access import access_of
from judge.web.api.objects import ApiView, Json, absolute, relative
from judge.web.api.results import awards, scoreboard_rows
from judge.web.api.site import ApiRequest
from judge.web.contest.routes import PAGES
from judge.web.outline import outline_of, report_of
from judge.web.routing import Endpoint
from judge.web.zips import zipped

_VERSION = "2026-01"
_CONTEST = "/api/contests/{contest}"
_LEGACY = "/api/legacy"
"""The same API for tools that take only 200 for success, and a scoreboard's times as minutes."""


def _json(value: object, status: int = 200, **headers: str) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def _is_legacy(request: ApiRequest) -> bool:
    return request.raw.url.path.startswith(_LEGACY)


def _created(request: ApiRequest, kind: str, made: Json | None) -> Response:
    assert made is not None
    place = f"/api/contests/{request.site.contest.config.id}/{kind}/{made['id']}"
    return _json(made, 200 if _is_legacy(request) else 201, location=place)


def _view(request: ApiRequest) -> ApiView:
    if request.raw.path_params.get("contest") not in (None, request.site.contest.config.id):
        raise NotFound(f"no such contest; this one is '{request.site.contest.config.id}'")
    return ApiView(request.site.contest, request.viewer)


async def information(request: ApiRequest) -> Response:
    url = f"https://ccs-specs.icpc.io/{_VERSION}/contest_api"
    provider = {"name": "judge", "version": __version__}
    return _json({"version": _VERSION, "version_url": url, "provider": provider})


async def contests(request: ApiRequest) -> Response:
    return _json([_view(request).contest()])


async def contest(request: ApiRequest) -> Response:
    return _json(_view(request).contest())


async def change_contest(request: ApiRequest) -> Response:
    view = _view(request)
    await posts.patch_contest(request)
    return _json(view.contest())


async def access(request: ApiRequest) -> Response:
    _view(request)
    return _json(access_of(request.site.contest, request.viewer))


async def account(request: ApiRequest) -> Response:
    view = _view(request)
    if request.viewer is None:
        raise NotFound("nobody is signed in")
    return _json(view.account(request.viewer))


async def state(request: ApiRequest) -> Response:
    return _json(_view(request).state())


async def scoreboard(request: ApiRequest) -> Response:
    view, contest, now = _view(request), request.site.contest, request.site.contest.now()
    if request.query("group_id"):
        raise NotFound("this contest has no groups")
    public = not visibility.is_admin(request.viewer)
    rows = request.site.boards.rows(public=public)
    kept, legacy = request.site.api_boards, _is_legacy(request)
    if (key := (public, legacy)) not in kept or kept[key][0] is not rows:
        written = msgspec.json.encode(scoreboard_rows(contest, rows, legacy=legacy))
        kept[key] = rows, msgspec.Raw(written)
    when = {"time": absolute(now), "contest_time": relative(contest.clock.elapsed(now))}
    return _json({**when, "state": view.state(), "rows": kept[key][1]})


async def event_feed(request: ApiRequest) -> Response:
    _view(request)
    feed, token = request.site.feed, request.query("since_token")
    follow = request.query("stream").lower() not in ("false", "0")
    lines = feed.stream(request.viewer, feed.place_of(token) if token else None, follow=follow)
    return StreamingResponse(lines, 200, {"x-accel-buffering": "no"}, "application/x-ndjson")


def _objects(request: ApiRequest, submission_id: str | None = None) -> Iterable[Json]:
    view, kind = _view(request), request.part("kind")
    if submission_id is not None and kind in ("submissions", "judgements"):
        # Clients poll for these, so they must not cost a pass over the whole contest.
        if not (found := request.site.contest.submissions.get(read_id(submission_id))):
            return []
        return (
            view.judgements_of(found)
            if kind == "judgements"
            else filter(None, [view.submission(found)])
        )
    if kind == "awards":
        return awards(
            request.site.contest,
            request.site.boards.rows(public=not visibility.is_admin(request.viewer)),
        )
    if kind not in view.collections:
        raise NotFound(f"there is no endpoint {kind[:40]!r}")
    return view.collections[kind]()


async def collection(request: ApiRequest) -> Response:
    wanted = {k: v or None for k, v in request.raw.query_params.items() if k.endswith("_id")}
    found = _objects(request, wanted.get("submission_id"))
    return _json([each for each in found if all(each.get(k) == v for k, v in wanted.items())])


async def element(request: ApiRequest) -> Response:
    wanted = request.part("id")
    for each in _objects(request, wanted if request.part("kind") == "submissions" else None):
        if each["id"] == wanted:
            return _json(each)
    raise NotFound(f"there is no such object among the {request.part('kind')}")


async def submit(request: ApiRequest) -> Response:
    view = _view(request)
    made = view.submission(await posts.post_submission(request))
    if made and request.is_multipart:
        # DOMjudge's client would crash on the Z before Python 3.11, with the submission made.
        made["time"] = made["time"].replace("Z", "+00:00")
    return _created(request, "submissions", made)


async def clarify(request: ApiRequest) -> Response:
    view = _view(request)
    message = await posts.post_clarification(request)
    return _created(request, "clarifications", view.clarification(message))


async def files(request: ApiRequest) -> Response:
    _view(request)
    found = visibility.own_submission(request.site.contest, request.viewer, request.part("id"))
    return Response(
        zipped(request.site.contest.submissions.source(found)), media_type="application/zip"
    )


async def outline(request: ApiRequest) -> Response:
    _view(request)
    entry = visibility.problem(request.site.contest, request.viewer, request.part("id"))
    return Response(to_json(outline_of(entry.problem)), media_type="application/json")


def _report(
    entry: ServedProblem | None, judgement: Judgement | None, searching: bool = False
) -> Response:
    return _json(report_of(entry.problem if entry else None, judgement, searching))


async def report(request: ApiRequest) -> Response:
    _view(request)
    contest, viewer = request.site.contest, request.viewer
    found = visibility.own_submission(contest, viewer, request.part("id"))
    searching = visibility.sees_hidden_cases(contest, viewer) and request.site.judging.explain(
        found
    )
    judgement = visibility.feedback(contest, viewer, found)
    return _report(contest.problems.get(found.problem), judgement, searching)


async def try_examples(request: ApiRequest) -> Response:
    _view(request)
    entry, source, _ = await posts.read_code(request)
    return _report(entry, await request.site.trials.on_examples(request.account, entry, source))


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
    *PAGES,
    *_STANDARD,
    *(replace(each, path=each.path.replace("/api", _LEGACY, 1)) for each in _STANDARD),
)
"""All that an `ApiSite` serves."""
