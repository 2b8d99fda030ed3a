"""A program as someone wrote it."""

import hashlib
import posixpath

import msgspec
from msgspec import Struct


class Source(Struct, frozen=True):
    name: str
    """What to call it in results: the path as the user gave it."""
    content: str
    language: str
    companions: tuple[tuple[str, str], ...] = ()
    """The relative name and the text of each further file that it may import or include."""

    @property
    def file_name(self) -> str:
        return posixpath.basename(self.name)

    @property
    def files(self) -> dict[str, str]:
        return {**dict(self.companions), self.file_name: self.content}

    @property
    def digest(self) -> str:
        parts = (self.language, self.file_name, self.content, self.companions)
        return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()


class ProvidedFile(Struct, frozen=True):
    """One of the teacher's, laid beside the work."""

    name: str
    """Its path from the work's folder."""
    content: bytes


class Grader(Struct, frozen=True):
    """The problem's files that are built with each submission in one language."""

    language: str
    files: tuple[ProvidedFile, ...]
    module: str
    """The name by which they import it."""
