"""Server-sent events. Each is only a topic's name: the page then asks for what it may see."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from judge.contest.boards import moves_board
from judge.contest.contest import Contest
from judge.contest.records import Account, Change

_KEEP_ALIVE = 20
_ADMINS, _PUBLIC = " admins", " public"
# A topic that concerns a whole room is sent at most once in so many seconds.
_SPACING = {"board": 2.0, "queue": 0.5}
# Each page that hears one asks for itself again, so a large room hears them less often.
_PAGES_A_SECOND = 100


@dataclass(eq=False)
class _Listener:
    topics: set[str] = field(default_factory=set)
    wake: asyncio.Event = field(default_factory=asyncio.Event)


class Live:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._audiences: defaultdict[str, set[_Listener]] = defaultdict(set)
        self._resting: dict[tuple[str, str], bool] = {}
        """For each audience and topic that was sent lately, whether it is due again."""
        self._closed = False
        contest.listeners.append(self._notice)

    def is_connected(self, username: str) -> bool:
        return bool(self._audiences.get(username))

    def close(self) -> None:
        self._closed = True
        self._send("", [_ADMINS, _PUBLIC])

    async def stream(self, viewer: Account | None) -> AsyncIterator[str]:
        listener = _Listener()
        audiences = [_ADMINS if viewer and viewer.is_admin else _PUBLIC]
        audiences += [viewer.username] if viewer else []
        for audience in audiences:
            self._audiences[audience].add(listener)
        self._count_again(viewer)
        try:
            yield "retry: 2000\n\n"
            while not self._closed and is_current(self._contest, viewer):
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
        """The organiser's pages say which teams are connected."""
        if viewer and not viewer.is_admin and not self._closed:
            self._send_spaced("queue", _ADMINS)

    def _notice(self, change: Change) -> None:
        contest = self._contest
        for audience in (_ADMINS, _PUBLIC):
            if moves_board(contest, change, public=audience == _PUBLIC):
                self._send_spaced("board", audience)
        self._send_spaced("queue", _ADMINS)
        if change.kind in ("submission", "ruling", "explanation"):
            self._send("submissions", [contest.submissions[int(change.key)].team])
        elif change.kind == "clarification":
            message = contest.clarifications[int(change.key)]
            self._send("clarifications", [*(message.teams or [_PUBLIC]), _ADMINS])
        elif change.kind == "team":
            self._send("clock", [change.key])
        elif change.kind in ("clock", "problem"):
            self._send(change.kind, [_ADMINS, _PUBLIC])

    def _send(self, topic: str, audiences: Iterable[str]) -> None:
        for audience in audiences:
            for listener in self._audiences.get(audience, ()):
                listener.topics.add(topic)
                listener.wake.set()

    def _send_spaced(self, topic: str, audience: str) -> None:
        def rested() -> None:
            if self._resting.pop(key):
                self._send_spaced(topic, audience)

        if (key := (audience, topic)) in self._resting:
            self._resting[key] = True
        elif self._audiences.get(audience):
            self._resting[key] = False
            self._send(topic, [audience])
            rest = max(_SPACING[topic], len(self._audiences[audience]) / _PAGES_A_SECOND)
            asyncio.get_running_loop().call_later(rest, rested)


def is_current(contest: Contest, viewer: Account | None) -> bool:
    """Whether the password with which a stream was opened still stands."""
    if viewer is None:
        return True
    return contest.accounts[viewer.username.lower()].password_hash == viewer.password_hash
