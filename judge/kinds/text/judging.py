"""Deciding on what a whole program gave, with or without its prompts."""

from collections.abc import Callable

from msgspec.structs import replace

from judge.files.blobs import pieces_of
from judge.kinds.kind import Referee
from judge.kinds.text import commands
from judge.kinds.text.comparison import compare_text
from judge.kinds.text.invisibles import quoted
from judge.kinds.text.matching import match_text
from judge.languages.running import prompts
from judge.languages.running.invocation import Transcript, packed
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob, blob_size
from judge.values.comparison import RIGHT, Check, Comparison

_LONGEST_WITH_A_HINT = 16 * 1024


def check_output(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    compare = compare_text if comparison.match == "whole" else match_text
    return compare(expected, got, comparison)


def check_transcript(input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
    wanted, found = Transcript.of(expected), Transcript.of(got)
    check = commands.check_status(wanted, found)
    if check.credit and referee.checker:
        return referee.checker.check(input, expected, got)
    if check.credit and wanted.output is not None:
        check = check_output(wanted.output, found.output or b"", referee.comparison)
    return commands.check_files(wanted, found, referee.comparison) if check.credit else check


def output_of(answer: Blob, has_commands: bool) -> bytes:
    return (Transcript.of(answer).output or b"") if has_commands else b"".join(pieces_of(answer))


def readings(answer: Blob, has_commands: bool) -> list[bytes]:
    """Of an answer whose prompts are marked. The first is the usual one."""
    outputs = prompts.readings(output_of(answer, has_commands))
    if not has_commands:
        return outputs
    return [packed(replace(Transcript.of(answer), output=output)) for output in outputs]


def best_check(answers: list[bytes], check: Callable[[Blob], Check]) -> Check:
    checks = []
    for answer in answers:
        checks.append(check(answer))
        if checks[-1].credit >= 1:
            return RIGHT
    return max(checks, key=lambda each: each.credit)


def prompt_hint(
    program: StreamProgram, input: Blob, expected: Blob, got: Blob, check: Callable[[Blob], Check]
) -> str:
    """For a wrong answer that would be right without its prompts. It is run again to find out."""
    if max(blob_size(expected), blob_size(got)) > _LONGEST_WITH_A_HINT:
        return ""
    wanted, found = (output_of(each, program.has_commands) for each in (expected, got))
    if not _has_more_words(wanted, found) or not (marked := program.run_marked(input)):
        return ""
    prompt = prompts.first_prompt(output_of(marked, program.has_commands))
    if not prompt:
        program.marking = None
    if not prompt or best_check(readings(marked, program.has_commands), check).credit < 1:
        return ""
    shown = quoted(prompt.decode(errors="replace"))
    return (
        f"\nHint: it is right but for its prompts, such as {shown}. Here all that it prints is its "
        "answer,\nso read without a prompt. (A teacher can allow them with 'prompts: ignore'.)"
    )


def _has_more_words(wanted: bytes, found: bytes) -> bool:
    """Whether it has every expected word, in order, and something more that is not a number."""
    rest, extra = found.lower(), b""
    # A number may be written in another way.
    for word in (word for word in wanted.lower().split() if b"." not in word):
        before, it, rest = rest.partition(word)
        if not it:
            return False
        extra += before
    return bool((extra + rest).strip(b" \t\r\n0123456789.-"))
