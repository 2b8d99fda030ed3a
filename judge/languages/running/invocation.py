"""A whole program's case where it is more than two texts, and the task that says so."""

from msgspec import Struct, msgpack

from judge.languages.program import Task
from judge.model.case import Blob, open_blob


class ScriptTask(Task, frozen=True):
    has_commands: bool = False
    """Whether an input is a packed `Invocation`, and an answer a packed `Transcript`."""
    marks_prompts: bool = False
    """Whether the output is to carry the marks that prompts.py reads."""


def marks_prompts(task: Task) -> bool:
    return isinstance(task, ScriptTask) and task.marks_prompts


class Invocation(Struct, frozen=True):
    input: bytes = b""
    arguments: tuple[str, ...] = ()
    reads: dict[str, bytes] = {}
    writes: tuple[str, ...] = ()
    """The files to collect when it has ended."""

    @staticmethod
    def of(blob: Blob) -> "Invocation":
        with open_blob(blob) as file:
            return msgpack.decode(file.read(), type=Invocation)


class Transcript(Struct, frozen=True):
    output: bytes | None = b""
    """In an expected answer, None accepts any."""
    status: int = 0
    writes: dict[str, bytes | None] = {}
    """None for a file that is not there."""

    @staticmethod
    def of(blob: Blob) -> "Transcript":
        with open_blob(blob) as file:
            return msgpack.decode(file.read(), type=Transcript)


def packed(value: Invocation | Transcript) -> bytes:
    return msgpack.encode(value)
