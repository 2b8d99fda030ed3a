"""Names in any script, compared without regard to case, accents or punctuation."""

import unicodedata

# Letters that Unicode does not take apart, and that a file's name often has without their stroke.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys(["'", "’", *map(chr, range(0x300, 0x370))], "")
)


def is_spelling(char: str) -> bool:
    """A letter, a digit, or a mark such as the vowel signs of Hindi and Thai."""
    return unicodedata.category(char)[0] in "LNM"


def words(name: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    visible = (char for char in bare if unicodedata.category(char) != "Cf")
    return "".join(char if is_spelling(char) else " " for char in visible).split()


def squashed(name: str) -> str:
    return "".join(words(name))


def spellings(name: str) -> set[str]:
    """The name run together from each of its words on: sites differ on which part comes first."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def agree(first: str, second: str) -> bool:
    """Whether they are one name, though one may have more parts or be run together."""
    ours, theirs = sorted((words(first), words(second)), key=len)
    if len(ours) == 1 and sum(word in ours[0] for word in set(theirs) if len(word) > 2) > 1:
        return True
    is_part = len(ours) > 1 and set(ours) <= set(theirs)
    return is_part or "".join(ours) in spellings(" ".join(theirs))


def resemble(first: str, second: str) -> bool:
    """Whether the names have a word in common, or one is run together and has it at an end."""
    ours, theirs = sorted((words(first), words(second)), key=len)
    telling = tuple(word for word in theirs if len(word) > 1 or not word.isascii())
    if len(ours) == 1:
        return ours[0].startswith(telling) or ours[0].endswith(telling)
    return not set(ours).isdisjoint(telling)
