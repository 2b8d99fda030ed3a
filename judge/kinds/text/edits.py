"""Smaller versions of a standard input. Only a validator can tell which still make sense."""

import re
from collections.abc import Callable, Iterator

from judge.values.shrinking.spans import spans
from judge.values.signature import Args

TEXT, READS = "input", "reads"
"""The names of the arguments that hold standard input, and files to read by their names."""
Lines = list[list[str]]

_WHOLE_NUMBER = re.compile(r"-?\d{1,30}")
_COUNTS_AT_MOST = 6
_TOKENS_AT_MOST = 200


def texts_of(args: Args) -> list[str]:
    return [text for text in (args[TEXT], *args.get(READS, {}).values()) if isinstance(text, str)]


def longest_run(args: Args) -> int:
    return max(_longest_run(_split(text)) for text in texts_of(args))


def cuts(args: Args, width: int) -> Iterator[Args]:
    return _in_each_text(args, lambda lines: _cuts(lines, width))


def simplifications(args: Args) -> Iterator[Args]:
    return _in_each_text(args, _simplifications)


def _in_each_text(args: Args, edit: Callable[[Lines], Iterator[str]]) -> Iterator[Args]:
    if args[TEXT] or READS not in args:
        yield from (args | {TEXT: text} for text in edit(_split(args[TEXT])))
    for name, content in args.get(READS, {}).items():
        for text in edit(_split(content)) if content and isinstance(content, str) else ():
            yield args | {READS: args[READS] | {name: text}}


def _split(text: str) -> Lines:
    return [line.split(" ") if line else [] for line in text.removesuffix("\n").split("\n")]


def _joined(lines: Lines) -> str:
    return "".join(" ".join(line) + "\n" for line in lines)


def _longest_run(lines: Lines) -> int:
    return max(len(lines), *map(len, lines), *(len(token) for line in lines for token in line))


def _cuts(lines: Lines, width: int) -> Iterator[str]:
    """Fewer lines, tokens or characters; each also with an earlier count lowered to match."""
    for start, stop in spans(len(lines), width):
        yield from _recounted(lines[:start] + lines[stop:], start, width)
    for length in sorted({len(line) for line in lines}, reverse=True)[:_COUNTS_AT_MOST]:
        alike = [index for index, line in enumerate(lines) if len(line) == length]
        for chosen in _choices(alike):
            for start, stop in spans(length, width) if length > width else ():
                new = [t[:start] + t[stop:] if i in chosen else t for i, t in enumerate(lines)]
                yield from _recounted(new, min(chosen), width)
    words = {i: t[0] for i, t in enumerate(lines) if len(t) == 1 and len(t[0]) > width}
    for length in sorted(set(map(len, words.values())), reverse=True)[:_COUNTS_AT_MOST]:
        for chosen in _choices([index for index, word in words.items() if len(word) == length]):
            for start, stop in spans(length, width):
                new = [
                    [t[0][:start] + t[0][stop:]] if i in chosen else t for i, t in enumerate(lines)
                ]
                yield from _recounted(new, min(chosen), width)


def _choices(indices: list[int]) -> list[set[int]]:
    """All of these lines together, as in a table; all but a heading; and the first few alone."""
    options = [indices, indices[1:], *([index] for index in indices[:_COUNTS_AT_MOST])]
    return [set(option) for option in dict.fromkeys(map(tuple, options)) if option]


def _recounted(lines: Lines, before: int, removed: int) -> Iterator[str]:
    places = [
        (row, column)
        for row in dict.fromkeys([0, before - 1, before - 2, 1, before])
        if 0 <= row <= before and row < len(lines)
        for column, token in enumerate(lines[row][:3])
        if _WHOLE_NUMBER.fullmatch(token) and int(token) >= removed
    ]
    for row, column in places[:_COUNTS_AT_MOST]:
        yield _with(lines, row, column, str(int(lines[row][column]) - removed))
    yield _joined(lines)


def _with(lines: Lines, row: int, column: int, token: str) -> str:
    line = [*lines[row][:column], token, *lines[row][column + 1 :]]
    return _joined([*lines[:row], line, *lines[row + 1 :]])


def _simplifications(lines: Lines) -> Iterator[str]:
    places = [(row, column) for row, line in enumerate(lines) for column in range(len(line))]
    for row, column in places[:_TOKENS_AT_MOST]:
        if _WHOLE_NUMBER.fullmatch(token := lines[row][column]):
            for simpler in (0, 1, -1, abs(int(token)), int(int(token) / 10)):
                yield _with(lines, row, column, str(simpler))
