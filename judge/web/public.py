"""What anyone may open: the scoreboard, the live events, and the pages' own files."""

from pathlib import PurePosixPath

from starlette.responses import Response, StreamingResponse

from judge.contest import visibility
from judge.contest.refusals import NotFound
from judge.web.paging import paging
from judge.web.rendering import static_files
from judge.web.routing import Endpoint
from judge.web.visit import Visit

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def scoreboard(visit: Visit) -> Response:
    """Frozen for the organiser too, who may well be at the projector, unless asked otherwise."""
    public = not (visibility.is_admin(visit.viewer) and visit.query("view") == "true")
    rows, renderer = visit.site.boards.rows(public=public), visit.site.renderer
    pages = paging(visit, len(rows))
    username = visit.viewer.username if visit.viewer else None
    place = next((n for n, row in enumerate(rows) if row.team == username), None)
    # A team far down the list would otherwise have to look for itself.
    pinned = [rows[place]] if place is not None and not 0 <= place - pages.rows.start < 10 else []
    return visit.page(
        "scoreboard.html",
        public=public,
        columns=visibility.entries(visit.contest, None if public else visit.viewer),
        body=renderer.board_page(rows, pages.number, public=public),
        pinned=renderer.rows(pinned) if pinned else "",
        pages=pages,
        teams=len(rows),
        projector="projector" in visit.request.query_params,
    )


async def events(visit: Visit) -> Response:
    return StreamingResponse(
        visit.site.live.stream(visit.viewer),
        media_type="text/event-stream",
        headers={"x-accel-buffering": "no"},
    )


async def static(visit: Visit) -> Response:
    if (name := visit.part("name")) not in static_files():
        raise NotFound("there is no such file")
    headers = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(static_files()[name], 200, headers, _TYPES[PurePosixPath(name).suffix])


ENDPOINTS = (
    Endpoint("GET", "/scoreboard", "anyone", scoreboard),
    Endpoint("GET", "/events", "anyone", events),
    Endpoint("GET", "/static/{name}", "anyone", static),
)
