"""Cases with arguments, an exit status or files: their values, and checking all but the output."""

import base64
import shlex
from typing import Any

from judge.kinds.text.comparison import compare_text
from judge.kinds.text.edits import READS, TEXT
from judge.languages.running.invocation import Invocation, Transcript
from judge.model.case import blob_text
from judge.model.limits import MIB, format_size
from judge.sandbox.jail import SCRATCH_BYTES, SCRATCH_ENTRIES
from judge.values.comparison import RIGHT, Check, Comparison
from judge.values.signature import Args

ARGUMENTS, STATUS, WRITES, OUTPUT = "arguments", "status", "writes", "output"
COMMAND_KEYS = (ARGUMENTS, STATUS, READS, WRITES)
LARGEST_FILES = SCRATCH_BYTES // 2
_MOST_FILES = SCRATCH_ENTRIES // 2
_LONGEST_COMMAND = MIB // 16


def is_text(content: bytes) -> bool:
    try:
        return "\0" not in content.decode()
    except UnicodeDecodeError:
        return False


def _value(content: bytes | None, limit: int) -> Any:
    if content is None:
        return None
    if is_text(content):
        return blob_text(content, limit)
    whole = {} if 0 <= limit < len(content) else {"base64": base64.b64encode(content).decode()}
    return {"size": len(content), **whole}


def _content(value: Any) -> bytes:
    return value.encode() if isinstance(value, str) else base64.b64decode(value.get("base64", ""))


def shown_file(value: Any) -> str:
    if value is None:
        return "(no such file)"
    return value if isinstance(value, str) else f"({value['size']:,} bytes that are not text)"


def args_of(invocation: Invocation, limit: int) -> Args:
    return {
        TEXT: blob_text(invocation.input, limit),
        ARGUMENTS: list(invocation.arguments),
        READS: {name: _value(content, limit) for name, content in invocation.reads.items()},
        WRITES: list(invocation.writes),
    }


def invocation_of(args: Args) -> Invocation:
    reads = {name: _content(value) for name, value in args[READS].items()}
    return Invocation(args[TEXT].encode(), tuple(args[ARGUMENTS]), reads, tuple(args[WRITES]))


def answer_of(transcript: Transcript, limit: int) -> dict[str, Any]:
    output = transcript.output
    return {
        OUTPUT: None if output is None else blob_text(output, limit),
        STATUS: transcript.status,
        WRITES: {name: _value(content, limit) for name, content in transcript.writes.items()},
    }


def input_texts(args: Args) -> dict[str, str]:
    """By label. Standard input is left out where there is none, and something else to show."""
    if ARGUMENTS not in args:
        return args
    texts = {ARGUMENTS: shlex.join(args[ARGUMENTS]) or "(none)"}
    texts |= {TEXT: args[TEXT]} if args[TEXT] else {}
    return texts | {f"file {name}": shown_file(value) for name, value in args[READS].items()}


def answer_texts(answer: Any, label: str) -> dict[str, str]:
    if isinstance(answer, str):
        return {label: answer}
    texts = {} if answer[OUTPUT] is None else {label: answer[OUTPUT]}
    texts |= {"exit status": str(answer[STATUS])} if answer[STATUS] else {}
    return texts | {f"writes {name}": shown_file(value) for name, value in answer[WRITES].items()}


def transcribed(answer: Any) -> str:
    """As one text: the output, and then whatever else there is under a heading."""
    texts = answer_texts(answer, "")
    return texts.pop("") + "".join(f"\n[{label}]\n{text}" for label, text in texts.items())


def invocation_fault(invocation: Invocation) -> tuple[str, str] | None:
    """The key that a program could not be given, and why."""
    if any("\0" in each for each in invocation.arguments):
        return ARGUMENTS, "an argument cannot hold a NUL character"
    if sum(len(each.encode()) + 8 for each in invocation.arguments) > _LONGEST_COMMAND:
        return ARGUMENTS, f"the arguments are over {format_size(_LONGEST_COMMAND)}; use a file"
    names = {*invocation.reads, *invocation.writes}
    folders = {name[:at] for name in names for at, char in enumerate(name) if char == "/"}
    for key, its_names in ((READS, invocation.reads), (WRITES, invocation.writes)):
        for name in its_names:
            is_plain = name.isprintable() and "\\" not in name and len(name.encode()) <= 200
            if not is_plain or {"", ".", ".."} & set(name.split("/")):
                return key, f"{name[:60]!r} is no name in the program's folder; write data/in.txt"
            if name in folders:
                return key, f"'{name}' is both a file and a folder; rename one"
    if len(names | folders) > _MOST_FILES:
        return READS, f"a case may have {_MOST_FILES} files and folders; use fewer"
    if sum(map(len, invocation.reads.values())) > LARGEST_FILES:
        return READS, f"a case's files may come to {format_size(LARGEST_FILES)}; use smaller ones"
    return None


def check_status(expected: Transcript, got: Transcript) -> Check:
    if expected.status == got.status:
        return RIGHT
    return Check(0, f"expected exit status {expected.status}, got {got.status}")


def check_files(expected: Transcript, got: Transcript, comparison: Comparison) -> Check:
    for name, wanted in expected.writes.items():
        if (found := got.writes.get(name)) == wanted:
            continue
        if found is None:
            return Check(0, f"it did not write the file {name}")
        if wanted is None:
            return Check(0, f"it wrote the file {name}, and should not have")
        if not is_text(wanted):
            return Check(0, f"{name}: {_parting_of_bytes(wanted, found)}")
        if (check := compare_text(wanted, found, for_files(comparison))).credit < 1:
            message = check.message.replace("no output", "an empty file")
            return Check(0, f"{name}: {message.replace('end of the output', 'end of the file')}")
    return RIGHT


def for_files(comparison: Comparison) -> Comparison:
    """A file is compared whole, even where the output is only searched."""
    is_whole = comparison.match == "whole"
    return comparison if is_whole else comparison._replace(match="whole", order="fixed")


def _parting_of_bytes(wanted: bytes, found: bytes) -> str:
    sizes = f"expected {len(wanted):,} bytes, got {len(found):,}"
    for at, (one, other) in enumerate(zip(wanted, found, strict=False)):
        if one != other:
            also = f" ({sizes})" if len(wanted) != len(found) else ""
            return f"at byte {at:,}, counting from 0: expected 0x{one:02x}, got 0x{other:02x}{also}"
    return sizes
