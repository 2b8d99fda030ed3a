"""Taking a course site's download as hand-ins."""

import tempfile
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from judge.classroom.intake.roster import Roster, read_roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.solutions import Solution
from judge.classroom.intake.works import Intake, StudentWork, take_in
from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.handing_in import Parcel, digest_of, keep
from judge.course.marking import Marker
from judge.course.members import members_of
from judge.course.records import CourseAccount, Receipt
from judge.files.times import parse_datetime
from judge.model.errors import InputError
from judge.service.uploads import safely_named


@dataclass
class Loaded:
    students: int = 0
    unchanged: int = 0
    untimed: int = 0
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def roster_for(course: Course, served: ServedAssignment) -> Roster | None:
    """An assignment's own, such as Moodle's worksheet for it, comes before the course's."""
    return read_roster(path) if (path := served.assignment.roster) else course.roster


def read_download(
    course: Course, served: ServedAssignment, name: str, content: bytes
) -> tuple[Intake, dict[int, CourseAccount]]:
    """With the account of each line of the roster. It is slow, and changes nothing."""
    roster, students = roster_for(course, served), {a.username: a for a in course.students}
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "download.zip")).write_bytes(content)
        try:
            intake = take_in(served.assignment, path, roster, ())
        except InputError as error:
            raise InputError(str(error).replace(str(path), name[:100])) from None
    rows = members_of(roster, students.values()) if roster else {}
    return intake, {row.row.line: students[username] for username, row in rows.items()}


def load(marker: Marker, intake: Intake, accounts: dict[int, CourseAccount]) -> Loaded:
    """What was loaded before is passed over, so a later download can be loaded whole."""
    course, served = marker.standings.course, marker.served
    loaded, sent, log = Loaded(warnings=list(intake.warnings)), list[tuple[Receipt, Parcel]](), []
    joined = {
        accounts.get(w.student.member.row.line)
        for w in intake.works
        if w.student.member and w.student.hand_in
    }
    for work in intake.works:
        student = work.student
        if student.hand_in is None:
            continue
        if student.member:
            account = accounts.get(student.member.row.line)
        else:
            named = (
                None if student.hand_in.site else course.accounts.get(student.hand_in.id.lower())
            )
            account = named if named in course.students and named not in joined else None
        if account is None:
            loaded.left_out.append(f"{student.name}: {student.doubt or 'not in the course'}")
            continue
        known = {_identity(each.receipt) for each in course.attempts_of(served, account.username)}
        new = [each for each in _hand_ins(marker, account, work) if _identity(each[0]) not in known]
        for receipt, parcel in new:
            sent.append(
                (msgspec.structs.replace(receipt, id=len(course.receipts) + len(sent) + 1), parcel)
            )
            # Until it is judged the mark is blank, unless it was set outright.
            before = marker.standings.of(served, account).mark
            what = f"loaded hand-in {sent[-1][0].id} from a download"
            log.append(
                marker.entry(what, account.username, (before.score, before.arrangement.mark))
            )
        loaded.students += bool(new)
        loaded.unchanged += not new
        loaded.untimed += any(
            r.submitted is None and intake.site is not CourseSite.CANVAS for r, _ in new
        )
    keep(course, sent, log)
    return loaded


def _identity(receipt: Receipt) -> tuple[object, ...]:
    return receipt.digest, receipt.submitted, receipt.flagged_late, *receipt.doubts.items()


def _hand_ins(
    marker: Marker, account: CourseAccount, work: StudentWork
) -> list[tuple[Receipt, Parcel]]:
    """One for each moment at which the student sent something that counts."""
    served, member = marker.served, work.student.member
    # The course's own roster may be the worksheet of another assignment.
    listed = parse_datetime(member.submitted) if member and served.assignment.roster else None
    by_time: dict[tuple[datetime | None, bool], dict[str, Solution]] = defaultdict(dict)
    for entry, solution in zip(served.entries, work.solutions, strict=True):
        if solution.source or solution.doubt:
            by_time[solution.submitted or listed, solution.late][entry.id] = _storable(solution)
    found, zone = [], served.assignment.zone or UTC
    for (time, late), solutions in by_time.items():
        parcel = Parcel({key: each.source for key, each in solutions.items() if each.source})
        files = parcel.kept_files
        receipt = Receipt(
            id=0,
            owner=account.username,
            assignment=served.id,
            time=marker.standings.course.now(),
            submitted=time.replace(tzinfo=time.tzinfo or zone).timestamp() if time else None,
            digest=digest_of(files),
            names=tuple(files),
            size=sum(map(len, files.values())),
            notes=tuple(dict.fromkeys(note for each in solutions.values() for note in each.notes)),
            loaded_by=marker.author.name,
            flagged_late=late,
            team=work.student.team,
            doubts={key: each.doubt for key, each in solutions.items() if each.doubt},
        )
        found.append((receipt, parcel))
    return found


def _storable(solution: Solution) -> Solution:
    try:
        return replace(solution, source=solution.source and safely_named(solution.source))
    except InputError as error:
        return replace(solution, source=None, doubt=str(error))
