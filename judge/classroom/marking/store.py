"""What a grading keeps between runs, under `state/` in its folder.

`judgements.jsonl` gains a line as each source is judged, so a run that is killed loses at most the
line that it was writing. `last-run.json` holds the marks and pages of the last finished run.
"""

import fcntl
import os
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from judge.files import atomic
from judge.model.errors import InputError
from judge.model.judgement import Judgement

FORMAT = 1


class LastRun(Struct, frozen=True):
    format: int = FORMAT
    marks: dict[str, tuple[str, float | None]] = {}
    """Each student's name and mark, by id."""
    files: dict[str, str] = {}
    """For each file that was written, a digest of what it was made from."""
    similar_pairs: int = 0
    similar_sets: int = 0


class _Versioned(Struct):
    format: int


class _Line(_Versioned):
    key: str
    judgement: Judgement


class JudgementLog:
    """Holds the folder's lock, and only the places of judgements: a class may be large."""

    def __init__(self, out: Path) -> None:
        self._log = out / "state" / "judgements.jsonl"
        self._last_run = self._log.with_name("last-run.json")
        self._places: dict[str, tuple[int, int]] = {}
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._log.open("a+b")
        except OSError as error:
            raise InputError(
                f"{out}: cannot be written ({error.strerror}); name another folder with --out"
            ) from None
        try:
            try:
                # Unlike flock's, this lock is not inherited by workers that outlive a killed run.
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise InputError(
                    f"{out}: another grading is writing here; wait for it, or name another folder"
                ) from None
            self._index()
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def get(self, key: str) -> Judgement:
        offset, length = self._places[key]
        line = os.pread(self._file.fileno(), length, offset)
        return msgspec.json.decode(line, type=_Line).judgement

    def add(self, key: str, judgement: Judgement) -> None:
        line = msgspec.json.encode(_Line(FORMAT, key, judgement)) + b"\n"
        offset = self._file.seek(0, os.SEEK_END)
        self._file.write(line)
        self._file.flush()
        self._places[key] = offset, len(line)

    def last_run(self) -> LastRun:
        try:
            data = self._last_run.read_bytes()
            self._check_format(data, self._last_run)
            return msgspec.json.decode(data, type=LastRun)
        except (FileNotFoundError, ValueError, msgspec.DecodeError):
            return LastRun()

    def remember(self, run: LastRun) -> None:
        os.fsync(self._file.fileno())
        atomic.write(self._last_run, msgspec.json.encode(run))

    def _index(self) -> None:
        offset, line = self._file.seek(0), b"\n"
        for line in self._file:
            try:
                self._check_format(line, self._log)
                found = msgspec.json.decode(line, type=_Line)
                self._places[found.key] = offset, len(line)
            except (ValueError, msgspec.DecodeError):
                pass  # A torn or damaged line: its source is judged again.
            offset += len(line)
        if not line.endswith(b"\n"):
            self._file.write(b"\n")
            self._file.flush()

    @staticmethod
    def _check_format(data: bytes, path: Path) -> None:
        if (found := msgspec.json.decode(data, type=_Versioned).format) > FORMAT:
            raise InputError(
                f"{path}: written in format {found} by a newer judge, and this one reads {FORMAT}; "
                "upgrade, or name another folder with --out"
            )
