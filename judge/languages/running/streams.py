"""Running a standard-input problem: a process a case, with large text kept out of memory."""

import fcntl
import hashlib
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import json
from msgspec.structs import replace

from judge.files.blobs import content_of, pieces_of
from judge.languages.outcomes import outcome_of
from judge.languages.program import CompileError, Outcome, Program
from judge.languages.running import prompts
from judge.languages.running.invocation import Invocation, ScriptTask, Transcript, packed
from judge.model.case import INLINE_LIMIT, Blob, StoredFile, blob_size
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.model.limits import Limits, format_size
from judge.model.source import ProvidedFile, Source
from judge.sandbox import libc
from judge.sandbox.launcher import Output, Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Measurement, Process

_F_ADD_SEALS, _F_SEAL_GROW = 1033, 4
_LARGEST_HELD = 4 * INLINE_LIMIT
"""An output is soon done with, so it may stay in memory where a case would not."""


class StreamProgram:
    used = leaks_state = has_commands = marks_prompts = False
    may_share = False
    """Whether it may give provisional outcomes."""
    input_file = output_file = ""
    notes: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()
    """Notes for a submission's author that are no fault in a problem's own program."""
    marking: Callable[[], Program] | None = None
    """Prepares the same source again, to mark its prompts."""

    def __init__(
        self, sandbox: Sandbox, launch: Launch, source: Source, limits: Limits, setup: bytes = b""
    ) -> None:
        """`setup` is sent on the request channel, for a launch that is a harness."""
        self.limits = limits
        self.launch, self.setup = launch, setup
        self._sandbox, self._source = sandbox, source
        self._spill: Path | None = None
        self._marked: Program | None = None

    def adopt(self, task: ScriptTask) -> None:
        self.has_commands, self.marks_prompts = task.has_commands, task.marks_prompts
        self.input_file, self.output_file = task.input_file, task.output_file
        if task.marks_prompts and isinstance(self.launch.command, tuple):
            environment = (*self.launch.environment, (prompts.VARIABLE, "1"))
            self.launch = replace(self.launch, environment=environment)
        elif task.marks_prompts:
            self._tell_harness(marks_prompts=True)

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        if self.has_commands:
            return self._run_command(Invocation.of(input))
        if self.input_file or self.output_file:
            return self._run_with_files(input)
        return self._run(input, ())[0]

    def _run_with_files(self, input: Blob) -> Outcome:
        reads = {self.input_file: content_of(input)} if self.input_file else {}
        writes = (self.output_file,) if self.output_file else ()
        with self._reading(reads):
            outcome, _, output, files = self._run(b"" if reads else input, writes)
        if not writes:
            return outcome
        printed = outcome.printed or next(pieces_of(output), b"")
        outcome = replace(outcome, answer=files.get(self.output_file) or b"", printed=printed)
        if outcome.verdict:
            return outcome
        if files[self.output_file] is None:
            return replace(outcome, verdict=Verdict.WA, message=f"wrote no {self.output_file}")
        if blob_size(outcome.answer) > self.limits.output:
            message = f"wrote more than {format_size(self.limits.output)} to {self.output_file}"
            return replace(outcome, verdict=Verdict.OLE, message=message)
        return outcome

    def run_marked(self, input: Blob) -> Blob | None:
        """Its answer with its prompts marked, if it gives one."""
        with suppress(CompileError):
            if self.marking:
                self._marked = self._marked or self.marking()
                outcome = self._marked.run(input)
                return None if outcome.verdict else outcome.answer
        return None

    def _run_command(self, invocation: Invocation) -> Outcome:
        """Any exit status is an answer here, but a crash is not."""
        launch = self.launch
        with self._reading(invocation.reads), self.arguments(invocation.arguments):
            outcome, status, output, files = self._run(invocation.input, invocation.writes)
        if outcome.verdict and outcome.kind != f"exit {status}":
            return outcome
        text = content_of(output)
        if isinstance(launch.command, tuple) and len(launch.command) == 1:
            # A usage message has argv[0], which is a new path each time.
            text = text.replace(os.fsencode(launch.command[0]), b"./program")
        answer = packed(Transcript(text, status, files))
        return replace(outcome, verdict=None, answer=answer, message="", kind="", frames=())

    def _run(
        self, input: Blob, writes: tuple[str, ...]
    ) -> tuple[Outcome, int, Blob, dict[str, bytes | None]]:
        self._discard_spill()
        try:
            with as_descriptor(input, self._sandbox) as stdin:
                process = self.start(stdin, Output.SINK)
            with closing(process), closing(_Spool(self._spill_path)) as spool:
                process.sink = spool.write
                run = process.wait(self.limits, self.setup)
                files = {name: _written(process.scratch, name) for name in writes if not run.breach}
        except OSError as error:
            raise JudgeError(f"a case's input or output could not be stored: {error}") from None
        return self.outcome(run, spool.blob()), run.exit_status or 0, spool.blob(), files

    def give(self, folder: str) -> None:
        """Give each run the use of a folder."""
        self.launch = replace(self.launch, policy=replace(self.launch.policy, writable=(folder,)))

    @contextmanager
    def arguments(self, arguments: tuple[str, ...]) -> Iterator[None]:
        """Give these to each run within the block."""
        launch, setup = self.launch, self.setup
        if isinstance(launch.command, tuple):
            self.launch = replace(launch, command=launch.command + arguments)
        else:
            self._tell_harness(arguments=arguments)
        try:
            yield
        finally:
            self.launch, self.setup = launch, setup

    @contextmanager
    def _reading(self, files: dict[str, bytes]) -> Iterator[None]:
        launch = self.launch
        others = (file for file in launch.files if file.name not in files)
        self.launch = replace(launch, files=(*others, *map(ProvidedFile, files, files.values())))
        try:
            yield
        finally:
            self.launch = launch

    def _tell_harness(self, **fields: object) -> None:
        self.setup = json.encode(json.decode(self.setup) | fields) + b"\n"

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
        self._discard_spill()
        if self._marked:
            self._marked.close()

    def _discard_spill(self) -> None:
        if self._spill:
            self._spill.unlink(missing_ok=True)
            self._spill = None


