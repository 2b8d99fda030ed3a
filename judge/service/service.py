"""The state of a server, which a contest or a course extends with rules of its own.

It is all in memory, but for sources and whole judgements. Each change is written to the store
first, so memory never holds what a restart would lose. One thread uses it, and no method waits.
"""

import time
from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from judge.languages.program import Language
from judge.service.accounts.directory import Accounts
from judge.service.events import Events
from judge.service.problems import Problems, ServedProblem
from judge.service.records import A, S
from judge.service.rejudge import Rejudge
from judge.service.storage.store import ServiceStore
from judge.service.submissions import Submissions


class Quotas(Struct, frozen=True):
    source_limit: int
    """In bytes, for all of a submission's files together."""
    submissions_per_minute: int


class Service(Generic[A, S]):
    runs_all_visible = False
    """Whether a visible group goes on past a failure, so that each case has its cause."""
    needs_scores = True
    """If not, judging stops at the first failure."""

    def __init__(
        self,
        store: ServiceStore[A, S],
        problems: Sequence[ServedProblem],
        languages: Sequence[Language],
        quotas: Quotas,
    ) -> None:
        self.store, self.quotas, self.events = store, quotas, Events()
        self.languages = {language.name: language for language in languages}
        self.problems = Problems(problems, self.events)
        self.rejudge: Rejudge | None = None
        """The one that is open. It is only a preview, so it is not stored."""
        with store.snapshot():
            self.accounts = Accounts(store, self.events)
            self.submissions = Submissions(
                store, self.events, self.problems, quotas.submissions_per_minute
            )

    def now(self) -> float:
        return time.time()

    def require_open(self, account: A, at: float) -> None:
        """Raises unless this account may have code run at that moment."""
