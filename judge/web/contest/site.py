"""What a contest adds to a site."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from functools import partial

from judge.contest.contest import Contest
from judge.contest.records import ContestAccount
from judge.contest.registration import Registration
from judge.contest.results.scoreboards import Scoreboards
from judge.service.judging.dispatch import JudgePool
from judge.web.contest.rendering import Fragments, templates
from judge.web.contest.topics import send_topics
from judge.web.request import WebRequest
from judge.web.site import ServiceSite

_TICK_SECONDS = 0.2


class ContestSite(ServiceSite[ContestAccount]):
    realm = "contest"

    def __init__(self, contest: Contest, pool: JudgePool) -> None:
        super().__init__(contest, pool, templates(), contest.config.id, contest.config.title)
        self.contest = contest
        self.registration = Registration(contest, self.authenticator)
        self.boards = Scoreboards(contest)
        self.fragments = Fragments(contest)
        contest.events.subscribe(partial(send_topics, contest, self.live))

    def render(self, template: str, **context: object) -> str:
        return super().render(template, contest=self.contest, **context)

    def home_of(self, account: ContestAccount) -> str:
        return "/admin" if account.is_admin else "/"

    def role_name(self, role: str) -> str:
        return "the organiser" if role == "admin" else "teams"

    def handling(self, arrived: float, *, acts: bool) -> AbstractContextManager[None]:
        self.contest.stored_clock.note()
        return self.contest.receiving(arrived) if acts else nullcontext()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with super().running():
            self.boards.rows(public=True)
            self.judging.spawn(self._keep_time())
            yield
        self.contest.stored_clock.note(last=True)

    async def _keep_time(self) -> None:
        while True:
            self.contest.tick()
            self.contest.stored_clock.note()
            await asyncio.sleep(_TICK_SECONDS)


ContestRequest = WebRequest[ContestSite, ContestAccount]
