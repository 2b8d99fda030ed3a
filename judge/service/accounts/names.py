"""What a name or a username may be."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from judge.model.errors import InputError

NAME_LENGTH = 80
_USERNAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?")


def checked_username(username: str) -> str:
    if not _USERNAME.fullmatch(username):
        raise InputError(
            f"the username {username[:40]!r} will not do; use up to 36 letters (a to z), digits, "
            "'_', '-' or '.'"
        )
    return username


def checked_name(name: str, whose: str) -> str:
    """On one line, and without the characters that would reorder the text around it."""
    words = unicodedata.normalize("NFC", name).split()
    kept = (c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")
    name = "".join(kept).strip()
    if not 0 < len(name) <= NAME_LENGTH:
        raise InputError(f"a {whose}'s name must have from 1 to {NAME_LENGTH} characters")
    return name


def name_key(name: str) -> str:
    """The same for two names that a reader could not tell apart."""
    return re.sub("[\u200c\u200d]", "", unicodedata.normalize("NFKC", name).casefold())


def free_usernames(stem: str, taken: Iterable[str]) -> Iterator[str]:
    used = {name.lower() for name in taken}
    return (name for number in count(1) if (name := f"{stem}{number}") not in used)
