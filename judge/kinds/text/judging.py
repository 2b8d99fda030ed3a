"""Deciding on what a whole program gave, with or without its prompts."""

from collections.abc import Callable

from msgspec.structs import replace

from judge.files.blobs import content_of
from judge.kinds.kind import Referee
from judge.kinds.text import commands
from judge.kinds.text.comparison import compare_text
from judge.kinds.text.invisibles import quoted
from judge.kinds.text.matching import match_text
from judge.kinds.text.prompts import Marked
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
    return (Transcript.of(answer).output or b"") if has_commands else content_of(answer)


class Prompted:
    """An answer whose prompts are marked."""

    def __init__(self, answer: Blob, has_commands: bool, examples: str) -> None:
        self._transcript = Transcript.of(answer) if has_commands else None
        self.output = Marked(output_of(answer, has_commands), examples, not has_commands)

    def answer(self, output: bytes) -> bytes:
        return packed(replace(self._transcript, output=output)) if self._transcript else output

    def check(self, check: Callable[[Blob], Check], comparison: Comparison) -> Check:
        """The best of its readings. A wrong one is explained by the barest, which is shown."""
        marked, readings = self.output, self.output.readings()
        if comparison.match != "whole":
            # "Odd or even? " must not count as saying "even".
            if (asked := marked.questions()) and check(self.answer(asked)).credit:
                return check(self.answer(marked.barest()))
            readings += [marked.with_lines_given()] * (comparison.match == "contains")
        checks = {}
        for reading in dict.fromkeys(readings):
            checks[reading] = check(self.answer(reading))
            if checks[reading].credit >= 1:
                return RIGHT
        barest = marked.barest()
        own = checks[barest] if barest in checks else check(self.answer(barest))
        return max([own, *checks.values()], key=lambda each: each.credit)


def prompt_hint(
    program: StreamProgram,
    input: Blob,
    expected: Blob,
    got: Blob,
    check: Callable[[Blob], Check],
) -> str:
    """For a wrong answer that would be right without its prompts. It is run again to find out."""
    if max(blob_size(expected), blob_size(got)) > _LONGEST_WITH_A_HINT:
        return ""
    wanted, found = (output_of(each, program.has_commands) for each in (expected, got))
    if not _has_more_words(wanted, found) or not (marked := program.run_marked(input)):
        return ""
    prompted = Prompted(marked, program.has_commands, wanted.decode(errors="replace"))
    if not (prompt := prompted.output.first_prompt()):
        program.marking = None
    if not prompt or prompted.check(check, Comparison()).credit < 1:
        return ""
    shown = quoted(prompt.encode(errors="replace").decode())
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
