"""What Python 3.9 lacks."""

import builtins
import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import Any

_NOTHING = object()


def _even(iterables: Iterable[Iterable[Any]]) -> Iterator[Any]:
    for items in itertools.zip_longest(*iterables, fillvalue=_NOTHING):
        if any(each is _NOTHING for each in items):
            raise ValueError("zip() was given unequal lengths")
        yield items


def zip(*iterables: Iterable[Any], strict: bool = False) -> Iterator[Any]:
    if sys.version_info >= (3, 10):  # noqa: UP036
        return builtins.zip(*iterables, strict=strict)
    return _even(iterables) if strict else builtins.zip(*iterables)  # noqa: B905


def pairwise(items: Iterable[Any]) -> Iterator[Any]:
    firsts, seconds = itertools.tee(items)
    next(seconds, None)
    return zip(firsts, seconds)
