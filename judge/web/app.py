"""The ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Scope

from judge.contest.refusals import NotFound
from judge.languages.scanning.files import NOTEBOOK
from judge.model.limits import KIB
from judge.submission.files import size_limit
from judge.web import clarifications, login, organiser, public, teams
from judge.web.api import routes as api
from judge.web.gate import Gate
from judge.web.routing import Endpoint, refusal
from judge.web.site import Site
from judge.web.visit import Visit

ENDPOINTS: tuple[Endpoint, ...] = (
    *public.ENDPOINTS,
    *login.ENDPOINTS,
    *teams.ENDPOINTS,
    *clarifications.ENDPOINTS,
    *organiser.ENDPOINTS,
    *api.ENDPOINTS,
)


def create_app(site: Site) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        site.judging.start()
        site.boards.rows(public=True)
        noting = asyncio.create_task(note_time())
        yield
        noting.cancel()
        await site.judging.stop()
        site.contest.timekeeper.note(last=True)

    async def note_time() -> None:
        while True:
            site.contest.timekeeper.note()
            await asyncio.sleep(1)

    async def unrouted(request: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else 404
        visit = Visit(site, request)
        visit.viewer = site.authenticator.account_of(visit.token)
        said = "there is no such page" if status == 404 else f"{request.method} is not allowed here"
        return refusal(visit, NotFound(said), status)

    def limit(scope: Scope) -> int:
        # A form may spell each byte of a source with three, and also carries a try's input.
        usual = 3 * site.contest.config.source_limit + 256 * KIB
        visit = Visit(site, Request(scope))
        # A notebook's pictures, or the rest of a zip, are no part of the source.
        uploading = visit.is_multipart and site.authenticator.account_of(visit.token)
        return usual + size_limit(NOTEBOOK) if uploading else usual

    routes = [
        Route(each.path, partial(each.answer, site), methods=[each.method]) for each in ENDPOINTS
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Gate, limit=limit, now=site.contest.now)],
        exception_handlers={HTTPException: unrouted},
        lifespan=lifespan,
    )
