"""The checkers `contains` and `pattern`, for which the expected answer is not all of the output."""

import re

from judge.kinds.text.invisibles import quoted
from judge.model.case import Blob, blob_size, blob_text
from judge.model.errors import ProblemError
from judge.model.limits import MIB, format_size
from judge.values.comparison import RIGHT, Check, Comparison

_LONGEST_SEARCHED = 4 * MIB
_PATTERN_SECONDS = 2.0
# Of the scripts that put spaces between words: not Thai, Chinese, Japanese or Korean.
_LETTER = r"[^\W\d\u0e00-\u0eff\u2e80-\ud7ff]"
_LARGEST_REPEAT = 100_000


def match_text(expected: Blob, got: Blob, comparison: Comparison) -> Check:
    if blob_size(got) > (most := max(_LONGEST_SEARCHED, 2 * blob_size(expected))):
        return Check(0, f"printed more than {format_size(most)}, which is too much to search")
    search = _by_pattern if comparison.match == "pattern" else _by_lines
    return search(blob_text(expected), blob_text(got).replace("\r\n", "\n"), comparison)


def _by_lines(expected: str, got: str, comparison: Comparison) -> Check:
    text, start, previous = " ".join(got.split()), 0, ""
    for line in filter(None, (" ".join(line.split()) for line in expected.split("\n"))):
        wanted = re.compile(_as_whole_words(line), re.IGNORECASE * comparison.ignore_case)
        if not (found := wanted.search(text, start)):
            where = f" after {quoted(previous)}" if wanted.search(text) else ""
            return Check(0, f"the output does not contain {quoted(line)}{where}")
        if comparison.order == "fixed":
            start, previous = found.end(), line
    return RIGHT


def _as_whole_words(line: str) -> str:
    """So that `4` is not found in 14, -4 or 4.5, nor `valid` in invalid."""
    before = r"(?<![\d-])(?<!\d[.,])" if line[0].isdigit() else _unjoined("(?<!", line[0])
    after = r"(?![.,]?\d)" if line[-1].isdigit() else _unjoined("(?!", line[-1])
    return before + re.escape(line) + after


def _unjoined(assertion: str, char: str) -> str:
    return f"{assertion}{_LETTER})" if re.match(_LETTER, char) else ""


def _by_pattern(expected: str, got: str, comparison: Comparison) -> Check:
    # Unlike `re`, it can be told when to give up.
    import regex

    pattern = expected.removesuffix("\n")
    flags = regex.MULTILINE | (regex.IGNORECASE if comparison.ignore_case else 0)
    try:
        found = regex.search(pattern, got, flags, timeout=_PATTERN_SECONDS)
    except (TimeoutError, MemoryError):
        raise ProblemError(
            f"the pattern {quoted(pattern)} takes too long on this program's output; "
            "rewrite it so that no repetition, such as (a|aa)+, can match a text in many ways"
        ) from None
    return RIGHT if found else Check(0, f"the output does not match the pattern {pattern[:200]}")


def pattern_fault(expected: Blob) -> str | None:
    """Why it is not a regular expression that can be used."""
    pattern = blob_text(expected).removesuffix("\n")
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        return str(error)
    # Counted repetitions are written out when the pattern is compiled.
    size = 1
    for count, is_group in ((int(n), g) for g, n in re.findall(r"(\)?)\{(\d+)", pattern)):
        size = size * max(count, 1) if is_group else max(size, count)
    return "it repeats something too many times; use + or *" if size > _LARGEST_REPEAT else None
