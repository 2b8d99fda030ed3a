"""Which student each marker has open, so that two do not mark the same one."""

import time

_SECONDS = 300


class MarkerPresence:
    def __init__(self) -> None:
        self._open: dict[str, tuple[str, str, float]] = {}

    def note(self, marker: str, assignment: str, student: str) -> None:
        self._open[marker] = assignment, student, time.monotonic()

    def others(self, marker: str, assignment: str) -> dict[str, str]:
        """By student, another marker who opened them lately."""
        lately = time.monotonic() - _SECONDS
        return {
            student: other
            for other, (its, student, since) in self._open.items()
            if other != marker and its == assignment and since > lately
        }
