"""A source reduced to what survives renaming, comments, layout and the order of functions.

One regular expression serves for each language. A highlighter's lexer would be ten
times slower, and classes names by their spelling, which is the very thing to ignore.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from judge.languages import registry
from judge.languages.scanning.syntax import Syntax

NAME = "\0name"


class Token(NamedTuple):
    kind: str
    """What is compared: the text, or `NAME` for any name that the author chose."""
    text: str
    start: int
    end: int


_PUNCTUATION = frozenset("{};:\\")

_REST = r"|(?P<name>[^\W\d][\w$]*|\$[\w$]*)|(?P<number>\d[\w.]*)|(?P<mark>\S)"


@cache
def _pattern(syntax: Syntax) -> re.Pattern[str]:
    skipped = f"{syntax.comments}|{syntax.boilerplate}"
    strings = f"{syntax.string_prefix}(?:{syntax.strings})"
    return re.compile(f"(?P<skip>{skipped})|(?P<string>{strings}){_REST}")


def functions(text: str, language: str) -> list[list[Token]]:
    """The tokens of `text`, cut wherever a function begins or ends."""
    syntax = registry.syntax_of(language)
    keywords, decoration = set(syntax.keywords.split()), set(syntax.decoration.split())
    matches = [match for match in _pattern(syntax).finditer(text) if match.lastgroup != "skip"]
    cut = _cut_by_indentation(matches, text) if syntax.is_indented else _cut_by_braces(matches)
    runs: list[list[Token]] = [[]]
    for match in cut:
        if match is None:
            runs.append([])
            continue
        kind = word = match[0]
        if word in _PUNCTUATION or word in decoration:
            continue
        if match.lastgroup == "name" and word not in keywords:
            kind = NAME
        elif match.lastgroup == "string":
            kind = _string_kind(word)
        runs[-1].append(Token(kind, word, *match.span()))
    return [run for run in runs if run]


def _string_kind(literal: str) -> str:
    prefix, body = re.split("['\"`]", literal, maxsplit=1)
    if "f" in prefix.lower() or literal.startswith("`"):
        body = re.sub(r"\{[^{}]*\}", "", body)  # These hold names.
    return '"' + "".join(body.rstrip("'\"`").casefold().split())


def _cut_by_indentation(matches: list[re.Match[str]], text: str) -> Iterator[re.Match[str] | None]:
    open_functions: list[int] = []
    depth, previous_end = 0, 0
    for index, match in enumerate(matches):
        word = match[0]
        newline = text.rfind("\n", previous_end, match.start())
        continued = index > 0 and matches[index - 1][0] == "\\"
        previous_end = match.end()
        if depth == 0 and not continued and (newline >= 0 or index == 0):
            indent = match.start() - newline
            while open_functions and indent <= open_functions[-1]:
                open_functions.pop()
                yield None
            if word in ("def", "class"):
                open_functions.append(indent)
                yield None
            following = matches[index + 1].start() if index + 1 < len(matches) else None
            ends_line = following is None or "\n" in text[match.end() : following]
            if match.lastgroup == "string" and ends_line:
                continue  # A docstring is a comment.
        depth = max(0, depth + (word in ("(", "[", "{")) - (word in (")", "]", "}")))
        yield match


def _cut_by_braces(matches: list[re.Match[str]]) -> Iterator[re.Match[str] | None]:
    depth = 0  # Within a function's body.
    has_parameters = False
    for match in matches:
        word = match[0]
        yield match
        if depth:
            depth += (word == "{") - (word == "}")
            if not depth:
                yield None
        elif word == "{" and has_parameters:
            depth, has_parameters = 1, False
        elif word in ("{", "}", ";"):
            has_parameters = False
            yield None
        elif word == ")":
            has_parameters = True
