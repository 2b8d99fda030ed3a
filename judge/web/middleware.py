"""What every request passes first: a limit on its size, a note of its arrival, safe headers."""

import time
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge.model.limits import MIB

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
# A client that is cut off while it sends never reads the refusal, so this much is read and dropped.
_DRAINED = 32 * MIB


class SafetyMiddleware:
    """Puts `arrived` and `too_large` in the scope. A request arrives with its last byte, or a
    user could begin one before a deadline and finish it at leisure."""

    def __init__(
        self, app: ASGIApp, limit: Callable[[Scope], int], arrival: Callable[[float], float]
    ) -> None:
        self._app, self._limit, self._arrival = app, limit, arrival

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        chunks, size, more, limit = [], 0, True, self._limit(scope)
        while more and size <= max(limit, _DRAINED):
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            size += len(chunk := message.get("body", b""))
            more = message.get("more_body", False)
            if size <= limit:
                chunks.append(chunk)
        waited = time.monotonic() - scope["last_byte"]
        scope["arrived"], scope["too_large"] = self._arrival(waited), size > limit
        unread = [{"type": "http.request", "body": b"".join(chunks)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, replay, send_safely)
