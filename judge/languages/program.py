"""What every language provides, and what running a program gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from judge.languages.scanning import mentions
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.project import Project
from judge.languages.scanning.syntax import Syntax
from judge.model.case import Blob
from judge.model.judgement import Frame, Verdict
from judge.model.limits import Limits
from judge.model.source import Grader, ProvidedFile, Source
from judge.model.suite import Suite
from judge.sandbox.launcher import Sandbox
from judge.values.signature import Signature

MISSING = "missing"
"""The `kind` of an outcome whose case calls one of several functions that is not there."""
MUTANT_VARIABLE = "JUDGE_MUTANT"


class Task(Struct, frozen=True):
    """All that a language needs to know of a problem."""

    signature: Signature | None
    """None for a program that reads standard input."""
    limits: Limits
    packages: tuple[str, ...] = ()
    strict: bool = False
    """Whether a source must import or include all that it uses, and return the very type."""
    sanitize: bool = False
    """Whether to check memory accesses as it runs, in a language that does not by itself."""
    provided: tuple[ProvidedFile, ...] = ()
    has_rules: bool = False
    """If so, all of a source must parse: no rule can be checked in what does not."""
    suite: Suite | None = None
    """The test files that are run on the source, if it is not called or run by itself."""
    graders: tuple[Grader, ...] = ()
    linked: tuple[str, ...] = ()
    """Those of the source's companions that are compiled apart from it."""
    input_file: str = ""
    output_file: str = ""
    """In place of standard input and output."""
    mutant: int = 0
    """Which to run, if the source holds many mutants (mutating/switching.py)."""

    def for_jury(self) -> "Task":
        """Without what holds for solutions alone."""
        return replace(self, graders=(), input_file="", output_file="")


class Outcome(Struct, frozen=True):
    """One run, before its answer is checked."""

    verdict: Verdict | None
    """None if it answered within its limits."""
    answer: Blob = b""
    """A file lasts only until the program's next run."""
    message: str = ""
    kind: str = ""
    """For RTE, the exception or signal, by which two failures count as the same."""
    frames: tuple[Frame, ...] = ()
    printed: bytes = b""
    cpu: float = 0.0
    memory: int = 0
    finished: bool = False
    """Whether it came to an end by itself, and was not stopped at a limit."""
    shortage: str = ""
    """What the machine could not give it, if that may be why it failed."""
    tricks: tuple[str, ...] = ()
    """What it did that is known as a way to pass tests without solving the problem."""
    is_provisional: bool = False
    """Whether a whole program gave it in a shared runtime. It then stands only if it is right."""


class CompileError(Exception):
    said = ""
    """All that the compiler said, where a language keeps it."""

    def __init__(self, message: str, frames: Sequence[Frame] = ()) -> None:
        super().__init__(message)
        self.frames = tuple(frames)


class Program(Protocol):
    limits: Limits
    """In force for the next run. A search may tighten them."""

    @property
    def used(self) -> bool:
        """Whether the next run would share its process with an earlier one."""

    @property
    def leaks_state(self) -> bool:
        """Whether one run may, by accident, change what a later one in its process gives."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What was made of the source so that it could run."""

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        """`answer_size` is the bytes in the expected answer, for which it is given room."""

    def restart(self) -> None:
        """Give the next run a new process."""

    def close(self) -> None: ...


class Language(ABC):
    name: str
    title: str
    extensions: tuple[str, ...]
    syntax = Syntax()
    aliases: tuple[str, ...] = ()
    time_factor = 1.0
    """A problem's time limit is multiplied by this before it reaches `prepare`."""
    call_microseconds = 1000
    """Roughly what the smallest call of a function costs, for a search to plan its work by."""
    debian_packages: tuple[str, ...] = ()
    """What it needs on Debian and Ubuntu; nothing, if that is not known."""
    links_units = False
    """Whether a program's files are compiled apart and linked, and do not import each other."""
    greeter = ""
    """A program that reads a name and prints `hello NAME`."""

    @property
    def contest_api_id(self) -> str:
        """Its id in the ICPC Contest API."""
        return self.name

    @property
    def family(self) -> str:
        """The same for languages whose files can be parts of one program."""
        return self.name

    def package_root(self, file: CodeFile) -> str:
        """The folder that holds the whole of the package that a file on disk is in."""
        return file.folder

    def follow_imports(self, project: Project) -> None:
        """Add the files that the main one needs."""
        mentions.follow(project)

    def assembled(self, source: Source) -> Source:
        """With whatever its files need to be built as one program. No line's number changes."""
        return source

    @abstractmethod
    def toolchain(self) -> str:
        """Its name and version. Raises JudgeError, saying what to install, if it is missing."""

    @abstractmethod
    def starter(self, signature: Signature | None) -> str: ...

    def free_import_hint(self, sandbox: Sandbox, source: Source, task: Task, failure: str) -> str:
        """For a source that failed with that message: on a name that we supplied, and that it may
        have used by mistake. Usually nothing."""
        return ""

    def exception_name(self, name: str) -> str:
        """What it usually throws where a signature's `raises` has that name."""
        return name

    def warm_up(self, sandbox: Sandbox, task: Task) -> None:
        """Set going, without waiting for it, whatever `prepare` will need."""
        sandbox.server(None)

    @abstractmethod
    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        """Compile. Raises CompileError for the source's faults and JudgeError for ours."""


def mutant_mark(number: int) -> str:
    """Of one length for every number, so that a compiled program can have it replaced."""
    return f"{MUTANT_VARIABLE}={number:06}"
