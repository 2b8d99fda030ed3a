"""A source reduced to what survives renaming, comments, layout and the order of functions.

One regular expression serves for each family of languages. A highlighter's lexer would be ten
times slower, and classes names by their spelling, which is the very thing to ignore.
"""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

NAME = "\0name"


class Token(NamedTuple):
    kind: str
    """What is compared: the text, or `NAME` for any name that the author chose."""
    text: str
    start: int
    end: int


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_C = """break case char continue default do double else enum float for goto if int long return
    short sizeof struct switch typedef unsigned void while true false"""
_KEYWORDS = {
    "python": frozenset(keyword.kwlist),
    "c": _words(f"{_C} NULL bool"),
    "cpp": _words(f"{_C} auto bool catch class delete new nullptr template this throw try"),
    "java": _words(f"{_C} boolean byte catch class extends instanceof new null this throw try"),
    "javascript": _words(
        """break case catch class continue default do else false for function if in new null of
        return switch this throw true try typeof undefined while"""
    ),
    "rust": _words(
        """as break continue else enum false fn for if impl in let loop match return self struct
        true while bool char f64 i32 i64 u8 u32 u64 usize"""
    ),
}
# Words that can be added, dropped or swapped without changing what a program does.
_DECORATION = {
    "python": _words("pass"),
    "c": _words("const static inline register"),
    "cpp": _words("const constexpr static inline public private protected std"),
    "java": _words("final static public private protected"),
    "javascript": _words("const let var static"),
    "rust": _words("mut pub"),
}
_PUNCTUATION = frozenset("{};:\\")

_REST = r"|(?P<name>[^\W\d][\w$]*|\$[\w$]*)|(?P<number>\d[\w.]*)|(?P<mark>\S)"
_DOUBLE = r'"(?:\\.|[^"\\\n])*+"?'
_SINGLE = r"'(?:\\.|[^'\\\n])*+'?"
_TRIPLE = r'""".*?(?:"""|\Z)'
_SLASHES = r"//[^\n]*|/\*.*?(?:\*/|\Z)"


def _pattern(skipped: str, strings: str) -> re.Pattern[str]:
    return re.compile(f"(?P<skip>{skipped})|(?P<string>{strings}){_REST}", re.DOTALL)


_C_PATTERN = _pattern(
    rf"{_SLASHES}|#\s*(?:include|pragma)[^\n]*|using\s+namespace\s+\w+", f"{_DOUBLE}|{_SINGLE}"
)
_PATTERNS = {
    "python": _pattern(
        r"#[^\n]*|(?:from[ \t]+[\w.]+[ \t]+)?import[ \t]+(?:\([^()]*\)|[^\n;]*)",
        rf"[rRbBfFuU]{{0,2}}(?:{_TRIPLE}|'''.*?(?:'''|\Z)|{_DOUBLE}|{_SINGLE})",
    ),
    "c": _C_PATTERN,
    "cpp": _C_PATTERN,
    "java": _pattern(
        rf"{_SLASHES}|(?:import|package)\s[^;\n]*|@\w+", f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}"
    ),
    "javascript": _pattern(
        rf"{_SLASHES}|import\s[^;\n]*", rf"`(?:\\.|[^`\\])*+`?|{_DOUBLE}|{_SINGLE}"
    ),
    "rust": _pattern(
        rf"{_SLASHES}|use\s[^;\n]*|#!?\[[^\]\n]*\]?", r'"(?:\\.|[^"\\])*+"?' + r"|'(?:\\.|[^'\\])'"
    ),
}


def functions(text: str, language: str) -> list[list[Token]]:
    """The tokens of `text`, cut wherever a function begins or ends."""
    language = language if language in _PATTERNS else "cpp"
    keywords, decoration = _KEYWORDS[language], _DECORATION[language]
    matches = [match for match in _PATTERNS[language].finditer(text) if match.lastgroup != "skip"]
    cut = _cut_by_indentation(matches, text) if language == "python" else _cut_by_braces(matches)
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
