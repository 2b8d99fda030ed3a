"""Each route says who may use it. Signing in, forms and refusals are handled here for all."""

import base64
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from judge.model.errors import InputError, JudgeError
from judge.model.limits import format_size
from judge.service.refusals import (
    Conflict,
    NotAllowed,
    NotFound,
    NotSaved,
    NotSignedIn,
    TooFast,
    TooLarge,
)
from judge.web.forms import Forms, Handler
from judge.web.rendering import refusal_sentence
from judge.web.request import AnyRequest
from judge.web.site import ServiceSite

_STATUSES = (
    (NotSignedIn, 401),
    (NotAllowed, 403),
    (NotFound, 404),
    (Conflict, 409),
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
    who: str
    """`anyone`, `signed in`, or a role."""
    handler: Handler

    async def answer(self, site: ServiceSite[Any], forms: Forms, raw: Request) -> Response:
        request = AnyRequest(site, raw)
        try:
            with site.handling(request.arrived, acts=self.method != "GET"):
                await self._admit(request)
                if self.method == "GET":
                    return await self.handler(request)
                if not _is_api(raw):
                    return await forms.answer(request, self.handler)
                _check_origin(request)
                return await self.handler(request)
        except (InputError, JudgeError) as error:
            return refusal(request, error)
        finally:
            await request.form.close()

    async def _admit(self, request: AnyRequest) -> None:
        await (_admit_to_api if _is_api(request.raw) else _admit_to_page)(request)
        if self.who != "anyone":
            account = request.account
            if self.who != "signed in" and not account.has_role(self.who):
                raise NotAllowed(f"this is for {request.site.role_name(self.who)}")
        if request.raw.scope["too_large"]:
            source = format_size(request.site.service.quotas.source_limit)
            upload = format_size(request.site.upload_limit(request.viewer))
            raise TooLarge(
                f"this is too large to send; a source may have up to {source}, "
                f"and an upload {upload}"
            )


def _is_api(raw: Request) -> bool:
    return f"{raw.scope['path']}/".startswith("/api/")


async def _admit_to_page(request: AnyRequest) -> None:
    request.viewer = request.site.sessions.account_of(request.token)


async def _admit_to_api(request: AnyRequest) -> None:
    if header := request.raw.headers.get("authorization"):
        username, password = basic_pair(header)
        request.viewer = await request.site.authenticator.check(username, password, request.address)


def basic_pair(header: str) -> tuple[str, str]:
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
    return username, password


def _check_origin(request: AnyRequest) -> None:
    """A browser may remember Basic sign-in, but lets no other site post JSON with it."""
    headers = request.raw.headers
    if "origin" in headers and not headers.get("content-type", "").startswith("application/json"):
        raise NotAllowed("send this as application/json")


def status_of(error: Exception) -> int:
    return next(status for kind, status in _STATUSES if isinstance(error, kind))


def refusal(request: AnyRequest, error: Exception, status: int | None = None) -> Response:
    status, raw = status or status_of(error), request.raw
    message = str(error).encode(errors="replace").decode()
    response: Response
    if _is_api(raw):
        response = JSONResponse({"code": status, "message": message}, status)
        if status == 401:
            response.headers["www-authenticate"] = (
                f'Basic realm="{request.site.realm}", charset="UTF-8"'
            )
    elif request.is_live:
        response = PlainTextResponse(refusal_sentence(message), status)
    elif status == 401:
        back = raw.scope["path"] if raw.method == "GET" else "/"
        response = request.redirect(f"/login?next={quote(back)}")
    else:
        response = request.page("refusal.html", status, message=message)
    if isinstance(error, TooFast):
        response.headers["retry-after"] = str(error.seconds)
    return response
