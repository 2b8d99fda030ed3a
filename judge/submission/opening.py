"""Opens what one person handed in, zips within zips included, within that person's own limits."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.files.archive import Archive, ArchiveLimits
from judge.languages.scanning.files import MAX_CODE, MAX_SOURCES, CodeFile
from judge.model.errors import InputError
from judge.model.limits import MIB, format_size
from judge.submission import files
from judge.submission.files import Files
from judge.submission.listing import archive_items

MAX_ENTRIES = 20_000
ZIP_LIMIT = 64 * MIB
_MAX_ZIP_DEPTH = 3
_MAX_UNPACKED = 128 * MIB
_PAPERWORK = re.compile(r"(readme|license|makefile|cmakelists|requirements)(\.\w+)?", re.I)
_KINDS = {
    "a PDF": ".pdf",
    "a word-processor document": ".doc .docx .odt .pages .rtf",
    "compiled code": ".class .exe .jar .o .pyc",
    "a picture": ".gif .heic .jpeg .jpg .png",
}
_OTHER_ARCHIVES = (".7z", ".gz", ".rar", ".tar", ".tgz")


class Upload(NamedTuple):
    path: str
    read: Callable[[int], bytes]
    """Gives at most that many bytes, or raises `InputError`."""
    serial: int = 0


class _TooMuch(Exception):
    pass


class Opener:
    """Its limits hold over all that it opens."""

    def __init__(self, language_of: Callable[[str], str | None] = files.language_of) -> None:
        self._language_of = language_of
        self._unpacked = self._kept = self._entries = 0
        self._code: list[CodeFile] = []
        self._faults: dict[str, str] = {}
        self._others: list[str] = []
        self._unused: set[str] = set()

    def open(self, uploads: Iterable[Upload]) -> Files:
        self._code, self._faults, self._others, self._unused = [], {}, [], set()
        try:
            for upload in uploads:
                self._add(upload, depth=0)
        except _TooMuch as error:
            return Files(faults={"": f"the hand-in {error}"})
        return Files(self._code, self._faults, self._others, self._unused)

    def _add(self, upload: Upload, depth: int) -> None:
        path, file = upload.path, PurePosixPath(upload.path)
        suffix = file.suffix.lower()
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise _TooMuch(f"holds more than {MAX_ENTRIES:,} files")
        try:
            if suffix == ".zip":
                self._add_zip(upload, depth)
            elif file.name == "*":
                upload.read(0)
            elif language := self._language_of(path):
                self._add_code(upload, language)
            elif suffix in _OTHER_ARCHIVES:
                self._faults[path] = f"{path} is an archive that is not a zip"
            elif suffix == ".txt" and self._language_of(file.stem):
                self._faults[path] = f"{path} has .txt after its own ending"
            elif _PAPERWORK.fullmatch(file.name):
                self._unused.add(file.name)
            else:
                self._unused.add(file.name)
                kind = next((kind for kind, all in _KINDS.items() if suffix in all.split()), None)
                self._others.append(f"{path} is {kind or 'not a source file of a known language'}")
        except InputError as error:
            # The reader's own name for the file holds the teacher's folders; students see this.
            reason = re.sub(r"""(?s)^.*: (?:['"].*['"] )?(?:this )?""", "", str(error))
            self._faults[path] = f"{path}: {reason}"

    def _add_zip(self, upload: Upload, depth: int) -> None:
        if depth == _MAX_ZIP_DEPTH:
            raise InputError(f"is a zip inside {_MAX_ZIP_DEPTH} others")
        folder = PurePosixPath(upload.path).with_suffix("")
        limits = ArchiveLimits(MAX_ENTRIES, _MAX_UNPACKED)
        with Archive(self._take(upload, ZIP_LIMIT), upload.path, limits) as archive:
            for item in archive_items(archive):
                if item.read:
                    inner = str(folder.joinpath(*item.parts))
                    self._add(Upload(inner, item.read, upload.serial), depth + 1)

    def _add_code(self, upload: Upload, language: str) -> None:
        data = self._take(upload, files.size_limit(upload.path))
        found = files.decoded(upload.path, data, language, upload.serial)
        self._code += found
        self._kept += sum(len(file.text) for file in found)
        if len(self._code) > MAX_SOURCES:
            raise _TooMuch(f"holds more than {MAX_SOURCES} source files")
        if self._kept > MAX_CODE:
            raise _TooMuch(f"holds more than {format_size(MAX_CODE)} of code")

    def _take(self, upload: Upload, limit: int) -> bytes:
        data = upload.read(limit)
        self._unpacked += len(data)
        if self._unpacked > _MAX_UNPACKED:
            raise _TooMuch(f"unpacks to more than {format_size(_MAX_UNPACKED)}")
        return data
