"""Opens one student's uploads, zips within zips included, within that student's own limits."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath

from judge.classroom.handins import HandIn, Upload
from judge.classroom.listing import archive_items
from judge.classroom.notebooks import notebook_source
from judge.files.archive import Archive, ArchiveLimits
from judge.languages.sources import decode_source
from judge.model.errors import InputError

MAX_SOURCE_BYTES = 256 << 10
MAX_SOURCES = 200
MAX_ZIP_DEPTH = 3
_MAX_NOTEBOOK_BYTES = 16 << 20
_MAX_ZIP_BYTES = 64 << 20
_MAX_READ_BYTES = 128 << 20
_MAX_KEPT_CHARACTERS = 2 << 20
_ZIP = ArchiveLimits(entries=20_000, total_bytes=_MAX_READ_BYTES)
_PAPERWORK = re.compile(r"(readme|license|makefile|cmakelists|requirements)(\.\w+)?", re.I)
_KINDS = {
    "a PDF": ".pdf",
    "a word-processor document": ".doc .docx .odt .pages .rtf",
    "compiled code": ".class .exe .jar .o .pyc",
    "a picture": ".gif .heic .jpeg .jpg .png",
    "an archive that is not a zip": ".7z .gz .rar .tar .tgz",
}


@dataclass(frozen=True)
class CodeFile:
    path: str
    text: str
    language: str
    serial: int = 0


@dataclass
class Attempt:
    submitted: datetime | None
    late: bool = False
    code: list[CodeFile] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What could not be read, and might have been the solution."""
    others: list[str] = field(default_factory=list)
    """What else there was, each as a phrase."""


def open_attempts(
    hand_in: HandIn, language_of: Callable[[str], str | None], entry_names: Collection[str]
) -> list[Attempt]:
    """The student's attempts, the latest first. There is always one."""
    uploads: dict[datetime | None, list[Upload]] = defaultdict(list)
    for upload in hand_in.uploads:
        uploads[upload.label.submitted].append(upload)
    times = {label.submitted for label in hand_in.labels}
    if None in times:  # Attempts that cannot be put in order are not chosen between.
        times, uploads = {None}, {None: list(hand_in.uploads)}
    opener = _Opener(language_of, entry_names)
    attempts = []
    for time in sorted(times, key=lambda time: time or datetime.min, reverse=True):
        attempt = Attempt(time, any(upload.label.late for upload in uploads[time]))
        try:
            for upload in uploads[time]:
                if upload.label.is_typed:
                    attempt.others.append("text or a link was typed into the site")
                else:
                    opener.add(attempt, upload.path, upload.read, upload.label.serial, depth=0)
        except _TooMuch as error:
            attempt.code, attempt.faults = [], [f"the hand-in {error}"]
        attempts.append(attempt)
    return attempts


class _TooMuch(Exception):
    pass


class _Opener:
    def __init__(self, language_of: Callable[[str], str | None], entry_names: Collection[str]):
        self._language_of = language_of
        self._entry_names = entry_names
        self._read = self._kept = 0

    def add(
        self, attempt: Attempt, path: str, read: Callable[[int], bytes], serial: int, depth: int
    ) -> None:
        file = PurePosixPath(path)
        suffix = file.suffix.lower()
        language = "python" if suffix == ".ipynb" else self._language_of(path)
        try:
            if suffix == ".zip":
                if depth == MAX_ZIP_DEPTH:
                    raise InputError(f"is a zip inside {MAX_ZIP_DEPTH} others")
                with Archive(self._take(read, _MAX_ZIP_BYTES), path, _ZIP) as archive:
                    for item in archive_items(archive):
                        if item.read:
                            inner = file.with_suffix("").joinpath(*item.parts)
                            self.add(attempt, str(inner), item.read, serial, depth + 1)
            elif language:
                text = self._text(path, read, suffix == ".ipynb")
                attempt.code.append(CodeFile(path, text, language, serial))
            elif file.name == "*":
                read(0)
            elif not _PAPERWORK.fullmatch(file.name):
                kind = next((kind for kind, all in _KINDS.items() if suffix in all.split()), None)
                attempt.others.append(
                    f"{path} is {kind or 'not a source file of a known language'}"
                )
        except InputError as error:
            # The reader's own name for the file holds the teacher's folders; students see this.
            reason = re.sub(r"""^.*: (?:['"].*['"] )?(?:this )?""", "", str(error))
            attempt.faults.append(f"{path}: {reason}")
        if len(attempt.code) > MAX_SOURCES:
            raise _TooMuch(f"holds more than {MAX_SOURCES} source files")

    def _text(self, path: str, read: Callable[[int], bytes], is_notebook: bool) -> str:
        limit = _MAX_NOTEBOOK_BYTES if is_notebook else MAX_SOURCE_BYTES
        text = decode_source(self._take(read, limit), path)
        if is_notebook:
            text = notebook_source(text, path, self._entry_names)
        self._kept += len(text)
        if self._kept > _MAX_KEPT_CHARACTERS:
            raise _TooMuch(f"holds more than {_MAX_KEPT_CHARACTERS >> 20} MiB of code")
        return text

    def _take(self, read: Callable[[int], bytes], limit: int) -> bytes:
        data = read(limit)
        self._read += len(data)
        if self._read > _MAX_READ_BYTES:
            raise _TooMuch(f"unpacks to more than {_MAX_READ_BYTES >> 20} MiB")
        return data
