"""A problem with its test set, sent through Redis by its hash. Workers share no disk with us."""

import hashlib
import zlib
from collections.abc import Iterator
from itertools import count
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.files import blobs
from judge.files.cache import cached
from judge.kinds.registry import from_json, to_json
from judge.model.case import Blob, StoredFile, TestSet, open_blob
from judge.model.errors import JudgeError
from judge.problem.problem import Problem

T = TypeVar("T")

_PIECE = 4 << 20
_KEPT_SECONDS = 24 * 3600


class Missing(Exception):
    """Redis lacks a piece, or has a damaged one. The sender must put it there again."""


class Bundle(Struct, frozen=True):
    problem: Problem
    test_set: TestSet

    @property
    def is_intact(self) -> bool:
        return all(map(blobs.is_intact, {*_files(self.problem), *self.test_set.files}))


def upload(redis: Any, bundle: Bundle) -> str:
    """Gives the hash by which a worker asks for it."""
    for file in {file.digest: file for file in _files(bundle)}.values():
        _put(redis, file.digest, file)
    content = to_json(bundle)
    _put(redis, digest := hashlib.sha256(content).hexdigest(), content)
    return digest


def fetch(redis: Any, digest: str) -> Bundle:
    """From this machine's cache, or else from Redis, once."""
    content = cached(f"bundles/{_checked(digest)}", lambda: b"".join(_pieces(redis, digest)))
    return _localised(from_json(content, Bundle), redis)


def _checked(digest: str) -> str:
    if not digest.isalnum():
        raise JudgeError(f"{digest[:80]!r} is not a hash")
    return digest


def _put(redis: Any, digest: str, blob: Blob) -> None:
    with open_blob(blob) as file:
        for number in count():
            piece = file.read(_PIECE)
            redis.set(f"judge:blob:{digest}:{number}", zlib.compress(piece, 1), ex=_KEPT_SECONDS)
            if len(piece) < _PIECE:
                return


def _pieces(redis: Any, digest: str) -> Iterator[bytes]:
    whole = hashlib.sha256()
    for number in count():
        try:
            piece = zlib.decompressobj().decompress(
                redis.get(f"judge:blob:{digest}:{number}") or b"", _PIECE
            )
        except zlib.error:
            raise Missing from None
        whole.update(piece)
        yield piece
        if len(piece) < _PIECE:
            break
    if whole.hexdigest() != digest:
        raise Missing


def _files(value: object) -> Iterator[StoredFile]:
    if isinstance(value, StoredFile):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            yield from _files(part)


def _localised(value: T, redis: Any) -> T:
    """The same value, with each large file fetched and at its place on this machine."""
    parts: Any = value
    if isinstance(value, StoredFile):
        digest = _checked(value.digest)
        parts = replace(
            value, path=blobs.store(digest, value.size, lambda: _pieces(redis, digest)).path
        )
    elif isinstance(value, Struct):
        parts = type(value)(*_localised(msgspec.structs.astuple(value), redis))
    elif type(value) is tuple:
        parts = tuple(_localised(part, redis) for part in parts)
    localised: T = parts
    return localised
