"""Each route says who may use it. Signing in, forms and refusals are handled here for all."""

import base64
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from judge.contest.refusals import (
    NotAllowed,
    NotFound,
    NotSaved,
    NotSignedIn,
    TooFast,
    TooLarge,
)
from judge.model.errors import InputError, JudgeError
from judge.model.limits import format_size
from judge.web.forms import Handler
from judge.web.rendering import refusal_sentence
from judge.web.site import Site
from judge.web.visit import Visit

_STATUSES = (
    (NotSignedIn, 401),
    (NotAllowed, 403),
    (NotFound, 404),
    (TooLarge, 413),
    (TooFast, 429),
    (InputError, 400),
    (NotSaved, 507),
    (JudgeError, 503),
)


@dataclass(frozen=True)
class Endpoint:
    method: Literal["GET", "POST", "PATCH"]
    path: str
    who: Literal["anyone", "signed in", "admin"]
    handler: Handler

    async def answer(self, site: Site, request: Request) -> Response:
        visit = Visit(site, request)
        site.contest.timekeeper.note()
        try:
            if self.method == "GET":
                await self._admit(visit)
                return await self.handler(visit)
            with site.contest.receiving(visit.arrived):
                await self._admit(visit)
                if not _is_api(request):
                    return await site.forms.answer(visit, self.handler)
                _check_origin(visit)
                return await self.handler(visit)
        except (InputError, JudgeError) as error:
            return refusal(visit, error)
        finally:
            await visit.form.close()

    async def _admit(self, visit: Visit) -> None:
        await (_admit_to_api if _is_api(visit.request) else _admit_to_page)(visit)
        if self.who != "anyone" and not visit.account.is_admin and self.who == "admin":
            raise NotAllowed("this is for the organiser")
        if visit.request.scope["too_large"]:
            limit = format_size(visit.contest.config.source_limit)
            raise TooLarge(f"this is too large to send; a source may have up to {limit}")


def _is_api(request: Request) -> bool:
    return f"{request.scope['path']}/".startswith("/api/")


async def _admit_to_page(visit: Visit) -> None:
    visit.viewer = visit.site.authenticator.account_of(visit.token)


async def _admit_to_api(visit: Visit) -> None:
    if not (header := visit.request.headers.get("authorization")):
        return
    scheme, _, encoded = header.partition(" ")
    try:
        pair = base64.b64decode(encoded.strip(), validate=True)
    except ValueError:
        pair = b""
    if scheme.lower() != "basic" or b":" not in pair:
        raise NotSignedIn("sign in with HTTP Basic")
    try:
        text = pair.decode()
    except UnicodeDecodeError:
        text = pair.decode("latin-1")
    username, _, password = text.partition(":")
    visit.viewer = await visit.site.authenticator.check(username, password, visit.address)


def _check_origin(visit: Visit) -> None:
    """A browser may remember Basic sign-in, but lets no other site post JSON with it."""
    headers = visit.request.headers
    if "origin" in headers and not headers.get("content-type", "").startswith("application/json"):
        raise NotAllowed("send this as application/json")


def status_of(error: Exception) -> int:
    return next(status for kind, status in _STATUSES if isinstance(error, kind))


def refusal(visit: Visit, error: Exception, status: int | None = None) -> Response:
    status, request = status or status_of(error), visit.request
    message = str(error).encode(errors="replace").decode()
    response: Response
    if _is_api(request):
        response = JSONResponse({"code": status, "message": message}, status)
        if status == 401:
            response.headers["www-authenticate"] = 'Basic realm="contest", charset="UTF-8"'
    elif visit.is_live:
        response = PlainTextResponse(refusal_sentence(message), status)
    elif status == 401:
        back = request.scope["path"] if request.method == "GET" else "/"
        response = visit.redirect(f"/login?next={quote(back)}")
    else:
        response = visit.page("refusal.html", status, message=message)
    if isinstance(error, TooFast):
        response.headers["retry-after"] = str(error.seconds)
    return response
