"""Characters that come with code pasted from a page or a document, and pass for plain ones."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from judge.languages.scanning.syntax import SPACES, ZERO_WIDTH, Syntax
from judge.model.source import Source

_BLANK = f"(?P<space>{SPACES})|(?P<mark>{ZERO_WIDTH})"
_LOOKALIKES = {
    "\u2018\u2019\u201c\u201d": ("curly quotes", "straight ones"),
    "\u2013\u2014\u2212": ("long dashes", "hyphens"),
}


def paste_hint(refused: str) -> str:
    """A line to add to a compile error, if one of the `refused` characters is a lookalike."""
    for characters, (found, wanted) in _LOOKALIKES.items():
        if any(character in refused for character in characters):
            return (
                f"\nThe line has {found}, as code pasted from a web page or a document often "
                f"does. Replace them all with {wanted}."
            )
    return ""


def with_plain_spaces(source: Source, syntax: Syntax) -> tuple[Source, tuple[str, ...]]:
    """Outside comments and strings, odd spaces become plain ones and zero-width marks go.

    Also gives a note on each file that this changes. No line's number does.
    """
    notes = []

    def plain(name: str, text: str) -> str:
        if text.isascii() or not re.search(_BLANK, text):
            return text
        blanks = set(_blanks_in(text, syntax, (0, len(text))))

        def replacement(found: re.Match[str]) -> str:
            return found[0] if found.start() not in blanks else " " if found["space"] else ""

        result = re.sub(_BLANK, replacement, text)
        if blanks:
            line = text.count("\n", 0, min(blanks)) + 1
            notes.append(
                f"{name}:{line}: no-break spaces or invisible marks, as pasted code often has, "
                f"were read as plain spaces or left out ({len(blanks):,} in this file)"
            )
        return result

    content = plain(source.file_name, source.content)
    companions = tuple((name, plain(name, text)) for name, text in source.companions)
    return replace(source, content=content, companions=companions), tuple(notes)


def _blanks_in(
    text: str, syntax: Syntax, span: tuple[int, int], is_inner: bool = False
) -> Iterator[int]:
    """Where they are in the code of that span, the code within its strings included."""
    holds_code = re.compile(syntax.interpolated) if syntax.interpolated and not is_inner else None
    for found in re.compile(f"{_BLANK}|{syntax.literals}").finditer(text, *span):
        if found["space"] or found["mark"]:
            yield found.start()
        elif holds_code and holds_code.match(text, found.start()):
            for code in re.compile(syntax.interpolation).finditer(text, *found.span()):
                yield from _blanks_in(text, syntax, code.span(), is_inner=True)
