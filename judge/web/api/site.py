"""A contest's site with the Contest API beside its pages."""

from msgspec import Raw

from judge.contest.contest import Contest
from judge.contest.records import ContestAccount
from judge.contest.scoring import ScoreRow
from judge.service.judging.dispatch import JudgePool
from judge.web.api.feed import Feed
from judge.web.contest.site import ContestSite
from judge.web.request import WebRequest


class ApiSite(ContestSite):
    def __init__(self, contest: Contest, pool: JudgePool) -> None:
        super().__init__(contest, pool)
        self.feed = Feed(contest, self.boards)
        self.api_boards: dict[tuple[bool, bool], tuple[list[ScoreRow], Raw]] = {}
        """The rows with their JSON, by whether they are public and whether for older tools."""

    def end_streams(self) -> None:
        super().end_streams()
        self.feed.close()


ApiRequest = WebRequest[ApiSite, ContestAccount]
