"""Following course.yaml, the assignment files and their problems while the course is served."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from judge.course.assignments import ServedAssignment, load_served, verify
from judge.course.config import FILE_NAME, load_config
from judge.course.course import Course
from judge.course.publishing import outdated
from judge.course.records import LogEntry
from judge.course.rejudge import AssignmentRejudging
from judge.course.standings import Standings
from judge.model.errors import InputError, JudgeError
from judge.service.events import Change
from judge.service.judging.dispatch import JudgePool
from judge.service.refusals import NotAllowed, NotSaved

T = TypeVar("T")
SECONDS = 1.0
_RETRY_EVERY = 30
_MOST_FILES = 1000
_AUTHOR = "the assignment's files"
_log = logging.getLogger(__name__)


class FileWatcher:
    """What cannot be read or proved changes nothing, and is shown to the staff."""

    def __init__(
        self, standings: Standings, rejudging: AssignmentRejudging, pool: JudgePool
    ) -> None:
        self.faults: dict[str, str] = {}
        self._standings, self._course = standings, standings.course
        self._rejudging, self._pool = rejudging, pool
        self._names = self._course.config.assignments
        self._read = {id: self._state(id) for id in self._course.assignments}
        self._glimpsed = dict(self._read)
        self._thread, self._turn = ThreadPoolExecutor(1), asyncio.Lock()

    async def run(self) -> None:
        # The files may have changed while the problems were being checked.
        await self.look(everything=True)
        while True:
            for _ in range(_RETRY_EVERY):
                await asyncio.sleep(SECONDS)
                await self.look()
            # What a file that could not be read depends on is not known.
            self._read = {id: state for id, state in self._read.items() if id not in self.faults}

    async def look(self, *, everything: bool = False) -> None:
        async with self._turn:
            if config := await self._tried(
                FILE_NAME, lambda: load_config(self._course.config.folder)
            ):
                self._names = config.assignments
            for id in self._names:
                state = await self._aside(partial(self._state, id))
                # Only once it has stood still, as a file may be half saved.
                is_still, self._glimpsed[id] = self._glimpsed.get(id) == state, state
                if everything or (is_still and self._read.get(id) != state):
                    self._read[id] = state
                    await self._reload(id)
            self._course.keep_assignments(self._names)
            for id in (self._read.keys() | self.faults.keys()) - {*self._names, FILE_NAME}:
                self._read.pop(id, None)
                self._set_fault(id, None)

    async def _reload(self, id: str) -> None:
        old = self._course.assignments.get(id)
        known = [entry.fingerprint for entry in old.entries] if old else []

        def read() -> ServedAssignment:
            served = load_served(id, self._names[id], self._pool.bench.sandbox.unsafe)
            verify(served, self._pool, known)
            return served

        if (new := await self._tried(id, read)) is None or new == old:
            return
        try:
            self._adopt(old, new)
        except InputError as error:
            self._set_fault(id, str(error))
            return
        if known != [entry.fingerprint for entry in new.entries]:
            self._rejudging.discard(new)
            with suppress(NotAllowed):
                if outdated(self._course, new):
                    self._rejudging.begin(new)

    def _adopt(self, old: ServedAssignment | None, new: ServedAssignment) -> None:
        course = self._course
        before = self._standings.of_class(old) if old else []
        course.set_assignment(new)
        log = [
            LogEntry(
                course.now(), new.id, a.username, _AUTHOR, "changed", a.mark.score, b.mark.score
            )
            for a, b in zip(before, self._standings.of_class(new), strict=False)
            if a.mark.score != b.mark.score
        ]
        note_changed_files(course, log)

    async def _tried(self, key: str, read: Callable[[], T]) -> T | None:
        try:
            found = await self._aside(read)
        except (InputError, JudgeError, OSError) as error:
            self._set_fault(key, str(error))
        except Exception as error:  # The watch must go on, whatever a file does to its reader.
            self._set_fault(key, f"{key}: a bug in the judge: {error!r}")
        else:
            self._set_fault(key, None)
            return found
        return None

    async def _aside(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _set_fault(self, key: str, fault: str | None) -> None:
        if self.faults.pop(key, None) != fault:
            self._course.events.announce(Change("files"))
            if fault:
                _log.warning("%s", fault)
        if fault:
            self.faults[key] = fault

    def _state(self, id: str) -> int:
        paths = [self._names[id]]
        served = self._course.assignments.get(id)
        for exercise in served.assignment.exercises if served else ():
            place = Path(exercise.problem.path)
            paths += islice(_files_in(place if place.is_dir() else place.parent), _MOST_FILES)
            paths += [starter.name for starter in exercise.starters]
        return hash(tuple(map(_stamp, paths)))


def note_changed_files(course: Course, log: list[LogEntry]) -> None:
    """Log each assignment whose file is not as it was, also if that came about while not served."""
    known = course.store.setting("assignment_files", dict) or {}
    now = {id: served.digest for id, served in course.assignments.items()}
    changed = [id for id in now if known.get(id, now[id]) != now[id]]
    entries = [LogEntry(course.now(), id, "", _AUTHOR, "changed") for id in changed]
    if log or known | now != known:
        with suppress(NotSaved):
            course.store.save(entries + log, settings={"assignment_files": known | now})


def _files_in(folder: Path) -> Iterator[str]:
    for root, folders, names in os.walk(folder):
        # A course's own files change all the time.
        if FILE_NAME in names:
            names, folders[:] = [n for n in names if ".db" not in n], set(folders) - {"export"}
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        yield root
        yield from (os.path.join(root, name) for name in sorted(names) if name[0] != ".")


def _stamp(path: str) -> tuple[str, int, int]:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return path, 0, -1
    return (path, 0, 0) if os.path.isdir(path) else (path, status.st_mtime_ns, status.st_size)
