"""Server-sent events. Each is only a topic's name: the page then asks for what it may see."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from judge.service.events import Change
from judge.service.records import Account
from judge.service.service import Service

_KEEP_ALIVE = 20
STAFF, PUBLIC = " staff", " public"
"""Audiences. Each username is one too, and none has a space."""
_QUEUE_SECONDS = 0.5
# Each page that hears one asks for itself again, so a large room hears them less often.
_PAGES_A_SECOND = 100


@dataclass(eq=False)
class _Listener:
    topics: set[str] = field(default_factory=set)
    wake: asyncio.Event = field(default_factory=asyncio.Event)


class LiveEvents:
    def __init__(self, service: Service[Any, Any]) -> None:
        self._service = service
        self._audiences: defaultdict[str, set[_Listener]] = defaultdict(set)
        self._resting: dict[tuple[str, str], bool] = {}
        """For each audience and topic that was sent lately, whether it is due again."""
        self._closed = False
        service.events.subscribe(self._notice)

    def is_connected(self, username: str) -> bool:
        return bool(self._audiences.get(username))

    def close(self) -> None:
        self._closed = True
        self.send("", [STAFF, PUBLIC])

    async def stream(self, viewer: Account | None) -> AsyncIterator[str]:
        listener = _Listener()
        audiences = [STAFF if viewer and viewer.is_staff else PUBLIC]
        audiences += [viewer.username] if viewer else []
        for audience in audiences:
            self._audiences[audience].add(listener)
        self._count_again(viewer)
        try:
            yield "retry: 2000\n\n"
            while not self._closed and self._service.accounts.is_current(viewer):
                topics, listener.topics = listener.topics, set()
                listener.wake.clear()
                yield "".join(f"data: {topic}\n\n" for topic in sorted(topics)) or ":\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(_KEEP_ALIVE):
                        await listener.wake.wait()
        finally:
            for audience in audiences:
                self._audiences[audience].discard(listener)
            self._count_again(viewer)

    def _count_again(self, viewer: Account | None) -> None:
        """The staff's pages say who is connected."""
        if viewer and not viewer.is_staff and not self._closed:
            self.send_spaced("queue", STAFF, _QUEUE_SECONDS)

    def _notice(self, change: Change) -> None:
        self.send_spaced("queue", STAFF, _QUEUE_SECONDS)
        if change.kind in ("submission", "judgement", "explanation"):
            self.send("submissions", [self._service.submissions[int(change.key)].owner])
        elif change.kind == "problem":
            self.send("problem", [STAFF, PUBLIC])

    def send(self, topic: str, audiences: Iterable[str]) -> None:
        for audience in audiences:
            for listener in self._audiences.get(audience, ()):
                listener.topics.add(topic)
                listener.wake.set()

    def send_spaced(self, topic: str, audience: str, seconds: float) -> None:
        """At most once in so many seconds, for a topic that concerns a whole room."""

        def rested() -> None:
            if self._resting.pop(key):
                self.send_spaced(topic, audience, seconds)

        if (key := (audience, topic)) in self._resting:
            self._resting[key] = True
        elif self._audiences.get(audience):
            self._resting[key] = False
            self.send(topic, [audience])
            rest = max(seconds, len(self._audiences[audience]) / _PAGES_A_SECOND)
            asyncio.get_running_loop().call_later(rest, rested)
