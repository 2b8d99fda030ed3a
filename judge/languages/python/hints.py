"""Saying where a name that the judge supplied may have hidden a mistake."""

import re

from msgspec import Struct

_MOST_NAMES = 2
_WELL_KNOWN = re.compile(r"the module |collections\.|sortedcontainers\.|\w+\.[A-Z]")
"""Those that nobody uses without meaning to, though an error may well name them."""


class FreeName(Struct, array_like=True):
    """As inside/free_names.py gives it."""

    name: str
    origin: str
    file: str
    line: int
    is_suspect: bool


def hint_on(names: list[FreeName], failure: str) -> str:
    doubtful = [each for each in names if each.is_suspect or _is_blamed(each, failure)]
    return "\n".join(
        f"On line {each.line} of {each.file}, `{each.name}` is not defined or imported.\n"
        f"So it is {each.origin}, which the judge imports for you. Did you mean to define it?"
        for each in doubtful[:_MOST_NAMES]
    )


def _is_blamed(free: FreeName, failure: str) -> bool:
    name, origin = re.escape(free.name), re.escape(free.origin)
    mention = rf"\b{origin}\b|of type {name}\b|\b{name}\(\) (takes|missing|got)|: {name} expected"
    return not _WELL_KNOWN.match(free.origin) and bool(re.search(mention, failure))
