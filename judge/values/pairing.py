"""Pairing off the items of two lists, in any order."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

Alike = Callable[[Any, Any], bool]
Reach = Callable[[float], float]
"""No number that is close to this one, either way round, is further from it than that."""
_Point = tuple[Any, list[float]]


def left_over(
    wanted: Iterable[tuple[Any, Any]], found: Iterable[tuple[Any, Any]]
) -> tuple[list[Any], list[Any]]:
    """Of each list of keys and items, once those with equal keys have been paired off."""
    spare: dict[Any, list[Any]] = {}
    for key, each in found:
        spare.setdefault(key, []).append(each)
    missing = []
    for key, each in wanted:
        if spare.get(key):
            spare[key].pop()
        else:
            missing.append(each)
    return missing, [each for twins in spare.values() for each in twins]


def unpaired(
    wanted: Sequence[Any], found: Sequence[Any], alike: Alike, reach: Reach, is_ordered: bool
) -> tuple[list[Any], list[Any]]:
    """An item that is missing and one that is too many, as far as there are such.

    This is for items whose numbers need only be close: rounding can sort them differently, and one
    may be close to several. Unless `is_ordered`, the order of an item's parts may not matter.
    """
    groups = list(_groups(wanted, found, reach, is_ordered))
    extra = next(([others[0][0]] for ones, others in groups if len(others) > len(ones)), [])
    for ones, others in groups:
        if missing := _Matching(others, alike, reach).first_left_of(ones):
            return [missing[0]], extra
    return [], extra


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def _groups(
    wanted: Sequence[Any], found: Sequence[Any], reach: Reach, is_ordered: bool
) -> Iterator[tuple[list[_Point], list[_Point]]]:
    """Such that no item is like one of another group."""
    by_rest: dict[Hashable, list[tuple[int, Any, list[float]]]] = defaultdict(list)
    for side, items in enumerate((wanted, found)):
        for item in items:
            numbers, rest = [], []
            for leaf in _leaves(item):
                if isinstance(leaf, float) and math.isfinite(leaf):
                    numbers.append(leaf)
                else:
                    rest.append(str(leaf).casefold())
            if not is_ordered:
                numbers, rest = sorted(numbers), sorted(rest)
            by_rest[len(numbers), *rest].append((side, item, numbers))
    for members in by_rest.values():
        columns = zip(*(numbers for _, _, numbers in members), strict=True)
        clusters = [_clusters(column, reach) for column in columns]
        groups: dict[Hashable, tuple[list[_Point], list[_Point]]] = defaultdict(lambda: ([], []))
        for side, item, numbers in members:
            groups[tuple(map(dict.get, clusters, numbers))][side].append((item, numbers))
        yield from groups.values()


def _clusters(numbers: Sequence[float], reach: Reach) -> dict[float, float]:
    """For each, the least that a chain of close numbers leads to."""
    found: dict[float, float] = {}
    last = None
    for number in sorted(set(numbers)):
        is_near = last is not None and number - last <= reach(max(-last, number))
        found[number] = found[last] if last is not None and is_near else number
        last = number
    return found


class _Matching:
    """By augmenting paths. Items are sought along the axis on which they are most spread out."""

    def __init__(self, others: list[_Point], alike: Alike, reach: Reach) -> None:
        columns = zip(*(numbers for _, numbers in others), strict=True)
        spreads = [(max(each) - min(each)) / (reach(each[0]) or 1) for each in columns]
        self._axis = spreads.index(max(spreads)) if spreads else None
        self._others, self._alike, self._reach = sorted(others, key=self._place), alike, reach
        self._places = list(map(self._place, self._others))
        self._free = list(range(len(others)))
        self._partner: dict[int, _Point] = {}

    def first_left_of(self, ones: list[_Point]) -> _Point | None:
        return next((one for one in sorted(ones, key=self._place) if not self._add(one)), None)

    def _place(self, point: _Point) -> float:
        return 0 if self._axis is None else point[1][self._axis]

    def _take(self, one: _Point, among: list[int]) -> Iterator[int]:
        """Those that are like it, each removed as it is given."""
        place, key = self._place(one), self._places.__getitem__
        at = bisect_left(among, place - self._reach(place), key=key)
        while at < bisect_right(among, place + self._reach(place), lo=at, key=key):
            if self._alike(one[0], self._others[among[at]][0]):
                yield among.pop(at)
            else:
                at += 1

    def _add(self, one: _Point) -> bool:
        # Each that could move, with the place that it would leave and the entry that wants it.
        movers: list[tuple[_Point, int, int]] = [(one, -1, -1)]
        unseen: list[int] | None = None
        for entry, (mover, _, _) in enumerate(movers):
            if (place := next(self._take(mover, self._free), None)) is not None:
                while entry >= 0:
                    mover, left, entry = movers[entry]
                    self._partner[place], place = mover, left
                return True
            unseen = sorted(self._partner) if unseen is None else unseen
            movers += [(self._partner[held], held, entry) for held in self._take(mover, unseen)]
        return False
