"""Everything that a served service is made of, and what its subclass must say of it."""

import time
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import Any, Generic

from judge.languages.scanning.files import NOTEBOOK
from judge.service.accounts.authentication import Authenticator
from judge.service.accounts.sessions import Sessions
from judge.service.judging.dispatch import JudgePool
from judge.service.judging.judging import Judging
from judge.service.judging.rejudging import Rejudging
from judge.service.judging.trials import TrialRuns
from judge.service.live import LiveEvents
from judge.service.records import A
from judge.service.service import Service
from judge.service.uploads import UploadReader
from judge.submission.files import size_limit
from judge.web.rendering import Templates


class ServiceSite(Generic[A]):
    realm = "judge"
    """For HTTP Basic."""

    def __init__(
        self, service: Service[A, Any], pool: JudgePool, templates: Templates, id: str, title: str
    ) -> None:
        self.service, self.pool, self.templates = service, pool, templates
        self.id, self.title = id, title
        self.authenticator = Authenticator(service.accounts)
        self.sessions = Sessions(service.store, service.accounts)
        self.uploads = UploadReader(service)
        self.judging = Judging(service, pool)
        self.trials = TrialRuns(service, self.judging.dispatcher)
        self.rejudging = Rejudging(service, self.judging)
        self.live = LiveEvents(service)

    def render(self, template: str, **context: object) -> str:
        return self.templates.render(template, **context)

    def jobs(self) -> dict[str, object]:
        """For jobs.html."""
        queue = self.judging.dispatcher
        listed = {"running": queue.running, "waiting": queue.waiting}
        return {"pool": self.pool, "faults": self.judging.faults, "now": time.time(), **listed}

    def home_of(self, account: A) -> str:
        return "/"

    def role_name(self, role: str) -> str:
        return f"the {role}"

    def arrival(self, waited: float) -> float:
        """The time of a request that is read now, and reached this machine `waited` seconds ago."""
        return self.service.now()

    def upload_limit(self, account: A | None) -> int:
        return size_limit(NOTEBOOK)

    def handling(self, arrived: float, *, acts: bool) -> AbstractContextManager[None]:
        """Around each request. One that `acts` may change something."""
        return nullcontext()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.judging.start()
        yield
        await self.judging.stop()

    def end_streams(self) -> None:
        """They would otherwise keep the server from stopping."""
        self.live.close()
