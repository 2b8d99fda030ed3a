"""Names, compared without regard to case, accents or punctuation."""

import re
import unicodedata


def words(name: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")
    return re.findall(r"[^\s!-/:-@\[-`{-~]+", re.sub("['’]", "", bare))


def squashed(name: str) -> str:
    return "".join(words(name))


def spellings(name: str) -> set[str]:
    """The name run together from each of its words on: sites differ on which part comes first."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def resemble(first: str, second: str) -> bool:
    """Whether the names have a word in common, even if one of them is run together."""
    return any(
        word in squashed(other)
        for name, other in ((first, second), (second, first))
        for word in words(name)
        if len(word) > 1 or not word.isascii()
    )
