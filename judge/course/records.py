"""What a course remembers. Moments are seconds since 1970."""

from msgspec import Struct

from judge.service.records import Account, SubmissionRecord

STUDENT, ASSISTANT, TEACHER = ROLES = "student", "assistant", "teacher"
STAFF, MEMBER = "staff", "member"
"""What a route may ask for in place of one role."""


class CourseAccount(Account, frozen=True):
    student_id: str = ""
    numbers: tuple[str, ...] = ()
    logins: tuple[str, ...] = ()
    """These three are the roster's."""
    rostered: bool = False
    """Whether a roster has listed it, so that a later one can drop it."""
    dropped: bool = False

    def has_role(self, role: str) -> bool:
        wider = MEMBER, STAFF if self.role != STUDENT else MEMBER
        return not self.dropped and role in (self.role, *wider)

    @property
    def is_staff(self) -> bool:
        return self.has_role(STAFF)

    @property
    def is_teacher(self) -> bool:
        return self.has_role(TEACHER)

    @property
    def email(self) -> str:
        return next((login for login in self.logins if "@" in login), "")


class Receipt(Struct, frozen=True):
    """One hand-in. It has a submission for each problem that it solves."""

    id: int
    owner: str
    assignment: str
    time: float
    submitted: float | None
    """What lateness goes by. None if it was loaded from a course site that gives no times."""
    digest: str
    """Of the files as they were sent."""
    names: tuple[str, ...]
    size: int
    notes: tuple[str, ...] = ()
    loaded_by: str = ""
    flagged_late: bool = False
    team: str = ""
    doubts: dict[str, str] = {}
    """By problem, why loaded work needs a look. These four are of loaded work alone."""


class CourseSubmission(SubmissionRecord, frozen=True, gc=False):
    receipt: int = 0
    digest: str = ""

    @property
    def purpose(self) -> str:
        return "hand-in"


class ProblemAttempt(Struct, frozen=True):
    receipt: Receipt
    problem: str
    submission: CourseSubmission | None
    """None if the receipt has a doubt about it."""

    @property
    def order(self) -> tuple[float, int]:
        return self.receipt.submitted or self.receipt.time, self.receipt.id

    @property
    def work(self) -> str:
        """The same for the same code, so that handing it in again loses no marking."""
        return self.submission.digest if self.submission else self.receipt.digest


class RubricItem(Struct, frozen=True):
    """A comment that can be given to many, perhaps with points."""

    id: int
    assignment: str
    text: str
    points: float = 0
    criterion: str = ""
    """Whose points it changes. Without one it changes the mark, as `adjust` does."""
    deleted: bool = False


class Annotation(Struct, frozen=True):
    item: int
    work: str
    """Of the attempt that it was given to. It lapses if that no longer counts."""
    file: str = ""
    line: int = 0


class MarkSheet(Struct, frozen=True):
    """All that the staff have decided about one student's assignment."""

    assignment: str
    student: str
    points: dict[str, float] = {}
    """By criterion, before its items."""
    comment: str = ""
    work: str = ""
    """What those two were given to."""
    annotations: tuple[Annotation, ...] = ()
    extension: str = ""
    mark: float | None = None
    reason: str = ""


class RegradeRequest(Struct, frozen=True):
    id: int
    assignment: str
    student: str
    text: str
    time: float
    answer: str = ""
    answered_by: str = ""


class LogEntry(Struct, frozen=True):
    time: float
    assignment: str
    student: str
    """Empty if it concerns the whole class."""
    author: str
    what: str
    before: float | None = None
    after: float | None = None
    """The mark. None is a blank."""
