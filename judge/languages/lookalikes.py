"""Characters that come with code pasted from a page or a document, and pass for plain ones."""

_LOOKALIKES = {
    "\u00a0\u2002\u2003\u2009\u202f\u3000": ("no-break or wide spaces", "plain spaces"),
    "\u200b\u2060\ufeff": ("invisible characters", "nothing"),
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
