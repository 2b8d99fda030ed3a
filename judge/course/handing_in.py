"""Taking work: what was sent is on the disk before its receipt is given."""

import hashlib
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from judge.classroom.intake.attempts import Attempt
from judge.classroom.intake.solutions import solutions_in
from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.records import STUDENT, CourseAccount, CourseSubmission, LogEntry, Receipt
from judge.model.errors import InputError
from judge.model.limits import MIB, format_size
from judge.model.source import Source
from judge.service.problems import ServedProblem
from judge.service.refusals import NotAllowed, TooLarge
from judge.service.uploads import UploadReader
from judge.submission.picking import open_uploads, relative_name

ROOM = 512 * MIB
"""For all that one student sends in a course."""


@dataclass(frozen=True)
class Parcel:
    """What one hand-in holds."""

    sources: dict[str, Source]
    """By problem."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """As they were sent. Without them, the sources are all."""
    notes: tuple[str, ...] = ()

    @property
    def kept_files(self) -> dict[str, bytes]:
        if self.files:
            return {relative_name(name): content for name, content in self.files.items()}
        return {
            f"{problem.rpartition('/')[2]}/" * (len(self.sources) > 1) + name: text.encode()
            for problem, source in self.sources.items()
            for name, text in source.files.items()
        }


async def read_parcel(
    reader: UploadReader,
    account: CourseAccount,
    served: ServedAssignment,
    files: Mapping[str, bytes],
    language: str | None = None,
    main: str | None = None,
) -> Parcel:
    """Which file solves which problem, as `judge grade` would decide it."""
    if not files:
        raise InputError("no file was chosen; choose your solution's files")
    if len(served.entries) == 1 and (language or main):
        source = await reader.read(account, served.entries[0], files, language, main)
        return Parcel({served.entries[0].id: source}, files)
    return await reader.in_turn(account, partial(_sorted, reader, served, files))


def _sorted(reader: UploadReader, served: ServedAssignment, files: Mapping[str, bytes]) -> Parcel:
    given = {each.content for exercise in served.assignment.exercises for each in exercise.starters}
    targets = [reader.target(entry) for entry in served.entries]
    solutions = solutions_in([Attempt(open_uploads(files))], targets, given)
    both = list(zip(served.entries, solutions, strict=True))
    sources = {entry.id: reader.checked(each.source) for entry, each in both if each.source}
    if not sources:
        raise InputError("; ".join(dict.fromkeys(each.doubt or "" for each in solutions)))
    notes = [f"nothing was taken for {e.problem.title}: {s.doubt}" for e, s in both if s.doubt]
    notes += [note for each in solutions for note in each.notes]
    return Parcel(sources, files, tuple(dict.fromkeys(notes)))


def attempts_left(course: Course, served: ServedAssignment, username: str) -> dict[str, int] | None:
    """By problem. None if there is no limit."""
    if (most := served.assignment.terms.attempts) is None:
        return None
    attempts = course.attempts_of(served, username)
    used = Counter(each.problem for each in attempts if not each.receipt.loaded_by)
    return {entry.id: max(0, most - used[entry.id]) for entry in served.entries}


def require_taken(
    course: Course, served: ServedAssignment, account: CourseAccount, arrived: float
) -> None:
    if not account.has_role(STUDENT):
        raise NotAllowed("only a student can hand in; the staff can try code on the examples")
    if why := course.window(served, account).why_shut(arrived):
        raise NotAllowed(why)


def hand_in(
    course: Course, served: ServedAssignment, account: CourseAccount, parcel: Parcel, arrived: float
) -> Receipt:
    # Reading the files may have taken a while.
    served, account = course.assignment(served.id), course.accounts[account.username.lower()]
    require_taken(course, served, account, arrived)
    course.submissions.throttle.check(account.username)
    parcel = _within_attempts(course, served, account, parcel)
    files = parcel.kept_files
    size = sum(map(len, files.values()))
    if (
        course.bytes_sent.get(account.username, 0) + size > ROOM
        and size > course.quotas.source_limit
    ):
        raise TooLarge(f"you have sent {format_size(ROOM)} in this course; send the code alone")
    receipt = Receipt(
        len(course.receipts) + 1,
        account.username,
        served.id,
        arrived,
        # A deadline lasts to the end of its second.
        math.floor(arrived),
        digest_of(files),
        tuple(files),
        size,
        parcel.notes,
    )
    keep(course, [(receipt, parcel)])
    course.submissions.throttle.count(account.username)
    return receipt


def _within_attempts(
    course: Course, served: ServedAssignment, account: CourseAccount, parcel: Parcel
) -> Parcel:
    """Where attempts are limited, code that has not changed uses none."""
    if (left := attempts_left(course, served, account.username)) is None:
        return parcel
    latest = {each.problem: each.work for each in course.attempts_of(served, account.username)}

    def why_not(entry: ServedProblem) -> str | None:
        if latest.get(entry.id) == work_digest(entry.id, parcel.sources[entry.id]):
            return f"your code for {entry.problem.title} is what you last handed in"
        return (
            None if left[entry.id] else f"you have used all your attempts at {entry.problem.title}"
        )

    whys = {entry.id: why_not(entry) for entry in served.entries if entry.id in parcel.sources}
    refusals = [why for why in whys.values() if why]
    if len(refusals) == len(whys):
        raise NotAllowed("; ".join(refusals))
    sources = {key: parcel.sources[key] for key, why in whys.items() if not why}
    notes = (f"{why}, so that is not a new attempt" for why in refusals)
    return Parcel(sources, parcel.files, (*parcel.notes, *notes))


def keep(
    course: Course, sent: Sequence[tuple[Receipt, Parcel]], log: Sequence[LogEntry] = ()
) -> None:
    """All of them, or none. The receipts must have the next ids."""
    submissions: list[tuple[CourseSubmission, Source]] = []
    for receipt, parcel in sent:
        for problem, source in parcel.sources.items():
            record = CourseSubmission(
                len(course.submissions) + len(submissions) + 1,
                receipt.owner,
                problem,
                source.language,
                source.file_name,
                receipt.time,
                receipt=receipt.id,
                digest=work_digest(problem, source),
            )
            submissions.append((record, source))
    course.store.add_hand_ins([(r, parcel.kept_files) for r, parcel in sent], submissions, log)
    course.index((receipt for receipt, _ in sent), (record for record, _ in submissions))
    for record, _ in submissions:
        course.submissions.follow(record)
    for receipt, _ in sent:
        course.announce_work(receipt.assignment, receipt.owner)


def work_digest(problem: str, source: Source) -> str:
    return hashlib.sha256(f"{problem} {source.digest}".encode()).hexdigest()[:32]


def digest_of(files: Mapping[str, bytes]) -> str:
    """For one file, its own SHA-256. For several, that of their own in the order of their names."""
    digests = [hashlib.sha256(files[name]).hexdigest() for name in sorted(files)]
    return (
        digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()
    )
