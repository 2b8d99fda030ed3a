"""Every form acts once, however often a browser sends it.

Each page that is served has a key of its own, `once`, in all its forms. The same fields with the
same key are a double click, a reload or a resend, and get the first one's answer. A form that was
refused can be sent again. One with no key, as from a program, acts each time.
"""

import asyncio
import hashlib
import hmac
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.service.refusals import NotAllowed, NotSaved
from judge.service.storage.store import ServiceStore
from judge.web.request import AnyRequest, WebRequest

Handler = Callable[[WebRequest[Any, Any]], Awaitable[Response]]
_ANSWERS_KEPT = 1000
_EXPIRED = "this form has expired; allow cookies, reload the page and send it again"


async def read_form(request: AnyRequest) -> None:
    try:
        request.form = await request.raw.form(max_files=200, max_fields=200, max_part_size=8 * MIB)
    except (HTTPException, ValueError):
        raise InputError("the form could not be read; reload the page and send it again") from None


class Forms:
    def __init__(self, store: ServiceStore[Any, Any]) -> None:
        self._store = store
        self._under_way: dict[str, asyncio.Future[Response]] = {}
        # An answer may hold a password or a session, so the disk gets only where it led.
        self._answers: OrderedDict[str, Response] = OrderedDict()

    async def answer(self, request: AnyRequest, handler: Handler) -> Response:
        await read_form(request)
        if request.raw.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise NotAllowed(_EXPIRED)
        if not request.field("once"):
            return await _checked(request, handler)
        content = await _digest(request)
        key = _key(request, content)
        if key in self._answers:
            return self._answers[key]
        if key not in self._under_way:
            if location := self._store.receipt(key):
                return request.redirect(location)
            self._under_way[key] = asyncio.ensure_future(self._act(request, handler, content))
        return await asyncio.shield(self._under_way[key])

    async def _act(self, request: AnyRequest, handler: Handler, content: bytes) -> Response:
        key = _key(request, content)
        try:
            response = await _checked(request, handler)
        finally:
            del self._under_way[key]
        if response.status_code < 400 and not request.changed_nothing:
            # Signing in changes the cookie, and a second click may carry either.
            keys = {key, _key(request, content)}
            self._answers.update(dict.fromkeys(keys, response))
            while len(self._answers) > _ANSWERS_KEPT:
                self._answers.popitem(last=False)
            location = response.headers.get("location", request.raw.url.path)
            with suppress(NotSaved):
                self._store.add_receipts(keys, location)
        return response


async def _checked(request: AnyRequest, handler: Handler) -> Response:
    if not hmac.compare_digest(
        request.field("csrf").encode(errors="replace"), request.csrf.encode()
    ):
        raise NotAllowed(_EXPIRED)
    return await handler(request)


async def _digest(request: AnyRequest) -> bytes:
    parts: list[object] = [request.raw.url.path]
    for name, value in request.form.multi_items():
        if isinstance(value, str):
            parts.append((name, value))
        else:
            parts.append((name, value.filename, hashlib.sha256(await value.read()).digest()))
            await value.seek(0)
    return hashlib.sha256(ascii(parts).encode()).digest()


def _key(request: AnyRequest, content: bytes) -> str:
    return hmac.new(request.token.encode(), content, "sha256").hexdigest()
