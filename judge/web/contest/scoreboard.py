"""The scoreboard, which anyone may open."""

from starlette.responses import Response

from judge.contest import visibility
from judge.web.contest.site import ContestRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint


async def scoreboard(request: ContestRequest) -> Response:
    """Frozen for the organiser too, who may well be at the projector, unless asked otherwise."""
    public = not (visibility.is_admin(request.viewer) and request.query("view") == "true")
    rows, fragments = request.site.boards.rows(public=public), request.site.fragments
    pages = paging(request, len(rows))
    username = request.viewer.username if request.viewer else None
    place = next((n for n, row in enumerate(rows) if row.team == username), None)
    # A team far down the list would otherwise have to look for itself.
    pinned = [rows[place]] if place is not None and not 0 <= place - pages.rows.start < 10 else []
    return request.page(
        "scoreboard.html",
        public=public,
        columns=visibility.problems(request.site.contest, None if public else request.viewer),
        body=fragments.board_page(rows, pages.number, public=public),
        pinned=fragments.rows(pinned) if pinned else "",
        pages=pages,
        teams=len(rows),
        projector="projector" in request.raw.query_params,
    )


ENDPOINTS = (Endpoint("GET", "/scoreboard", "anyone", scoreboard),)
