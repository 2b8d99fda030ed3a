"""Telling a program's prompts from its answer, by the marks in its output.

Text just before a wait may be a prompt or may be part of the answer, so an output has several
readings. They differ only by text that is unlike an answer, so that a program gains no second
guess by printing "not " before it reads and "prime" after.
"""

import re
from typing import NamedTuple

from judge.languages.running.prompts import CLOSES, OPENS, WAITS

_CERTAIN = re.compile(f"{OPENS}([^\0]*+){CLOSES}")
_LONGEST = 200
_ASKS = r"(?i:please|enter|type|input|give|choose)\b"
_UNFINISHED_PROMPT = re.compile(rf"\s*+{_ASKS}.*|.*[:?>$=\uff1a\uff1f][ \t$]*+")
_LINE_OF_PROMPT = re.compile(rf"\s*+{_ASKS}.*\n|.*[:?\uff1a\uff1f]\s*+")
_WORD = re.compile(r"[^\W\d_]+")
_NEGATION = re.compile(r"(?i)\b(?:not?\b|(?:non|in|im|un)-?\Z)|n't")


class _Piece(NamedTuple):
    """What came before a wait."""

    text: str
    line: str = ""
    unfinished: str = ""
    """These two follow `text`, and look like a prompt."""
    given: str = ""
    """To a function that shows a prompt."""


class Marked:
    """An output with marks in it."""

    def __init__(self, output: bytes, examples: str, opens_alike: bool = True) -> None:
        """`examples` is what answers are like. `opens_alike`: cases differ only in what is read."""
        *waited, last = output.decode(errors="surrogateescape").split(WAITS)
        self._pieces = [*map(_piece, waited), _Piece(_CERTAIN.sub("", last), given=_given(last))]
        self._examples, self._example_words = examples, _words(examples)
        # A later wait is only a pause at the end.
        self._last_text = max((n for n, p in enumerate(self._pieces) if p.text.strip()), default=0)
        self._has_opening = opens_alike and self._last_text > 0

    def readings(self) -> list[bytes]:
        """By the look of each prompt alone, from that with most left out to that with least."""
        every = (_joined(["".join(each[:kept]) for each in self._pieces]) for kept in (1, 2, 3))
        return list(dict.fromkeys(every))

    def with_lines_given(self) -> bytes:
        """Part of an answer may stand above the question, as in `input("Due: 5\\nCoin: ")`."""
        return _joined(
            [each.text + each.given[: each.given.rfind("\n") + 1] for each in self._pieces]
        )

    def barest(self) -> bytes:
        """Also without a greeting, a menu, and prompts of any other wording."""
        kept, opening = [], set[str]()
        for number, piece in enumerate(self._pieces[:-1]):
            lines = re.findall(r".*\n|.+", piece.text)
            if not number and self._has_opening:
                # Nothing has been read, so any answer here is in the examples too.
                opening = {line for line in lines if self._is_no_answer(line)}
                lines = [line for line in lines if line not in opening]
            has_asked = bool(
                piece.given or piece.line or piece.unfinished or (opening and not number)
            )
            end = len(lines)
            for at in reversed(range(end)):
                if lines[at].isspace():
                    end = at if has_asked else end
                elif lines[at] in opening or self._asks(lines[at]):
                    end, has_asked = at, True
                else:
                    break
            kept += lines[:end]
        return _joined([*kept, self._pieces[-1].text])

    def questions(self) -> bytes:
        """What some reading keeps, though it was answered: the answer cannot lie in that alone."""
        asked = [self._pieces[0].line]
        for piece in self._pieces[: self._last_text]:
            tail = piece.text.rpartition("\n")[2]
            asked.append(piece.unfinished or tail * self._asks(tail))
        return _joined([f"{each}\n" for each in asked if each and self._last_text])

    def first_prompt(self) -> str:
        for piece in self._pieces[:100]:
            if prompt := piece.given or piece.line or piece.unfinished:
                return prompt
        lines = (line for each in self._pieces[:-1][:100] for line in each.text.split("\n")[::-1])
        return next(filter(self._is_no_answer, lines), "")

    def _asks(self, line: str) -> bool:
        may_ask = _LINE_OF_PROMPT.fullmatch(line) if line.endswith("\n") else _WORD.search(line)
        return bool(may_ask) and self._is_no_answer(line)

    def _is_no_answer(self, line: str) -> bool:
        if len(line) > _LONGEST or _NEGATION.search(line):
            return False
        if words := _words(line):
            return words not in self._example_words
        # A rule under a heading, but no sign or digit that would change a number.
        return (
            line.endswith("\n")
            and not re.search(r"\d", line)
            and line.strip() not in self._examples
        )


def _words(text: str) -> str:
    return "".join(f" {word}" for word in _WORD.findall(text.casefold()))


def _joined(texts: list[str]) -> bytes:
    return "".join(texts).encode(errors="surrogateescape")


def _given(piece: str) -> str:
    return "".join(_CERTAIN.findall(piece)) if "\0" in piece else ""


def _piece(marked: str) -> _Piece:
    text = _CERTAIN.sub("", marked)
    if given := _given(marked):
        return _Piece(text, given=given)
    is_finished = text.endswith("\n")
    start = text.rfind("\n", 0, len(text) - is_finished) + 1
    last, shape = text[start:], _LINE_OF_PROMPT if is_finished else _UNFINISHED_PROMPT
    if len(last) > _LONGEST or not shape.fullmatch(last):
        return _Piece(text)
    return _Piece(text[:start], line=last) if is_finished else _Piece(text[:start], unfinished=last)
