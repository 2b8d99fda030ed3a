"""A service with a clock: when code is taken, whether it counts, and when the ranks are final."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from judge.contest.config import Config
from judge.contest.problems import relabelled
from judge.contest.records import ContestAccount, ContestSubmission, Lineup
from judge.contest.storage.clarifications import Clarifications
from judge.contest.storage.store import ContestStore
from judge.contest.timing.clock import Clock, Phase
from judge.contest.timing.stored_clock import StoredClock, SystemTime
from judge.languages.program import Language
from judge.model.source import Source
from judge.service.events import Change
from judge.service.problems import ServedProblem
from judge.service.refusals import NotAllowed, NotFound
from judge.service.service import Service


class Contest(Service[ContestAccount, ContestSubmission]):
    def __init__(
        self,
        config: Config,
        store: ContestStore,
        problems: Sequence[ServedProblem],
        languages: Sequence[Language] = (),
        system_time: SystemTime | None = None,
    ) -> None:
        self.config = config
        with store.snapshot():
            super().__init__(store, problems, languages, config.quotas)
            self.clarifications = Clarifications(store, self.events)
            self.stored_clock = StoredClock(
                store,
                Clock(config.duration, config.freeze),
                max((each.time for each in self.submissions.values()), default=0),
                system_time or SystemTime(),
            )
        if self.was_seen_to_begin and (lineup := store.setting("lineup", Lineup)):
            self.problems.reset(relabelled(problems, lineup.labels))
        self.needs_scores = config.rules.kind != "icpc"
        if self.needs_scores and store.setting("was_icpc", bool):
            self.submissions.finish_those_cut_short()
        self._receiving: list[float] = []
        self._announced = self._moment_in_brief()

    def now(self) -> float:
        return self.stored_clock.now()

    @property
    def clock(self) -> Clock:
        return self.stored_clock.clock

    @property
    def phase(self) -> Phase:
        return self.clock.phase(self.now())

    @property
    def was_seen_to_begin(self) -> bool:
        """A start that came while no server ran has been seen by nobody."""
        return self.clock.phase(min(self.stored_clock.reached, self.now())) != "before"

    @property
    def is_frozen(self) -> bool:
        return self.clock.is_frozen(self.now())

    @property
    def undecided(self) -> int:
        """How many submissions that count have no verdict yet."""
        return sum(self.counts(self.submissions[number]) for number in self.submissions.unjudged)

    def counts(self, submission: ContestSubmission) -> bool:
        return not submission.practice and self.accounts[submission.team.lower()].is_ranked

    @property
    def is_under_review(self) -> bool:
        """Whether a rejudge of submissions that count is open."""
        rejudged = self.rejudge.submissions if self.rejudge else ()
        return any(self.counts(self.submissions[each.id]) for each in rejudged)

    @property
    def is_final(self) -> bool:
        """Whether nothing that is under way can move a rank."""
        over = all(self.clock.phase(at) == "over" for at in (self.now(), *self._receiving))
        return over and not (self.undecided or self.is_under_review)

    @contextmanager
    def receiving(self, arrived: float) -> Iterator[None]:
        """Around a request that may become a submission timed at `arrived`."""
        self._receiving.append(arrived)
        try:
            yield
        finally:
            self._receiving.remove(arrived)

    @property
    def teams(self) -> list[ContestAccount]:
        return [account for account in self.accounts.values() if not account.is_admin]

    def team(self, username: str) -> ContestAccount:
        account = self.accounts.get(username.lower())
        if account is None or account.is_admin:
            raise NotFound(f"there is no team {username[:40]!r}")
        return account

    def set_clock(self, clock: Clock) -> None:
        self.stored_clock.set(clock)
        self.tick()

    def tick(self) -> None:
        """Announce the start, the freeze, the end or the last verdict, if one has come."""
        if self._announced != (moment := self._moment_in_brief()):
            self._announced = moment
            self.events.announce(Change("clock"))

    def _moment_in_brief(self) -> tuple[Clock, Phase, bool, bool]:
        return self.clock, self.phase, self.is_frozen, self.is_final

    def require_open(self, account: ContestAccount, at: float) -> None:
        if account.is_admin:
            return
        if account.disqualified:
            raise NotAllowed("your team is disqualified; speak to the organiser")
        if (phase := self.clock.phase(at)) == "before":
            raise NotAllowed("the contest has not started")
        if phase == "paused":
            raise NotAllowed("the contest is paused; send this again when it resumes")

    def submit(
        self,
        team: ContestAccount,
        entry: ServedProblem,
        source: Source,
        arrived: float,
        entry_point: str | None = None,
    ) -> ContestSubmission:
        if team.is_admin:
            raise NotAllowed("only a team can submit; the organiser can try code on the examples")
        self.require_open(team, arrived)
        return self.submissions.add(
            team.username,
            entry.id,
            source,
            arrived,
            entry_point=entry_point,
            elapsed=self.clock.elapsed(arrived),
            practice=self.clock.phase(arrived) == "over",
        )
