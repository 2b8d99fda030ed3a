"""Case files, which may be too large to hold in memory."""

import codecs
import hashlib
import io
import shutil
from pathlib import Path

from judge.files import atomic
from judge.files.cache import cache_folder
from judge.files.text import decode, read_bytes
from judge.model.case import INLINE_LIMIT, Blob, StoredFile, open_blob
from judge.model.errors import InputError, JudgeError

_PIECE = 1 << 20
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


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
        start = file.peek(3)
        plain = not start.startswith((codecs.BOM_UTF8, *_WIDE_MARKS))
        while piece := file.read(_PIECE):
            digest.update(piece)
            plain = plain and b"\r" not in piece
        if plain:
            return StoredFile(str(path.resolve()), file.tell(), digest.hexdigest())
        copy = cache_folder() / "blobs" / f"{digest.hexdigest()}.plain"
        if not copy.exists():
            file.seek(0)
            encoding = "utf-16" if start.startswith(_WIDE_MARKS) else "utf-8-sig"
            text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
            with atomic.replacing(copy) as target:
                while chunk := text.read(_PIECE).lstrip("\ufeff"):
                    target.write(chunk.encode(errors="surrogateescape"))
    return _large_blob(copy)


def keep(blob: Blob) -> Blob:
    """A blob that lasts: a large one is put in the cache, under its hash."""
    if isinstance(blob, bytes) and len(blob) <= INLINE_LIMIT:
        return blob
    digest = hashlib.sha256(blob).hexdigest() if isinstance(blob, bytes) else blob.digest
    path = cache_folder() / "blobs" / digest
    try:
        if not path.exists():
            write_blob(blob, path)
        return StoredFile(str(path), path.stat().st_size, digest)
    except OSError as error:
        raise JudgeError(
            f"{path.parent}: cannot store a large case ({error.strerror}); "
            "free some space, or set XDG_CACHE_HOME to another folder"
        ) from None


def write_blob(blob: Blob, path: Path) -> None:
    with open_blob(blob) as source, atomic.replacing(path) as target:
        shutil.copyfileobj(source, target)
