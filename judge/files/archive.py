"""The one reader of zip files. It trusts neither an entry's name nor its stated size."""

import io
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Self

from judge.model.errors import InputError

_CHUNK = 64 * 1024
_INDEX_BYTES_AN_ENTRY = 1024
_LONGEST_NAME, _LONGEST_PART, _DEEPEST = 1024, 255, 64
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
_CODE_PAGES = ("cp850", "cp1252", "cp866")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


@dataclass(frozen=True)
class ArchiveLimits:
    entries: int
    total_bytes: int
    """How much may be unpacked, over all reads of one archive."""


@dataclass(frozen=True)
class ArchiveEntry:
    name: str
    """With forward slashes and composed accents. It may hold `..` only if there is a `fault`."""
    size: int
    is_folder: bool
    is_executable: bool
    fault: str | None
    """Why this entry will not be read, if so. The other entries still can be."""
    info: zipfile.ZipInfo = field(repr=False, compare=False)


class Archive:
    """An open zip, from a file or from bytes. Every refusal is an `InputError` naming the entry."""

    def __init__(self, source: Path | bytes, name: str, limits: ArchiveLimits) -> None:
        self.name = name
        self._limits = limits
        self._unpacked = 0
        self._file = _RationedReader(_open(source, name))
        self._file.ration = 2 * _CHUNK + limits.entries * _INDEX_BYTES_AN_ENTRY
        try:
            self._zip = zipfile.ZipFile(self._file)
            if len(self._zip.infolist()) > limits.entries:
                raise _IndexTooLarge
        except _IndexTooLarge:
            self._file.close()
            raise InputError(
                f"{name}: holds more than {limits.entries:,} files; zip only the files needed"
            ) from None
        except _DAMAGE:
            self._file.close()
            raise InputError(
                f"{name}: not a zip file, or a damaged one; zip or download it again"
            ) from None
        entries = map(_entry, self._zip.infolist())
        self.entries = tuple(entry for entry in entries if entry.name or not entry.is_folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._zip.close()
        self._file.close()

    def read(self, entry: ArchiveEntry, limit: int) -> bytes:
        """The content of an entry of at most `limit` bytes."""
        if entry.size > limit:
            raise self._refusal(entry, f"is larger than the limit of {_size(limit)}")
        return b"".join(self._chunks(entry))

    def extract(self, folder: Path) -> None:
        """Unpack everything into a new or empty folder. Names and sizes are checked first."""
        self.check()
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder}: already exists and is not empty; name a new folder")
        folder.mkdir(parents=True, exist_ok=True)
        for entry in self.entries:
            target = folder / entry.name
            try:
                if entry.is_folder:
                    target.mkdir(parents=True, exist_ok=True)
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("xb") as file:
                    file.writelines(self._chunks(entry))
                if entry.is_executable:
                    target.chmod(target.stat().st_mode | stat.S_IXUSR)
            except (FileExistsError, NotADirectoryError):
                raise self._refusal(entry, "clashes with another entry; rename one") from None
            except UnicodeEncodeError:
                raise self._refusal(entry, "cannot be named here; use a UTF-8 locale") from None
            except OSError as error:
                raise self._refusal(entry, f"cannot be written ({error.strerror})") from None

    def check(self) -> None:
        """Refuse the whole archive if any entry has a fault, or if together they are too large."""
        total = 0
        for entry in self.entries:
            if entry.fault:
                raise self._refusal(entry, entry.fault)
            total += entry.size
            if total > self._limits.total_bytes:
                raise self._too_large(entry)

    def _chunks(self, entry: ArchiveEntry) -> Iterator[bytes]:
        if entry.fault:
            raise self._refusal(entry, entry.fault)
        # zipfile yields no more than the stated size: an entry that lies fails its checksum.
        if self._unpacked + entry.size > self._limits.total_bytes:
            raise self._too_large(entry)
        self._unpacked += entry.size
        try:
            with self._zip.open(entry.info) as file:
                while chunk := file.read(_CHUNK):
                    yield chunk
        except _DAMAGE:
            raise self._refusal(entry, "is damaged; zip or download it again") from None

    def _too_large(self, entry: ArchiveEntry) -> InputError:
        limit = _size(self._limits.total_bytes)
        return self._refusal(entry, f"takes the unpacked size past {limit}; zip fewer files")

    def _refusal(self, entry: ArchiveEntry, reason: str) -> InputError:
        return InputError(f"{self.name}: {entry.name[:200]!r} {reason}")


