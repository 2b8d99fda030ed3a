"""Source code as highlighted lines of HTML."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape

from markupsafe import Markup
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType
from pygments.util import ClassNotFound

MAX_LINES = 2_000
# Some lexers take quadratic time, so anything larger than a hand-written file is left plain.
_MAX_CHARACTERS, _MAX_LINE_LENGTH = 40_000, 500
_CLASSES = (
    (Comment, "c"),
    (String, "s"),
    (Number, "n"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (Name.Function, "f"),
    (Name.Class, "f"),
)
_LEXERS = {"pypy": "python"}
_MATCH_COLOURS = 5


def highlighted(text: str, language: str, marked: Sequence[tuple[range, int]] = ()) -> list[Markup]:
    """One item a line. `marked` gives stretches of characters to tint, each with its number."""
    tints = [0] * len(text)
    for stretch, number in marked:
        tints[stretch.start : stretch.stop] = [number % _MATCH_COLOURS + 1] * len(stretch)
    lines: list[list[str]] = [[]]
    offset = 0
    for css, value in _tokens(text, language):
        for index, piece in enumerate(value.split("\n")):
            if index:
                lines.append([])
                offset += 1
            if not piece:
                continue
            html = escape(piece, quote=False)
            if css:
                html = f'<span class="{css}">{html}</span>'
            if tint := max(tints[offset : offset + len(piece)], default=0):
                html = f'<mark class="m{tint}">{html}</mark>'
            lines[-1].append(html)
            offset += len(piece)
    if not lines[-1]:
        lines.pop()
    shown = [Markup("".join(line)) for line in lines[:MAX_LINES]]
    if len(lines) > MAX_LINES:
        shown.append(Markup(f"… and {len(lines) - MAX_LINES:,} more lines"))
    return shown


def _tokens(text: str, language: str) -> Iterable[tuple[str, str]]:
    lexer = _lexer(language)
    too_long = len(text) > _MAX_CHARACTERS or max(map(len, text.split("\n"))) > _MAX_LINE_LENGTH
    return [("", text)] if lexer is None or too_long else _lexed(lexer, text)


def _lexed(lexer: Lexer, text: str) -> Iterator[tuple[str, str]]:
    for _, kind, value in lexer.get_tokens_unprocessed(text.removesuffix("\n") + "\n"):
        yield _css_class(kind), value


@cache
def _css_class(kind: _TokenType) -> str:
    return next((css for family, css in _CLASSES if kind[: len(family)] == family), "")


@cache
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(_LEXERS.get(language, language))
    except ClassNotFound:
        return None
