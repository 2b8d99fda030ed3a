"""Test cases, as the bytes that travel to and from a program."""

import hashlib
import io
from typing import BinaryIO

from msgspec import Raw, Struct, msgpack

EXAMPLES = "examples"
"""The group that a problem's examples form."""

INLINE_LIMIT = 1 << 20
"""Standard input or output larger than this stays in a file."""


class StoredFile(Struct, frozen=True):
    path: str
    size: int
    digest: str


Blob = bytes | StoredFile


def open_blob(blob: Blob) -> BinaryIO:
    return io.BytesIO(blob) if isinstance(blob, bytes) else open(blob.path, "rb")


def blob_size(blob: Blob) -> int:
    return len(blob) if isinstance(blob, bytes) else blob.size


def blob_digest(blob: Blob) -> str:
    return hashlib.sha256(blob).hexdigest() if isinstance(blob, bytes) else blob.digest


def blob_text(blob: Blob, limit: int = -1) -> str:
    """The blob as text, or its first `limit` bytes and an ellipsis."""
    with open_blob(blob) as file:
        text = file.read(limit).decode(errors="replace")
    return text + "…" if 0 <= limit < blob_size(blob) else text


class ListedCase(Struct, frozen=True):
    name: str
    input: Blob
    expected: Blob | None
    place: str
    """The file and line that give it."""
    note: str = ""
    given: bytes | None = None
    """With no `expected`, the parts of the answer that are known, as a MessagePack map."""

    def completed(self, found: Blob) -> Blob:
        """Its answer, with what it leaves out taken from a reference's."""
        if self.given is None:
            return found
        with open_blob(found) as file:
            parts = msgpack.decode(file.read(), type=dict[str, Raw])
        return msgpack.encode(parts | msgpack.decode(self.given, type=dict[str, Raw]))


class Case(Struct, frozen=True):
    """The problem's kind knows how to read `input` and `expected`."""

    name: str
    group: str
    input: Blob
    expected: Blob
    hidden: bool = False
    repeats: str = ""
    """For an input that its group drew after an earlier group had it, that group's case."""
    worth: float = 0.0
    """The most points that it can earn, of which a checker may give some."""


class TestSet(Struct, frozen=True):
    cases: tuple[Case, ...]
    repeats: tuple[tuple[str, str], ...] = ()
    """Each listed case that has the input of an earlier one, with that one."""

    @property
    def files(self) -> set[StoredFile]:
        blobs = (blob for case in self.cases for blob in (case.input, case.expected))
        return {blob for blob in blobs if isinstance(blob, StoredFile)}
