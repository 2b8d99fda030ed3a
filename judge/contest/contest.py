"""The state of a contest, and every way in which it changes.

It is all in memory, but for sources and whole judgements. Each change is written to the store
first, so memory never holds what a restart would lose. One thread uses it, and no method waits.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from judge.contest import accounts
from judge.contest.clock import Clock, Phase
from judge.contest.config import Config
from judge.contest.passwords import hashed, new_password
from judge.contest.problems import Entry
from judge.contest.records import Account, Change, Clarification, Ruling, Submission
from judge.contest.refusals import NotAllowed, NotFound
from judge.contest.store import Store
from judge.contest.throttle import Throttle
from judge.contest.timekeeper import SystemTime, Timekeeper
from judge.languages.program import Language
from judge.model.errors import InputError, did_you_mean
from judge.model.judgement import Judgement, Verdict
from judge.model.source import Source

TEXT_LENGTH = 4000


class Result(Struct, frozen=True):
    """A judgement that is not yet a ruling."""

    submission: int
    judgement: Judgement
    fingerprint: str
    started: float
    ended: float


class Contest:
    def __init__(
        self,
        config: Config,
        store: Store,
        entries: Sequence[Entry],
        languages: Sequence[Language] = (),
        system_time: SystemTime | None = None,
    ) -> None:
        self.config, self.store = config, store
        self.entries = {entry.id: entry for entry in entries}
        self.languages = {language.name: language for language in languages}
        self.listeners: list[Callable[[Change], None]] = []
        saved = store.snapshot()
        self.timekeeper = Timekeeper(
            store,
            saved.clock or Clock(config.duration, config.freeze),
            max(saved.reached, 0, *(each.time for each in saved.submissions)),
            system_time or SystemTime(),
        )
        self.earlier_rules, self.earlier_lineup = saved.rules, saved.lineup
        self.accounts = {account.username.lower(): account for account in saved.accounts}
        """By username in lower case."""
        self.submissions = {each.id: each for each in saved.submissions}
        self.by_team: defaultdict[str, list[Submission]] = defaultdict(list)
        for submission in saved.submissions:
            self.by_team[submission.team].append(submission)
        self.rulings: dict[int, list[Ruling]] = {}
        """Each judged submission's, the oldest first."""
        for ruling in saved.rulings:
            self.rulings.setdefault(ruling.submission, []).append(ruling)
        self.clarifications = {each.id: each for each in saved.clarifications}
        self.unjudged = {each.id for each in saved.submissions if self._awaits_verdict(each)}
        self.is_under_review = False
        """Whether a rejudge of submissions that count is open."""
        self._receiving: list[float] = []
        self._last_ruling = len(saved.rulings)
        self._submitting = Throttle("submissions", config.submissions_per_minute)
        self._asking = Throttle("questions", 10)
        self._announced = self._moment_in_brief()

    def announce(self, change: Change) -> None:
        for listener in self.listeners:
            listener(change)

    def now(self) -> float:
        return self.timekeeper.now()

    @property
    def clock(self) -> Clock:
        return self.timekeeper.clock

    @property
    def phase(self) -> Phase:
        return self.clock.phase(self.now())

    @property
    def was_seen_to_begin(self) -> bool:
        """A start that came while no server ran has been seen by nobody."""
        return self.clock.phase(min(self.timekeeper.reached, self.now())) != "before"

    @property
    def is_frozen(self) -> bool:
        return self.clock.is_frozen(self.now())

    @property
    def undecided(self) -> int:
        """How many submissions that count have no verdict yet."""
        return sum(self.counts(self.submissions[number]) for number in self.unjudged)

    def counts(self, submission: Submission) -> bool:
        return not submission.practice and self.accounts[submission.team.lower()].is_ranked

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

    def _awaits_verdict(self, submission: Submission) -> bool:
        ruling = self.ruling(submission.id)
        return submission.problem in self.entries and (not ruling or ruling.verdict is Verdict.JE)

    @property
    def teams(self) -> list[Account]:
        return [account for account in self.accounts.values() if not account.is_admin]

    def ruling(self, submission: int) -> Ruling | None:
        rulings = self.rulings.get(submission)
        return rulings[-1] if rulings else None

    def entry(self, name: str) -> Entry:
        """By id, label or alias, in any letter case."""
        entries = self.entries.values()
        known = {alias.casefold(): e for e in entries for alias in e.problem.aliases}
        known |= {e.label.casefold(): e for e in entries} | {e.id.casefold(): e for e in entries}
        if name.casefold() in known:
            return known[name.casefold()]
        raise NotFound(f"there is no problem {name[:40]!r}{did_you_mean(name[:40], self.entries)}")

    def team(self, username: str) -> Account:
        account = self.accounts.get(username.lower())
        if account is None or account.is_admin:
            raise NotFound(f"there is no team {username[:40]!r}")
        return account

    def source(self, submission: Submission) -> Source:
        return self.store.source(submission.id)

    def set_clock(self, clock: Clock) -> None:
        self.timekeeper.set(clock)
        self.tick()

    def tick(self) -> None:
        """Announce the start, the freeze, the end or the last verdict, if one has come."""
        if self._announced != (moment := self._moment_in_brief()):
            self._announced = moment
            self.announce(Change("clock"))

    def _moment_in_brief(self) -> tuple[Clock, Phase, bool, bool]:
        return self.clock, self.phase, self.is_frozen, self.is_final

    def set_entry(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        self.announce(Change("problem", entry.id))

    def save_accounts(self, changed: Sequence[Account]) -> None:
        self.store.save_accounts(changed)
        for account in changed:
            self.accounts[account.username.lower()] = account
            self.announce(Change("team", account.username))

    def remove_account(self, account: Account) -> None:
        """Before the contest is served, and only one that has not taken part."""
        self.store.remove_account(account.username)
        del self.accounts[account.username.lower()]

    def add_team(self, username: str, name: str, password_hash: str) -> Account:
        username = username.strip() or accounts.free_username(self.accounts)
        name = accounts.checked_name(name)
        if accounts.checked_username(username).lower() in self.accounts:
            raise InputError(f"the username '{username}' is taken; choose another")
        if accounts.name_key(name) in {accounts.name_key(team.name) for team in self.teams}:
            raise InputError(f"a team is already called '{name}'; choose another name")
        if len(self.accounts) >= accounts.MAX_ACCOUNTS:
            raise NotAllowed("the contest is full")
        account = Account(username, name, "team", password_hash, practice_only=self.phase == "over")
        self.save_accounts([account])
        return account

    def reset_password(self, team: Account) -> accounts.Slip:
        password = new_password()
        self.save_accounts([replace(team, password_hash=hashed(password))])
        return accounts.Slip(team.username, password, team.role, team.name)

    def require_open(self, account: Account, at: float) -> None:
        """Raises unless this account may have code run at that moment."""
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
        team: Account,
        entry: Entry,
        source: Source,
        arrived: float,
        entry_point: str | None = None,
    ) -> Submission:
        if team.is_admin:
            raise NotAllowed("only a team can submit; the organiser can try code on the examples")
        self.require_open(team, arrived)
        self._submitting.check(team.username)
        submission = Submission(
            id=len(self.submissions) + 1,
            team=team.username,
            problem=entry.id,
            language=source.language,
            file_name=source.file_name,
            time=arrived,
            elapsed=self.clock.elapsed(arrived),
            practice=self.clock.phase(arrived) == "over",
            entry_point=entry_point,
        )
        self.store.add_submissions([(submission, source)])
        self._submitting.count(team.username)
        self.submissions[submission.id] = submission
        self.by_team[team.username].append(submission)
        self.unjudged.add(submission.id)
        self.announce(Change("submission", str(submission.id)))
        return submission

    def rule(self, results: Sequence[Result]) -> None:
        """Make these judgements stand: all of them, or none."""
        rulings = [_ruling(n, result) for n, result in enumerate(results, self._last_ruling + 1)]
        self.store.add_rulings(zip(rulings, (result.judgement for result in results), strict=True))
        self._last_ruling += len(rulings)
        for ruling in rulings:
            self.rulings.setdefault(ruling.submission, []).append(ruling)
            if not self._awaits_verdict(self.submissions[ruling.submission]):
                self.unjudged.discard(ruling.submission)
            self.announce(Change("ruling", str(ruling.submission)))

    def clarify(
        self,
        author: Account,
        text: str,
        problem: str | None = None,
        recipients: Sequence[str] = (),
        reply_to: int | None = None,
    ) -> Clarification:
        """A team's question, or the organiser's word to some teams or, with none named, to all."""
        text = text.replace("\r\n", "\n").replace("\0", "").strip()
        if not 0 < len(text) <= TEXT_LENGTH:
            raise InputError(f"write a message of 1 to {TEXT_LENGTH:,} characters")
        earlier = self.clarifications.get(reply_to or 0)
        if reply_to is not None and not (earlier and earlier.is_for(author)):
            raise InputError(f"there is no clarification {reply_to} to reply to")
        if not author.is_admin:
            if recipients:
                raise NotAllowed("a team can write to the organiser alone")
            if problem and self.phase == "before":
                raise NotAllowed("the contest has not started")
            self._asking.take(author.username)
        clarification = Clarification(
            id=len(self.clarifications) + 1,
            sender=None if author.is_admin else author.username,
            recipients=tuple(dict.fromkeys(self.team(each).username for each in recipients)),
            reply_to=reply_to,
            problem=self.entry(problem).id if problem else earlier.problem if earlier else None,
            text=text,
            time=self.now(),
            elapsed=self.clock.elapsed(self.now()),
        )
        self.store.add_clarification(clarification)
        self.clarifications[clarification.id] = clarification
        self.announce(Change("clarification", str(clarification.id)))
        return clarification


def _ruling(number: int, result: Result) -> Ruling:
    judgement = result.judgement
    return Ruling(
        id=number,
        submission=result.submission,
        verdict=judgement.verdict,
        score=judgement.score or 0,
        groups={group.name: group.score for group in judgement.groups if group.score},
        slowest_ms=max((case.time_ms for case in judgement.cases), default=0),
        fingerprint=result.fingerprint,
        started=result.started,
        ended=result.ended,
    )
