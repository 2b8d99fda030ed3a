"""Characters that come with code pasted from a page or a document, and pass for plain ones."""

import re

from msgspec.structs import replace

from judge.model.source import Source

_SPACES = "\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000"
_ZERO_WIDTH = "\u00ad\u180e\u200b-\u200f\u2028-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_BLANK = f"(?P<space>[{_SPACES}])|(?P<mark>[{_ZERO_WIDTH}])"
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


def with_plain_spaces(source: Source, literals: str) -> tuple[Source, tuple[str, ...]]:
    """Outside what `literals` matches, odd spaces become plain ones and zero-width marks go.

    Also gives a note on each file that this changes. No line's number does.
    """
    notes = []

    def plain(name: str, text: str) -> str:
        if text.isascii() or not re.search(_BLANK, text):
            return text
        changed: list[int] = []

        def replacement(found: re.Match[str]) -> str:
            if not (found["space"] or found["mark"]):
                return found[0]
            changed.append(found.start())
            return " " if found["space"] else ""

        result = re.sub(f"{_BLANK}|{literals}", replacement, text)
        if changed:
            line = text.count("\n", 0, changed[0]) + 1
            notes.append(
                f"{name}:{line}: no-break spaces or invisible marks, as pasted code often has, "
                f"were read as plain spaces or left out ({len(changed):,} in this file)"
            )
        return result

    content = plain(source.file_name, source.content)
    companions = tuple((name, plain(name, text)) for name, text in source.companions)
    return replace(source, content=content, companions=companions), tuple(notes)
