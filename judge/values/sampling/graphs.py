"""Drawing the edges of a graph of a given shape, in the forms that break solutions."""

import math
from collections.abc import Collection, Iterator
from itertools import combinations, islice
from operator import gt

from judge.values.rng import Rng
from judge.values.sampling import bulk
from judge.values.sampling.domain import Impossible
from judge.values.sampling.style import Style

FORMS = ("path", "star", "caterpillar", "random", "balanced", "deep", "broom", "spider")
_LONG = ("path", "deep", "caterpillar", "layers")
_OF_BINARY_TREES = {"left": "path", "right": "star", "zigzag": "caterpillar"}

Edges = tuple[list[int], list[int]]
"""Their starts and their ends."""


def parents(rng: Rng, size: int, form: str) -> list[int]:
    """Of the nodes 1 to `size` - 1. Each is less than its node."""
    nodes, half, legs = range(1, size), (size + 1) // 2, max(2, math.isqrt(size))
    match _OF_BINARY_TREES.get(form, form):
        case "path":
            return list(range(size - 1))
        case "star":
            return [0] * (size - 1)
        case "caterpillar":
            return [node - 1 if node < half else node - half for node in nodes]
        case "broom":
            return [min(node, half) - 1 for node in nodes]
        case "balanced":
            return [(node - 1) // 2 for node in nodes]
        case "hub":
            return [0 if node < half else half - 1 if node == half else half for node in nodes]
        case "spider":
            return [max(0, node - legs) for node in nodes]
        case "deep":
            return [max(0, n - 1 - r % 4) for n, r in enumerate(bulk.raw(rng, len(nodes)), 1)]
    return [r % node for node, r in enumerate(bulk.raw(rng, len(nodes)), 1)]


def most_edges(size: int, shape: Collection[str]) -> float:
    if "tree" in shape or "forest" in shape:
        return max(0, size - 1)
    if "simple" not in shape:
        return math.inf if size > ("acyclic" in shape) else 0
    return size * (size - 1) // (1 if "directed" in shape and "acyclic" not in shape else 2)


def fewest_edges(size: int, shape: Collection[str]) -> int:
    return max(0, size - 1) if "tree" in shape or "connected" in shape else 0


def edges(rng: Rng, count: int, size: int, shape: Collection[str], style: Style) -> Edges:
    """Between the nodes 0 to `size` - 1, where 0 is the root. Each leads to a later node, unless
    there is no room for so many. With `loopless` in the shape, none joins a node to itself."""
    if not fewest_edges(size, shape) <= count <= most_edges(size, shape):
        raise Impossible(f"no such graph has {size} nodes and {count} edges")
    if size < 2:
        if count and "loopless" in shape:
            raise Impossible("one node can have no edge")
        return [0] * count, [0] * count
    width = max(2, count // size)
    starts = parents(rng, size, style.form) if style.form != "layers" else _above(size, width)
    ends = list(range(1, size))
    is_spanning = fewest_edges(size, shape) or (not style.is_small and style.form != "random")
    if not is_spanning and rng.chance(0.6):
        # Some parts may then be cut off from the rest.
        share = rng.choice((0, 0.5, 0.8)) if most_edges(size, shape) >= size else 1
        kept = bulk.shuffled(rng, range(size - 1))[: min(count, int(share * size))]
        starts, ends = [starts[i] for i in kept], [ends[i] for i in kept]
    if len(ends) >= count:
        return starts[:count], ends[:count]
    if style.form == "hub":
        ways = range(1, min((size - 1) // 2, count - len(ends) + 1))
        starts, ends = starts + list(ways), ends + [(size + 1) // 2] * len(ways)
    if style.form == "layers":
        crossings = list(islice(_crossings(size, width), count - len(ends)))
        starts, ends = starts + [a for a, _ in crossings], ends + [b for _, b in crossings]
    # Edges between near nodes keep a long graph long.
    is_long = _OF_BINARY_TREES.get(style.form, style.form) in _LONG
    reach = min(size - 1, max(3, 3 * count // size)) if is_long else size - 1
    if "simple" in shape:
        return _simple(rng, (starts, ends), count, size, reach)
    more = _pairs(rng, count - len(ends), size, reach)
    if more and style.is_small and {"acyclic", "loopless"}.isdisjoint(shape) and rng.chance(0.3):
        more[0] = more[0][0], more[0][0]
    return starts + [start for start, _ in more], ends + [end for _, end in more]


def _above(size: int, width: int) -> list[int]:
    """For the form `layers`: each node's parent has the same place in the layer before."""
    return [max(0, node - width) for node in range(1, size)]


def _crossings(size: int, width: int) -> Iterator[tuple[int, int]]:
    """The other edges between one layer and the next, by which the ways through them multiply."""
    for end in range(width + 1, size):
        first = end - (end - 1) % width - width
        yield from ((start, end) for start in range(first, first + width) if start != end - width)


def _pairs(rng: Rng, count: int, size: int, reach: int) -> list[tuple[int, int]]:
    ones, steps = bulk.uniform(rng, count, 0, size - 1), bulk.uniform(rng, count, 1, reach)
    if reach < size - 1:
        starts = [min(one, size - 1 - step) for one, step in zip(ones, steps, strict=True)]
        return [(start, start + step) for start, step in zip(starts, steps, strict=True)]
    others = [(one + step) % size for one, step in zip(ones, steps, strict=True)]
    return list(zip(map(min, ones, others), map(max, ones, others), strict=True))


def _simple(rng: Rng, tree: Edges, count: int, size: int, reach: int) -> Edges:
    chosen = dict.fromkeys(zip(*tree, strict=True))
    if 4 * count > size * (size - 1) // 2:
        every = bulk.shuffled(rng, list(combinations(range(size), 2)))
        chosen |= dict.fromkeys(every)
        chosen |= dict.fromkeys((end, start) for start, end in every[: max(0, count - len(every))])
    while len(chosen) < count:
        chosen |= dict.fromkeys(_pairs(rng, 2 * (count - len(chosen)), size, reach))
    pairs = list(chosen)[:count]
    return [start for start, _ in pairs], [end for _, end in pairs]


def hub_weights(edges: Edges, low: int, high: int) -> list[int]:
    """For the form `hub`: each way to the hub is found later than the last, and is shorter."""
    starts, ends = edges
    hub = (max(ends, default=0) + 2) // 2

    def weight(start: int, end: int) -> int:
        if start == hub:
            return 1
        return (
            2 * (hub - start) if end == hub and start else end if not start and end < hub else high
        )

    return [min(high, max(low, each)) for each in map(weight, starts, ends)]


def labels(rng: Rng, size: int, first: int, last: int, how: str) -> list[int]:
    """For `size` of the nodes from `first` to `last`, with those two among them."""
    inner = range(first + 1, first + size - 1)
    every = [first, *inner, last][:size]
    if how != "shuffled":
        return every[::-1] if how == "falling" else every
    if size < last - first + 1:
        every[1:-1] = bulk.distinct_numbers(rng, "random", len(inner), first + 1, last - 1)
    # The first and the last are often where a problem starts and ends.
    if size > 2 and rng.chance(0.5):
        return [first, *bulk.shuffled(rng, every[1:-1]), last]
    return bulk.shuffled(rng, every)


def turned(rng: Rng, edges: Edges, share: float) -> Edges:
    """With that share of them the other way round."""
    starts, ends = edges
    if not share or any(map(gt, starts, ends)):
        return edges
    limit = int(share * 2**64)
    flips = [each < limit for each in bulk.raw(rng, len(starts))]
    return (
        [end if flip else start for start, end, flip in zip(starts, ends, flips, strict=True)],
        [start if flip else end for start, end, flip in zip(starts, ends, flips, strict=True)],
    )
