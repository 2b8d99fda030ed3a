"""Everything that a served contest is made of."""

from msgspec import Raw

from judge.contest.authentication import Authenticator
from judge.contest.boards import Boards
from judge.contest.contest import Contest
from judge.contest.intake import Intake
from judge.contest.judging import Judging
from judge.contest.problems import Judges
from judge.contest.rejudging import Rejudging
from judge.contest.scoring import Row
from judge.web.api.feed import Feed
from judge.web.forms import Forms
from judge.web.live import Live
from judge.web.rendering import Renderer


class Site:
    def __init__(self, contest: Contest, pool: Judges) -> None:
        self.contest = contest
        self.pool = pool
        self.authenticator = Authenticator(contest)
        self.forms = Forms(contest.store)
        self.boards = Boards(contest)
        self.intake = Intake(contest)
        self.judging = Judging(contest, pool)
        self.rejudging = Rejudging(contest, self.judging)
        self.live = Live(contest)
        self.feed = Feed(contest, self.boards)
        self.renderer = Renderer(contest)
        self.api_boards: dict[tuple[bool, bool], tuple[list[Row], Raw]] = {}
        """The rows with their JSON, by whether they are public and whether for older tools."""

    def end_streams(self) -> None:
        """They would otherwise keep the server from stopping."""
        self.live.close()
        self.feed.close()