def _written(folder: str, name: str) -> bytes | None:
    """A plain file that a program left, and never what a link of its making leads to."""
    path = os.path.join(folder, name)
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        if os.path.realpath(path) == path and stat.S_ISREG(os.lstat(path).st_mode):
            return Path(path).read_bytes()
    return None


@contextmanager
def as_descriptor(blob: Blob, sandbox: Sandbox) -> Iterator[int]:
    """A real file, not a pipe: fast solutions ask its size, map it, or open it as /dev/stdin."""
    in_memory = sys.platform == "linux"
    if in_memory:
        # Not by `os`, which lacks it in a Python that was built for old systems, such as conda's.
        descriptor = libc.call("memfd_create", b"input", libc.MFD_CLOEXEC | libc.MFD_ALLOW_SEALING)
    else:
        descriptor = os.open(path := sandbox.private_path(), os.O_RDWR | os.O_CREAT)
        path.unlink()
    with open(descriptor, "r+b") as file:
        _copy(blob, file)
        os.lseek(descriptor, 0, os.SEEK_SET)
        if in_memory:
            # Or it would be a place to hoard in, which nothing measures.
            fcntl.fcntl(descriptor, _F_ADD_SEALS, _F_SEAL_GROW)
        yield descriptor


def _copy(blob: Blob, target: BinaryIO) -> None:
    if isinstance(blob, bytes) or sys.platform != "linux":
        target.writelines(pieces_of(blob))
        target.flush()
        return
    with open(blob.path, "rb") as source:
        while os.sendfile(target.fileno(), source.fileno(), None, 1 << 30):
            pass


class _Spool:
    """Collects output in memory while it is small, and in a file once it is not."""

    def __init__(self, new_path: Callable[[], Path]) -> None:
        self._new_path = new_path
        self._held: list[bytes] = []
        self._file: BinaryIO | None = None
        self._size = 0
        self._digest = hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        self._size += len(chunk)
        self._held.append(chunk)
        if self._size > _LARGEST_HELD:
            self._file = self._file or self._new_path().open("wb")
            self._file.write(held := b"".join(self._held))
            self._digest.update(held)
            self._held.clear()

    def close(self) -> None:
        if self._file:
            self._file.close()

    def blob(self) -> Blob:
        if self._file is None:
            return b"".join(self._held)
        return StoredFile(self._file.name, self._size, self._digest.hexdigest())
