"""What a remote pool is waiting for, told to its user each time that the cause changes."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from judge.cluster import delays, presence
from judge.cluster.broker import Broker
from judge.cluster.presence import Worker

_QUIET_SECONDS = 10.0
"""After this long with no result, we say what we are waiting for even if nothing is amiss."""


class Status:
    def __init__(self, broker: Broker, tell: Callable[[str], None]) -> None:
        self.waiting_for = ""
        self._broker, self._teller = broker, tell
        self._warned: set[tuple[str, str]] = set()
        self._progressed = time.monotonic()
        self._expected: dict[str, tuple[Worker, float]] = {}
        """Each worker seen lately, and until when it may only be between two heartbeats."""

    def progressed(self) -> None:
        self._progressed = time.monotonic()

    def outage(self, trouble: str) -> None:
        # No worker can be heard meanwhile, so none is given up.
        self._expect([worker for worker, _ in self._expected.values()])
        self._wait_for(trouble)

    def update(
        self, workers: Sequence[Worker], needs: Mapping[str, set[str]], cannot_send: str
    ) -> None:
        """`needs` has the languages of each job that is waited for."""
        self._warn_of(workers)
        unmet = [need for need in needs.values() if not delays.able_to_take(need, workers)]
        expected = self._expect(workers)
        absent = [need for need in unmet if not delays.able_to_take(need, expected)]
        if cannot_send:
            self._wait_for(cannot_send)
        elif absent:
            self._wait_for(delays.worker_with(min(map(sorted, absent)), workers, self._broker))
        elif unmet:
            return
        elif needs and time.monotonic() - self._progressed > _QUIET_SECONDS:
            self._wait_for(delays.cause_of_quiet(needs, workers))
        else:
            self._wait_for("")

    def _warn_of(self, workers: Sequence[Worker]) -> None:
        for worker in workers:
            for kind, warning in delays.warnings_about(worker):
                if (worker.id, kind) not in self._warned:
                    self._warned.add((worker.id, kind))
                    self._tell(warning)

    def _expect(self, seen: Sequence[Worker]) -> list[Worker]:
        """Gives these, and those that an outage or a flush may have hidden for a moment."""
        now = time.monotonic()
        self._expected = {key: each for key, each in self._expected.items() if each[1] > now}
        self._expected |= {worker.id: (worker, now + presence.LOST_SECONDS) for worker in seen}
        return [worker for worker, _ in self._expected.values()]

    def _wait_for(self, what: str) -> None:
        if what and what != self.waiting_for:
            self._tell(f"waiting for {what}")
        self.waiting_for = what

    def _tell(self, news: str) -> None:
        # The terminal may have gone.
        with suppress(OSError, ValueError):
            self._teller(news)
