"""Making the characters that cannot be seen visible."""

import re

from judge.values.brief import brief

SIGNS = {"·": "a space", "→": "a tab", "␍": "a carriage return"}
_ODD_SPACES = re.compile(r"^ +| +$| {2,}")


def visible(line: str, spaces: bool) -> str:
    """With `spaces`, tabs and any but a single space between words are shown too."""
    if spaces:
        line = _ODD_SPACES.sub(lambda run: "·" * len(run[0]), line).replace("\t", "→")
    return "".join(map(_sign, line))


def _sign(char: str) -> str:
    if char.isprintable() or char == "\t":
        return char
    return "␍" if char == "\r" else f"<U+{ord(char):04X}>"


def quoted(text: str) -> str:
    """For a message."""
    return "".join(map(_sign, brief(text)))