class _IndexTooLarge(Exception):
    pass


class _RationedReader(io.BufferedReader):
    """zipfile loads an archive's whole index in one read, before its entries can be counted."""

    ration = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > self.ration:
            raise _IndexTooLarge
        return super().read(size)


def _open(source: Path | bytes, name: str) -> io.RawIOBase:
    if isinstance(source, bytes):
        return io.BytesIO(source)  # type: ignore[return-value]
    try:
        if not stat.S_ISREG(source.stat().st_mode):
            raise InputError(f"{name}: this is not a file; name a zip file")
        return io.FileIO(source)
    except FileNotFoundError:
        raise InputError(f"{name}: no such file; check the name and the folder") from None
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror})") from None


def _entry(info: zipfile.ZipInfo) -> ArchiveEntry:
    written = unicodedata.normalize("NFC", _decoded_name(info)).replace("\\", "/")
    parts = [part for part in written.split("/") if part not in ("", ".")]
    mode = info.external_attr >> 16
    is_folder = written.endswith("/") or stat.S_ISDIR(mode)
    fault = None
    if ".." in parts or (parts and re.match(r"/|[A-Za-z]:/", written)):
        fault = "points outside the archive's folder; zip the files from inside their folder"
    elif re.search(r"[\x00-\x1f\x7f]", written) or not (parts or is_folder):
        fault = "has a control character for a name, or no name; rename it"
    elif (
        len(written) > _LONGEST_NAME
        or len(parts) > _DEEPEST
        or any(len(part.encode()) > _LONGEST_PART for part in parts)
    ):
        fault = "has too long a name; rename it"
    elif stat.S_ISLNK(mode):
        fault = "is a link; zip the file itself"
    elif info.flag_bits & _ENCRYPTED:
        fault = "needs a password; zip it without one"
    # zipfile bounds the output of a read for deflate alone: a few bytes of bzip2 make gigabytes.
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        fault = "uses an unusual compression method; zip it with the standard one (deflate)"
    return ArchiveEntry("/".join(parts), info.file_size, is_folder, bool(mode & 0o111), fault, info)


def _decoded_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8_NAME or info.orig_filename.isascii():
        return info.orig_filename
    raw = info.orig_filename.encode("cp437")
    return decode_name(_unicode_path(info.extra, raw) or raw)


def decode_name(raw: bytes) -> str:
    """A file's name in UTF-8, which macOS writes without saying so, or in a legacy code page."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return min((raw.decode(page, "replace") for page in _CODE_PAGES), key=_oddness)


def _unicode_path(extra: bytes, raw_name: bytes) -> bytes | None:
    """The UTF-8 name that Info-ZIP and WinRAR put beside a legacy one."""
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        body, extra = extra[4 : 4 + length], extra[4 + length :]
        if kind == _UNICODE_PATH_FIELD and body[:5] == struct.pack("<BI", 1, zlib.crc32(raw_name)):
            return body[5:]
    return None


def _oddness(name: str) -> int:
    """How unlike a name this reading is. A zip does not say which code page it used."""
    odd = 2 * sum(not char.isascii() and not char.isalpha() for char in name)
    for left, right in pairwise(name):
        if left.isalpha() and right.isalpha() and not (left + right).isascii():
            cyrillic = (left >= "\u0400") + (right >= "\u0400")
            odd += 2 * (left.islower() and right.isupper()) + 2 * (cyrillic == 1)
            odd += cyrillic == 0 and not left.isascii() and not right.isascii()
    return odd


def _size(count: int) -> str:
    for unit, name in ((1 << 20, "MiB"), (1 << 10, "KiB")):
        if count >= unit:
            return f"{count // unit:,} {name}"
    return f"{count} bytes"
