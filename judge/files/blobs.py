"""Case files, which may be too large to hold in memory."""

import codecs
import hashlib
import io
import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from judge.files import atomic
from judge.files.cache import cache_folder, cached, locked, note_growth, pin
from judge.files.text import decode, read_bytes
from judge.model.case import (
    INLINE_LIMIT,
    Blob,
    Case,
    StoredFile,
    TestSet,
    blob_digest,
    blob_size,
    open_blob,
)
from judge.model.errors import InputError, JudgeError

_PIECE = 1 << 20
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SETTLED_NS = 3 * 10**9
"""Within a tick of a file system's clock, a second change leaves a file's times as they are."""
_verified: dict[str, tuple[str, tuple[int, ...]]] = {}
"""For each file that has been read through, its digest and its stamp at the time."""


def read_blob(path: Path) -> Blob:
    """A case's text without a byte-order mark, and with plain newlines."""
    try:
        if not path.is_file() or path.stat().st_size <= INLINE_LIMIT:
            data = read_bytes(path, INLINE_LIMIT)
            if data.startswith(_WIDE_MARKS):
                return decode(data, str(path)).encode()
            return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        return _large_blob(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def _large_blob(path: Path) -> StoredFile:
    stamp = _stamp(status := path.stat())

    def describe() -> bytes:
        digest = hashlib.sha256()
        with path.open("rb") as file:
            is_plain = not file.peek(3).startswith((codecs.BOM_UTF8, *_WIDE_MARKS))
            while is_plain and (piece := file.read(_PIECE)):
                digest.update(piece)
                is_plain = b"\r" not in piece
        size = status.st_size
        if not is_plain:
            digest, size = hashlib.sha256(), 0
            for piece in _plain_pieces(path):
                digest.update(piece)
                size += len(piece)
        return f"{is_plain:d} {size} {digest.hexdigest()}".encode()

    is_plain, size, digest = _remembered("text", str(path), status, describe).decode().split()
    if is_plain == "0":
        return store(digest, int(size), lambda: _plain_pieces(path))
    blob = StoredFile(str(path.resolve()), int(size), digest)
    _verified[blob.path] = digest, stamp
    return blob


def _remembered(what: str, path: str, status: os.stat_result, read: Callable[[], bytes]) -> bytes:
    """What `read` found in this file, unless it may have been touched since."""
    if time.time_ns() - max(status.st_ctime_ns, status.st_mtime_ns) < _SETTLED_NS:
        return read()
    key = repr((what, os.uname().nodename, os.path.abspath(path), _stamp(status)))
    return cached(f"digests/{hashlib.sha256(os.fsencode(key)).hexdigest()[:40]}", read)


def _plain_pieces(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        encoding = "utf-16" if file.peek(2).startswith(_WIDE_MARKS) else "utf-8-sig"
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
        while chunk := text.read(_PIECE).lstrip("\ufeff"):
            yield chunk.encode(errors="surrogateescape")


def keep(blob: Blob) -> Blob:
    """A blob that lasts: a large one is put in the cache, under its hash."""
    if isinstance(blob, bytes) and len(blob) <= INLINE_LIMIT:
        return blob
    return store(blob_digest(blob), blob_size(blob), lambda: pieces_of(blob))


def store(digest: str, size: int, pieces: Callable[[], Iterable[bytes]]) -> StoredFile:
    """The cache's file with this content, which is written unless it is there and whole."""
    blob = StoredFile(str(path := cache_folder() / "blobs" / digest), size, digest)
    try:
        with locked(path):
            if not is_intact(blob):
                with atomic.replacing(path) as file:
                    file.writelines(pieces())
                note_growth(size)
    except OSError as error:
        raise JudgeError(
            f"{path.parent}: cannot store a large case ({error.strerror}); "
            "free some space, or set XDG_CACHE_HOME to another folder"
        ) from None
    return blob


def is_intact(blob: StoredFile) -> bool:
    """Whether its file holds what it did. It is read again only if it may have been touched."""

    def digest() -> bytes:
        with open(blob.path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest().encode()

    pin(Path(blob.path))
    try:
        stamp = _stamp(status := os.stat(blob.path))
        if _verified.get(blob.path) != (blob.digest, stamp):
            _verified[blob.path] = _remembered("bytes", blob.path, status, digest).decode(), stamp
    except OSError:
        return False
    return _verified[blob.path][0] == blob.digest


def have_their_files(cases: tuple[Case, ...]) -> bool:
    """For cases that come from the cache, which may have dropped their large parts."""
    return all(map(is_intact, TestSet(cases).files))


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def content_of(blob: Blob) -> bytes:
    return b"".join(pieces_of(blob))


def pieces_of(blob: Blob) -> Iterator[bytes]:
    with open_blob(blob) as file:
        while piece := file.read(_PIECE):
            yield piece


def write_blob(blob: Blob, path: Path) -> None:
    with atomic.replacing(path) as target:
        target.writelines(pieces_of(blob))
