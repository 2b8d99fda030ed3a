"""Running a standard-input problem: a process a case, with large text kept out of memory."""

import fcntl
import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from msgspec import json
from msgspec.structs import replace

from judge.files.blobs import pieces_of
from judge.languages.outcomes import outcome_of
from judge.languages.program import Outcome
from judge.model.case import INLINE_LIMIT, Blob, StoredFile
from judge.model.errors import JudgeError
from judge.model.limits import Limits
from judge.model.source import Source
from judge.sandbox import libc
from judge.sandbox.launcher import Output, Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Measurement, Process

_MFD_CLOEXEC, _MFD_ALLOW_SEALING, _F_ADD_SEALS, _F_SEAL_GROW = 1, 2, 1033, 4


class StreamProgram:
    used = leaks_state = False
    notes: tuple[str, ...] = ()

    def __init__(
        self, sandbox: Sandbox, launch: Launch, source: Source, limits: Limits, setup: bytes = b""
    ) -> None:
        """`setup` is sent on the request channel, for a launch that is a harness."""
        self.limits = limits
        self.launch, self.setup = launch, setup
        self._sandbox, self._source = sandbox, source
        self._spill: Path | None = None

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        self.close()
        try:
            with as_descriptor(input, self._sandbox) as stdin:
                process = self.start(stdin, Output.SINK)
            with closing(process), closing(_Spool(self._spill_path)) as spool:
                process.sink = spool.write
                run = process.wait(self.limits, self.setup)
        except OSError as error:
            raise JudgeError(f"a case's input or output could not be stored: {error}") from None
        return self.outcome(run, spool.blob())

    def give(self, arguments: tuple[str, ...], folder: str) -> None:
        """Give each run these command-line arguments, and the use of a folder."""
        self.launch = replace(self.launch, policy=replace(self.launch.policy, writable=(folder,)))
        if isinstance(self.launch.command, tuple):
            self.launch = replace(self.launch, command=self.launch.command + arguments)
        else:
            self.setup = json.encode(json.decode(self.setup) | {"arguments": arguments}) + b"\n"

    def start(self, stdin: int | None, stdout: int | Output) -> Process:
        process = self._sandbox.spawn(self.launch, self.limits, stdin, stdout)
        process.reports_position = bool(self.setup)
        return process

    def outcome(self, run: Measurement, output: Blob) -> Outcome:
        """A language overrides this to read its runtime's own account of a crash."""
        return outcome_of(run, self.limits, self._source, output)

    def _spill_path(self) -> Path:
        self._spill = self._sandbox.private_path()
        return self._spill

    def restart(self) -> None:
        return

    def close(self) -> None:
        if self._spill:
            self._spill.unlink(missing_ok=True)
            self._spill = None


@contextmanager
def as_descriptor(blob: Blob, sandbox: Sandbox) -> Iterator[int]:
    """A real file, not a pipe: fast solutions ask its size, map it, or open it as /dev/stdin."""
    in_memory = sys.platform == "linux"
    if in_memory:
        # Not by `os`, which lacks it in a Python that was built for old systems, such as conda's.
        descriptor = libc.call("memfd_create", b"input", _MFD_CLOEXEC | _MFD_ALLOW_SEALING)
    else:
        descriptor = os.open(path := sandbox.private_path(), os.O_RDWR | os.O_CREAT)
        path.unlink()
    with open(descriptor, "r+b") as file:
        file.writelines(pieces_of(blob))
        file.flush()
        os.lseek(descriptor, 0, os.SEEK_SET)
        if in_memory:
            # Or it would be a place to hoard in, which nothing measures.
            fcntl.fcntl(descriptor, _F_ADD_SEALS, _F_SEAL_GROW)
        yield descriptor


class _Spool:
    """Collects output in memory while it is small, and in a file once it is not."""

    def __init__(self, new_path: Callable[[], Path]) -> None:
        self._new_path = new_path
        self._held = bytearray()
        self._file: BinaryIO | None = None
        self._size = 0
        self._digest = hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        self._size += len(chunk)
        self._held += chunk
        if self._size > INLINE_LIMIT:
            self._file = self._file or self._new_path().open("wb")
            self._file.write(self._held)
            self._digest.update(self._held)
            self._held.clear()

    def close(self) -> None:
        if self._file:
            self._file.close()

    def blob(self) -> Blob:
        if self._file is None:
            return bytes(self._held)
        return StoredFile(self._file.name, self._size, self._digest.hexdigest())
