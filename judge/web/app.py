"""The ASGI application."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Scope

from judge.model.limits import KIB
from judge.service.refusals import NotFound, NotSignedIn
from judge.web.forms import Forms
from judge.web.middleware import SafetyMiddleware
from judge.web.request import AnyRequest
from judge.web.routing import Endpoint, basic_pair, refusal
from judge.web.site import ServiceSite


def create_app(site: ServiceSite[Any], endpoints: Sequence[Endpoint]) -> Starlette:
    forms = Forms(site.service.store)

    async def unrouted(raw: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else 404
        request = AnyRequest(site, raw)
        request.viewer = site.sessions.account_of(request.token)
        said = "there is no such page" if status == 404 else f"{raw.method} is not allowed here"
        return refusal(request, NotFound(said), status)

    def limit(scope: Scope) -> int:
        # A form may spell each byte of a source with three, and also carries a try's input.
        usual = 3 * site.service.quotas.source_limit + 256 * KIB
        request = AnyRequest(site, Request(scope))
        # A notebook's pictures, or the rest of a zip, are no part of the source.
        if request.is_multipart and (sender := site.sessions.account_of(request.token)):
            return usual + site.upload_limit(sender)
        with suppress(NotSignedIn):
            pair = basic_pair(request.raw.headers.get("authorization", ""))
            if request.is_multipart and site.authenticator.has_proven(*pair):
                return usual + site.upload_limit(None)
        return usual

    routes = [
        Route(each.path, partial(each.answer, site, forms), methods=[each.method])
        for each in endpoints
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(SafetyMiddleware, limit=limit, arrival=site.arrival)],
        exception_handlers={HTTPException: unrouted},
        lifespan=lambda _: site.running(),
    )
