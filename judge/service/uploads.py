"""From what a user sends to the source that is judged, chosen as `judge grade` would choose it."""

import asyncio
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.files.archive import Archive, ArchiveLimits
from judge.languages import registry
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.model.source import Source
from judge.service.problems import ServedProblem, starters
from judge.service.records import Account
from judge.service.refusals import TooLarge
from judge.service.service import Service
from judge.service.throttle import Throttle
from judge.submission.opening import MAX_ENTRIES
from judge.submission.picking import pick_solution
from judge.submission.target import Target

T = TypeVar("T")
_LONGEST_NAME = 200


class UploadReader:
    """A zip or a notebook can take seconds to read, so each account's are read one at a time."""

    def __init__(self, service: Service[Any, Any]) -> None:
        self._service, self._limit = service, service.quotas.source_limit
        self._too_large = f"the source is larger than the limit of {format_size(self._limit)}"
        self._threads = ThreadPoolExecutor(2)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # Submitting, trying and opening a file, and as many again that are refused.
        self._uploads = Throttle("uploads", max(60, 4 * service.quotas.submissions_per_minute))

    def languages(self, entry: ServedProblem) -> list[str]:
        offered = starters(entry.problem, list(self._service.languages.values()))
        return [name for name in offered if name in (entry.languages or offered)]

    def target(self, entry: ServedProblem) -> Target:
        return entry.problem.target._replace(languages=tuple(self.languages(entry)))

    async def read(
        self,
        account: Account,
        entry: ServedProblem,
        files: Mapping[str, bytes],
        language: str | None = None,
        entry_point: str | None = None,
    ) -> Source:
        return await self.in_turn(account, partial(self._pick, entry, files, language, entry_point))

    async def in_turn(self, account: Account, reading: Callable[[], T]) -> T:
        self._uploads.take(account.username)
        async with self._turns[account.username]:
            return await asyncio.get_running_loop().run_in_executor(self._threads, reading)

    def checked(self, source: Source) -> Source:
        """Within the limit, and under names that are safe to keep."""
        if sum(len(text.encode()) for text in source.files.values()) > self._limit:
            raise TooLarge(self._too_large)
        return safely_named(source)

    def _pick(
        self,
        entry: ServedProblem,
        files: Mapping[str, bytes],
        language: str | None,
        main: str | None,
    ) -> Source:
        usable = self.languages(entry)
        if language and (name := registry.named(language).name) not in usable:
            raise InputError(f"problem {entry.label} does not take {name}; use {', '.join(usable)}")
        try:
            source = pick_solution(files, self.target(entry), entry=main, language=language)
        except InputError as error:
            if sum(map(_unpacked_size, files.items())) > self._limit:
                raise TooLarge(f"{self._too_large}, and {error}") from None
            raise
        return self.checked(source)


def safely_named(source: Source) -> Source:
    return _checked_names(source) if source.companions else _plainly_named(source)


def _unpacked_size(file: tuple[str, bytes]) -> int:
    name, data = file
    with suppress(InputError), Archive(data, name, ArchiveLimits(MAX_ENTRIES, 0)) as archive:
        return sum(entry.size for entry in archive.entries)
    return len(data)


def _plainly_named(source: Source) -> Source:
    stem, ending = posixpath.splitext(source.file_name)
    endings = registry.named(source.language).extensions
    ending = ending if ending in endings else endings[0]
    if stem.endswith(".ipynb"):
        stem, ending = stem.removesuffix(".ipynb"), f".ipynb{ending}"
    stem = re.sub(r"[^A-Za-z0-9_]+", "_", stem).strip("_")[:60] or "solution"
    return replace(source, name=stem + ending)


def _checked_names(source: Source) -> Source:
    """Files that name each other keep their names, which an export must be able to write."""
    for name in source.files:
        folders = map(str, PurePosixPath(name).parents)
        if len(name.encode()) > _LONGEST_NAME or any(each in source.files for each in folders):
            raise InputError(f"{name[:60]}: too long a name, or a file's as a folder's; rename it")
    return replace(source, name=source.file_name)
