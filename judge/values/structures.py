"""Checking a `shape`: that edges make a tree, that items are a permutation, and so on.

Each check gives what is wrong, worded to follow the value's name, or None.
"""

import math
from collections import deque
from collections.abc import Collection, Sequence
from operator import eq
from typing import Any

GRAPH_SHAPES = ("tree", "forest", "connected", "simple", "acyclic", "directed")
SHAPES = (*GRAPH_SHAPES, "parents", "permutation", "search-tree", "brackets")
BRACKETS = ("()", "[]", "{}", "<>")


def graph_fault(edges: Sequence[Any], shape: Collection[str], first: int, last: int) -> str | None:
    """The first two items of each edge are its ends, and the nodes are `first` to `last`."""
    if min(map(len, edges), default=2) < 2:
        return " has a row with fewer than two items, which is no edge"
    starts, ends = [edge[0] for edge in edges], [edge[1] for edge in edges]
    for side, nodes in enumerate((starts, ends)):
        if nodes and not first <= min(nodes) <= max(nodes) <= last:
            index = next(i for i, node in enumerate(nodes) if not first <= node <= last)
            return f"[{index}][{side}] is {nodes[index]}, but the nodes are {first}..{last}"
    size = last - first + 1
    if "tree" in shape and len(edges) != max(0, size - 1):
        return f" has {len(edges)} edges, but a tree of {size} nodes has {max(0, size - 1)}"
    if "connected" in shape and len(edges) < size - 1:
        return f" has {len(edges)} edges, too few to connect {size} nodes"
    fault = None
    if "simple" in shape:
        fault = _repeat_fault(starts, ends, "directed" in shape)
    if not fault and not {"tree", "forest", "connected"}.isdisjoint(shape):
        fault = _joining_fault(starts, ends, shape, first, last)
    return fault or (_cycle_fault(starts, ends) if "acyclic" in shape else None)


def _repeat_fault(starts: list[int], ends: list[int], is_directed: bool) -> str | None:
    if any(map(eq, starts, ends)):
        index = list(map(eq, starts, ends)).index(True)
        return f"[{index}] joins {starts[index]} to itself"
    if not is_directed:
        starts, ends = list(map(min, starts, ends)), list(map(max, starts, ends))
    if len(set(zip(starts, ends, strict=True))) == len(starts):
        return None
    seen: dict[tuple[int, int], int] = {}
    pairs = enumerate(zip(starts, ends, strict=True))
    index = next(index for index, pair in pairs if seen.setdefault(pair, index) != index)
    return f"[{index}] joins {starts[index]} and {ends[index]} a second time"


def _joining_fault(
    starts: list[int], ends: list[int], shape: Collection[str], first: int, last: int
) -> str | None:
    is_few = first >= 0 and last <= 4 * len(starts) + 1000
    leaders: Any = list(range(last + 1)) if is_few else {n: n for n in (*starts, *ends)}
    allows_cycles, joins = "tree" not in shape and "forest" not in shape, 0
    for one, other in zip(starts, ends, strict=True):
        while (up := leaders[one]) != one:
            leaders[one] = one = leaders[up]
        while (up := leaders[other]) != other:
            leaders[other] = other = leaders[up]
        if one != other:
            leaders[other] = one
            joins += 1
        elif not allows_cycles:
            return f"[{joins}] closes a cycle, by joining {starts[joins]} and {ends[joins]}"
    if "connected" in shape and joins < last - first:
        return f" is not connected: it has {last - first + 1 - joins} parts"
    return None


def _cycle_fault(starts: list[int], ends: list[int]) -> str | None:
    onward: dict[int, list[int]] = {}
    inward = dict.fromkeys((*starts, *ends), 0)
    for start, end in zip(starts, ends, strict=True):
        onward.setdefault(start, []).append(end)
        inward[end] += 1
    free = [node for node, count in inward.items() if not count]
    for node in free:
        for end in onward.get(node, ()):
            inward[end] -= 1
            if not inward[end]:
                free.append(end)
    return " has a directed cycle" if len(free) < len(inward) else None


def parents_fault(parents: Sequence[int], first: int) -> str | None:
    """Those of the nodes after the first, in order."""
    for index, parent in enumerate(parents):
        if not first <= parent <= first + index:
            return f"[{index}] is {parent}, but node {first + index + 1} needs an earlier parent"
    return None


def permutation_fault(items: Sequence[int], first: int) -> str | None:
    last = first + len(items) - 1
    if len(set(items)) == len(items) and (not items or (min(items), max(items)) == (first, last)):
        return None
    seen: dict[int, int] = {}
    strays = (
        i for i, x in enumerate(items) if seen.setdefault(x, i) != i or not first <= x <= last
    )
    index = next(strays)
    return f"[{index}] is {items[index]}, but it must hold each of {first}..{last} once"


def search_tree_fault(level_order: Sequence[int | None]) -> str | None:
    openings: deque[tuple[float, float]] = deque([(-math.inf, math.inf)])
    for index, value in enumerate(level_order):
        low, high = openings.popleft()
        if value is not None:
            if not low < value < high:
                return f"[{index}] is {value}, which is out of order for a search tree"
            openings += (low, value), (value, high)
    return None


def unmatched(chars: Sequence[str]) -> list[int]:
    """The places of the brackets that have no partner."""
    openers = {pair[1]: pair[0] for pair in BRACKETS}
    waiting: list[int] = []
    strays = []
    for index, char in enumerate(chars):
        if char in "([{<":
            waiting.append(index)
        elif char in openers and waiting and chars[waiting[-1]] == openers[char]:
            waiting.pop()
        elif char in openers:
            strays.append(index)
    return strays + waiting


def brackets_fault(chars: Sequence[str]) -> str | None:
    return next((f"[{i}] is a '{chars[i]}' with no partner" for i in unmatched(chars)), None)
