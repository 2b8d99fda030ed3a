"""One student's uploads, sorted into attempts and opened."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from judge.classroom.handins import HandIn, Upload
from judge.submission import opening
from judge.submission.files import Files


@dataclass(frozen=True)
class Attempt:
    files: Files = field(default_factory=Files)
    submitted: datetime | None = None
    late: bool = False


def open_attempts(hand_in: HandIn | None) -> list[Attempt]:
    """The student's attempts, the latest first. There is always one."""
    if hand_in is None:
        return [Attempt()]
    uploads: dict[datetime | None, list[Upload]] = defaultdict(list)
    for upload in hand_in.uploads:
        uploads[upload.label.submitted].append(upload)
    times = {label.submitted for label in hand_in.labels}
    if None in times:  # Attempts that cannot be put in order are not chosen between.
        times, uploads = {None}, {None: list(hand_in.uploads)}
    opener = opening.Opener()
    attempts = []
    for time in sorted(times, key=lambda time: time or datetime.min, reverse=True):
        own = uploads[time]
        files = opener.open(
            opening.Upload(each.path, each.read, each.label.serial)
            for each in own
            if not each.label.is_typed
        )
        files.others += ["text or a link was typed into the site" for u in own if u.label.is_typed]
        attempts.append(Attempt(files, time, any(upload.label.late for upload in own)))
    return attempts
