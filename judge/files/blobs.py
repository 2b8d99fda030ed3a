"""Case files, which may be too large to hold in memory."""

import codecs
import hashlib
import io
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from judge.files import atomic
from judge.files.cache import cache_folder, locked
from judge.files.text import decode, read_bytes
from judge.model.case import INLINE_LIMIT, Blob, StoredFile, blob_size, open_blob
from judge.model.errors import InputError, JudgeError

_PIECE = 1 << 20
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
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
    digest = hashlib.sha256()
    with path.open("rb") as file:
        stamp = _stamp(os.fstat(file.fileno()))
        plain = not file.peek(3).startswith((codecs.BOM_UTF8, *_WIDE_MARKS))
        while plain and (piece := file.read(_PIECE)):
            digest.update(piece)
            plain = b"\r" not in piece
        if plain:
            blob = StoredFile(str(path.resolve()), file.tell(), digest.hexdigest())
            _verified[blob.path] = blob.digest, stamp
            return blob
    digest, size = hashlib.sha256(), 0
    for piece in _plain_pieces(path):
        digest.update(piece)
        size += len(piece)
    return store(digest.hexdigest(), size, lambda: _plain_pieces(path))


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
    digest = hashlib.sha256(blob).hexdigest() if isinstance(blob, bytes) else blob.digest
    return store(digest, blob_size(blob), lambda: pieces_of(blob))


def store(digest: str, size: int, pieces: Callable[[], Iterable[bytes]]) -> StoredFile:
    """The cache's file with this content, which is written unless it is there and whole."""
    blob = StoredFile(str(path := cache_folder() / "blobs" / digest), size, digest)
    try:
        with locked(path):
            if not is_intact(blob):
                with atomic.replacing(path) as file:
                    file.writelines(pieces())
    except OSError as error:
        raise JudgeError(
            f"{path.parent}: cannot store a large case ({error.strerror}); "
            "free some space, or set XDG_CACHE_HOME to another folder"
        ) from None
    return blob


def is_intact(blob: StoredFile) -> bool:
    """Whether its file holds what it did. It is read again only if it may have been touched."""
    try:
        if _verified.get(blob.path) != (blob.digest, stamp := _stamp(os.stat(blob.path))):
            with open(blob.path, "rb") as file:
                _verified[blob.path] = hashlib.file_digest(file, "sha256").hexdigest(), stamp
    except OSError:
        return False
    return _verified[blob.path][0] == blob.digest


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
