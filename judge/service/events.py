"""Telling the parts of a server that something has changed."""

from collections.abc import Callable

from msgspec import Struct


class Change(Struct, frozen=True, gc=False):
    """A note that something is worth reading again."""

    kind: str
    """account, problem, submission, judgement, explanation or queue, or one of a server's own."""
    key: str = ""
    """A username or an id. For a judgement or an explanation, it is the submission's."""


class Events:
    def __init__(self) -> None:
        self._listeners: list[Callable[[Change], None]] = []

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def announce(self, change: Change) -> None:
        for listener in self._listeners:
            listener(change)
