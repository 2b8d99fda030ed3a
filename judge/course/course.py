"""A service with assignments: what is set, who takes it, what they handed in, what was decided."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from judge.classroom.assignment.arrangement import Arrangement
from judge.classroom.assignment.fields import read_extension
from judge.classroom.intake.names import squashed
from judge.classroom.intake.roster import Roster, parse_roster
from judge.classroom.intake.students import arrangements_for
from judge.classroom.marking.judging import Result
from judge.course.assignments import ServedAssignment
from judge.course.config import CourseConfig
from judge.course.members import members_of, student_of, with_all_ids
from judge.course.records import (
    STUDENT,
    CourseAccount,
    CourseSubmission,
    LogEntry,
    MarkSheet,
    ProblemAttempt,
    Receipt,
    RegradeRequest,
    RubricItem,
)
from judge.course.storage.store import CourseStore
from judge.course.window import Window, window_of
from judge.languages import registry
from judge.languages.program import Language
from judge.model.errors import did_you_mean
from judge.service.events import Change
from judge.service.refusals import NotAllowed, NotFound
from judge.service.service import Service

Arranged = tuple[dict[str, Arrangement], list[str]]
"""What an assignment file arranges, by student id, and warnings about it."""


class Course(Service[CourseAccount, CourseSubmission]):
    """Its own changes are `assignment` (by id), `published` (the same), `work`
    (assignment/username), `class`, `item` and `files`."""

    runs_all_visible = True
    store: CourseStore

    def __init__(
        self,
        config: CourseConfig,
        store: CourseStore,
        assignments: Sequence[ServedAssignment],
        languages: Sequence[Language] = (),
    ) -> None:
        self.config = config
        self.assignments = {each.id: each for each in assignments}
        entries = [entry for each in assignments for entry in each.entries]
        with store.snapshot():
            super().__init__(store, entries, languages, config.quotas)
            receipts, listed = store.receipts(), store.roster()
            self.items = {each.id: each for each in store.items()}
            self.regrades = {each.id: each for each in store.regrades()}
            self._sheets = {(each.assignment, each.student): each for each in store.sheets()}
            self.published: dict[str, float] = store.setting("published", dict) or {}
        self.receipts: dict[int, Receipt] = {}
        self.attempts: dict[str, dict[str, list[ProblemAttempt]]] = defaultdict(dict)
        """By assignment and student, the earliest first."""
        self.bytes_sent: defaultdict[str, int] = defaultdict(int)
        self.index(receipts, self.submissions.values())
        self.roster = parse_roster(listed[1], Path(listed[0])) if listed else None
        self.students: list[CourseAccount] = []
        """Those who have not been dropped, by name."""
        self.arranged: dict[str, Arranged] = {}
        self.count_class()
        for served in assignments:
            self._offer_languages(served)

    def assignment(self, id: str) -> ServedAssignment:
        known = {key.casefold(): served for key, served in self.assignments.items()}
        if id.casefold() not in known:
            hint = did_you_mean(id[:40], self.assignments)
            raise NotFound(f"there is no assignment {id[:40]!r}{hint}")
        return known[id.casefold()]

    def student(self, username: str) -> CourseAccount:
        """Dropped or not."""
        account = self.accounts.get(username.lower())
        if account is None or account.role != STUDENT:
            raise NotFound(f"there is no student {username[:40]!r}")
        return account

    def name_of(self, username: str) -> str:
        return account.name if (account := self.accounts.get(username.lower())) else username

    def attempts_of(self, served: ServedAssignment, username: str) -> list[ProblemAttempt]:
        """At the problems that are still set."""
        keys = [entry.id for entry in served.entries]
        return [each for each in self.attempts[served.id].get(username, ()) if each.problem in keys]

    def submissions_to(self, served: ServedAssignment) -> list[CourseSubmission]:
        keys = {entry.id for entry in served.entries}
        attempts = (each for own in self.attempts[served.id].values() for each in own)
        return [each.submission for each in attempts if each.submission and each.problem in keys]

    def result(self, submission: CourseSubmission) -> Result | None:
        record = self.submissions.judgement(submission.id)
        return self.store.result(record.id) if record else None

    def is_outdated(self, submission: CourseSubmission) -> bool:
        """Whether it was judged by other tests than today's."""
        record = self.submissions.judgement(submission.id)
        entry = self.problems.get(submission.problem)
        return bool(record and entry and record.fingerprint != entry.fingerprint)

    def sheet(self, served: ServedAssignment, username: str) -> MarkSheet:
        return self._sheets.get((served.id, username)) or MarkSheet(served.id, username)

    @property
    def active(self) -> set[str]:
        """Those whose accounts something depends on."""
        return {*self.bytes_sent, *(student for _, student in self._sheets)}

    def arrangement(
        self, served: ServedAssignment, account: CourseAccount, sheet: MarkSheet
    ) -> Arrangement:
        """The assignment file's, under any extension or mark that was given here."""
        written = self.arranged[served.id][0].get(student_of(account).id, Arrangement())
        if sheet.extension and (deadline := served.assignment.deadline):
            written = replace(written, extension=read_extension(sheet.extension, deadline.zone))
        return written if sheet.mark is None else replace(written, mark=sheet.mark)

    def window(self, served: ServedAssignment, account: CourseAccount) -> Window:
        arrangement = self.arrangement(served, account, self.sheet(served, account.username))
        return window_of(served.assignment, arrangement.extension, self.published.get(served.id))

    def class_window(self, served: ServedAssignment) -> Window:
        """That of anyone with no extension."""
        return window_of(served.assignment, None, self.published.get(served.id))

    def require_open(self, account: CourseAccount, at: float) -> None:
        if account.dropped:
            raise NotAllowed("you are no longer in this course; speak to your teacher")

    def index(self, receipts: Iterable[Receipt], submissions: Iterable[CourseSubmission]) -> None:
        """Those that are on the disk already."""
        attempts = []
        for receipt in receipts:
            self.receipts[receipt.id] = receipt
            self.bytes_sent[receipt.owner] += receipt.size
            attempts += [ProblemAttempt(receipt, problem, None) for problem in receipt.doubts]
        attempts += [ProblemAttempt(self.receipts[s.receipt], s.problem, s) for s in submissions]
        for attempt in attempts:
            own = self.attempts[attempt.receipt.assignment].setdefault(attempt.receipt.owner, [])
            insort(own, attempt, key=lambda each: each.order)

    def save(
        self,
        log: Sequence[LogEntry],
        *,
        sheets: Sequence[MarkSheet] = (),
        items: Sequence[RubricItem] = (),
        regrades: Sequence[RegradeRequest] = (),
    ) -> None:
        """All of it or none. `sheets` must include each that has one of the items."""
        self.store.save(log, sheets=sheets, items=items, regrades=regrades)
        self._sheets |= {(sheet.assignment, sheet.student): sheet for sheet in sheets}
        self.items |= {item.id: item for item in items}
        self.regrades |= {request.id: request for request in regrades}
        for sheet in sheets:
            self.announce_work(sheet.assignment, sheet.student)
        for request in regrades:
            self.announce_work(request.assignment, request.student)
        if items:
            self.events.announce(Change("item"))

    def announce_work(self, assignment: str, student: str) -> None:
        self.events.announce(Change("work", f"{assignment}/{student}"))

    def arrange(
        self,
        served: ServedAssignment,
        accounts: Iterable[CourseAccount],
        roster: Roster | None,
    ) -> Arranged:
        """Raises InputError if the file names someone who could be either of two."""
        if not served.assignment.arrangements:
            return {}, []
        students = [each for each in accounts if each.has_role(STUDENT)]
        rows = members_of(roster, students) if roster else {}
        known = [with_all_ids(each, rows.get(each.username)) for each in students]
        return arrangements_for(known, served.assignment.arrangements)

    def count_class(self) -> None:
        """After accounts have come, gone or been renamed."""
        students = (each for each in self.accounts.values() if each.has_role(STUDENT))
        self.students = sorted(students, key=lambda each: (squashed(each.name), each.username))
        for id, served in self.assignments.items():
            self.arranged[id] = self.arrange(served, self.students, self.roster)
        self.events.announce(Change("class"))

    def set_assignment(self, served: ServedAssignment) -> None:
        self.arranged[served.id] = self.arrange(served, self.students, self.roster)
        self.assignments[served.id] = served
        self._offer_languages(served)
        self.events.announce(Change("assignment", served.id))
        for entry in served.entries:
            self.problems.put(entry)

    def keep_assignments(self, ids: Iterable[str]) -> None:
        """In this order. The work that was handed in to any other stays in the store."""
        before = list(self.assignments)
        self.assignments = {id: self.assignments[id] for id in ids if id in self.assignments}
        for id in before if before != list(self.assignments) else ():
            self.events.announce(Change("assignment", id))

    def _offer_languages(self, served: ServedAssignment) -> None:
        for exercise in served.assignment.exercises:
            suite = exercise.problem.suite
            for name in (*exercise.languages, *([suite.language] if suite else ())):
                self.languages.setdefault(name, registry.named(name))
