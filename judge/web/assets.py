"""What every page loads: its own files, and the live events."""

from pathlib import PurePosixPath

from starlette.responses import Response, StreamingResponse

from judge.service.refusals import NotFound
from judge.web.request import AnyRequest
from judge.web.routing import Endpoint

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def events(request: AnyRequest) -> Response:
    return StreamingResponse(
        request.site.live.stream(request.viewer),
        media_type="text/event-stream",
        headers={"x-accel-buffering": "no"},
    )


async def static(request: AnyRequest) -> Response:
    files = request.site.templates.static_files
    if (name := request.part("name")) not in files:
        raise NotFound("there is no such file")
    headers = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(files[name], 200, headers, _TYPES[PurePosixPath(name).suffix])


ENDPOINTS = (
    Endpoint("GET", "/events", "anyone", events),
    Endpoint("GET", "/static/{name}", "anyone", static),
)
