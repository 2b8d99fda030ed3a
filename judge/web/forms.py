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

from starlette.exceptions import HTTPException
from starlette.responses import Response

from judge.contest.refusals import NotAllowed, NotSaved
from judge.contest.store import Store
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.web.visit import Visit

Handler = Callable[[Visit], Awaitable[Response]]
_ANSWERS_KEPT = 1000
_EXPIRED = "this form has expired; allow cookies, reload the page and send it again"


async def read_form(visit: Visit) -> None:
    try:
        visit.form = await visit.request.form(max_files=200, max_fields=20, max_part_size=8 * MIB)
    except (HTTPException, ValueError):
        raise InputError("the form could not be read; reload the page and send it again") from None


class Forms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._under_way: dict[str, asyncio.Future[Response]] = {}
        # An answer may hold a password or a session, so the disk gets only where it led.
        self._answers: OrderedDict[str, Response] = OrderedDict()

    async def answer(self, visit: Visit, handler: Handler) -> Response:
        await read_form(visit)
        if visit.request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise NotAllowed(_EXPIRED)
        if not visit.field("once"):
            return await _checked(visit, handler)
        content = await _digest(visit)
        key = _key(visit, content)
        if key in self._answers:
            return self._answers[key]
        if key not in self._under_way:
            if location := self._store.receipt(key):
                return visit.redirect(location)
            self._under_way[key] = asyncio.ensure_future(self._act(visit, handler, content))
        return await asyncio.shield(self._under_way[key])

    async def _act(self, visit: Visit, handler: Handler, content: bytes) -> Response:
        key = _key(visit, content)
        try:
            response = await _checked(visit, handler)
        finally:
            del self._under_way[key]
        if response.status_code < 400 and not visit.changed_nothing:
            # Signing in changes the cookie, and a second click may carry either.
            keys = {key, _key(visit, content)}
            self._answers.update(dict.fromkeys(keys, response))
            while len(self._answers) > _ANSWERS_KEPT:
                self._answers.popitem(last=False)
            location = response.headers.get("location", visit.request.url.path)
            with suppress(NotSaved):
                self._store.add_receipts(keys, location)
        return response


async def _checked(visit: Visit, handler: Handler) -> Response:
    if not hmac.compare_digest(visit.field("csrf").encode(errors="replace"), visit.csrf.encode()):
        raise NotAllowed(_EXPIRED)
    return await handler(visit)


async def _digest(visit: Visit) -> bytes:
    parts: list[object] = [visit.request.url.path]
    for name, value in visit.form.multi_items():
        if isinstance(value, str):
            parts.append((name, value))
        else:
            parts.append((name, value.filename, hashlib.sha256(await value.read()).digest()))
            await value.seek(0)
    return hashlib.sha256(ascii(parts).encode()).digest()


def _key(visit: Visit, content: bytes) -> str:
    return hmac.new(visit.token.encode(), content, "sha256").hexdigest()
