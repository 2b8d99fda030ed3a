"""What makes one input smaller, or simpler, than another."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from judge.values.signature import Args

Size = tuple[int, float]
"""The number of values, and then how far they are from the simplest."""
_HUGE: int = 1 << 900
"""Ranks are added to floats, so they must stay within a float's range."""


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    elif isinstance(value, str):
        yield from value
    else:
        yield value


def count(value: Any) -> int:
    if isinstance(value, list):
        if (types := set(map(type, value))) == {str}:
            return sum(map(len, value)) + value.count("")
        if list in types or str in types:
            return sum(map(count, value))
    return len(value) if isinstance(value, list | str) and value else 1


def bits_of_order(told: Counter[Any], whole: Counter[Any]) -> float:
    """What it takes to say where the items that both have stand in the whole."""
    shared = (told & whole).items()
    return sum(count * math.log2(whole.total() / whole[item]) for item, count in shared)


class Ruler:
    def __init__(self, examples: Iterable[Args]) -> None:
        seen = Counter(leaf for args in examples for leaf in leaves(list(args.values())))
        # A board's commonest symbol is its background. Letters and digits keep their own order.
        symbols = [
            c
            for c, _ in seen.most_common()
            if isinstance(c, str) and not (c.islower() or c.isdigit())
        ]
        self._ranks = {symbol: rank for rank, symbol in enumerate(symbols)}

    def count(self, args: Args) -> int:
        return count(list(args.values()))

    def size(self, args: Args) -> Size:
        values = list(args.values())
        if (number := count(values)) > 2000:
            return number, 0
        return number, sum(map(self.rank, leaves(values)))

    def bits_told(self, shown: Args, secret: Args) -> float:
        """Roughly how much of `secret` can be learnt from an input that was cut from it."""
        told, whole = (Counter(leaves(list(args.values()))) for args in (shown, secret))
        values = sum(math.frexp(self.rank(leaf))[1] for leaf in told & whole)
        return values + bits_of_order(told, whole)

    def rank(self, leaf: Any) -> float:
        if isinstance(leaf, str):
            # A longer one is the digits of a bigint.
            return self._ranks.get(leaf, ord(leaf)) if len(leaf) == 1 else 4 * _HUGE
        if isinstance(leaf, float):
            return abs(leaf) + len(repr(leaf))
        if leaf and abs(leaf) > _HUGE:
            return int(2 * _HUGE + leaf.bit_length())
        return 2 * abs(leaf) + (leaf < 0) if leaf else 0
