"""The ways in which work can fail without being a submission's fault."""

from collections.abc import Iterable


class InputError(Exception):
    """The user gave something unusable. The message names the file, the place and the fix."""


class JudgeError(Exception):
    """The judge or this machine failed."""


class ProblemError(JudgeError):
    """A problem's generator, validator, reference or checker crashed, hung or made no sense."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A bracketed suggestion to append to a message, or nothing when no name is close."""
    import difflib

    by_folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f" (did you mean '{by_folded[close[0]]}'?)" if close else ""
