"""One student's uploads, sorted into attempts and opened."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from judge.classroom.intake.handins import DownloadedFile, HandIn
from judge.classroom.intake.sites import Label
from judge.submission import opening
from judge.submission.files import Files


@dataclass(frozen=True)
class Attempt:
    files: Files = field(default_factory=Files)
    submitted: datetime | None = None
    late: bool = False
    number: int = 0
    problem: str = ""
    """A contest numbers its submissions, and knows which problem each is for."""


def open_attempts(hand_in: HandIn | None) -> list[Attempt]:
    """The student's attempts, the latest first. There is always one."""
    if hand_in is None:
        return [Attempt()]
    # Attempts that cannot be put in order are not chosen between.
    is_timed = all(label.submitted for label in hand_in.labels)

    def key(label: Label) -> tuple[datetime | None, int, str]:
        return label.submitted if is_timed else None, label.attempt, label.problem

    uploads: dict[tuple[datetime | None, int, str], list[DownloadedFile]] = defaultdict(list)
    for upload in hand_in.uploads:
        uploads[key(upload.label)].append(upload)
    openers: dict[str, opening.Opener] = defaultdict(opening.Opener)
    attempts = []
    for time, number, problem in sorted(set(map(key, hand_in.labels)), reverse=True):
        sent = uploads[time, number, problem]
        files = openers[problem].open(
            opening.Upload(each.path, each.read, each.label.serial)
            for each in sent
            if not each.label.is_typed
        )
        files.others += ["text or a link was typed into the site" for u in sent if u.label.is_typed]
        late = any(upload.label.late for upload in sent)
        attempts.append(Attempt(files, time, late, number, problem))
    return attempts
