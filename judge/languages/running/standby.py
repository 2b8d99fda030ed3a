"""Processes that are started ahead, while the present one works."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from judge.model.errors import JudgeError
from judge.model.limits import Limits
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Process


class Standby:
    """One that was sent no `first_request` has seen no submission, and so can serve any."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._ordered: deque[Callable[[], Process]] = deque()
        self._purpose: object = None

    def expect(
        self, launch: Launch, limits: Limits, count: int = 1, first_request: bytes = b""
    ) -> None:
        """Have that many on their way."""
        purpose = launch, limits, first_request, self._sandbox.hidden
        if purpose != self._purpose:
            self.close()
            self._purpose = purpose
        while len(self._ordered) < count:
            self._ordered.append(self._sandbox.order(launch, limits, first_request=first_request))

    def take(
        self, launch: Launch, limits: Limits, spare: int, first_request: bytes = b""
    ) -> Process:
        self.expect(launch, limits, 1 + spare, first_request)
        return self._ordered.popleft()()

    def close(self) -> None:
        while self._ordered:
            with suppress(JudgeError):
                self._ordered.pop()().close()
