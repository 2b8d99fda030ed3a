"""Arranging drawn items into orders, brackets and graphs."""

from typing import Any

from judge.values.constraints import sort_key
from judge.values.rng import Rng
from judge.values.structures import BRACKETS


def arrange(rng: Rng, items: list[Any], order: str) -> list[Any]:
    count = len(items)
    if count < 2 or order in ("as-drawn", "snake", "last-differs"):
        return items
    if order in ("palindrome", "nested"):
        items = items[: (count + 1) // 2] + items[: count // 2][::-1]
        if rng.chance(0.4):
            items[rng.int(0, count - 1)] = rng.choice(items)
        return items
    if order == "periodic":
        period = rng.int(2, min(count, 4))
        return [items[index % period] for index in range(count)]
    if order == "runs":
        longest = rng.choice((2, 4, max(2, count // 3)))
        runs: list[Any] = []
        while len(runs) < count:
            runs += [items[len(runs)]] * rng.int(1, longest)
        return runs[:count]
    key = None if set(map(type, items)) == {int} else sort_key
    items = sorted(items, key=key, reverse=order in ("reversed", "valley"))
    if order in ("mountain", "valley"):
        return items[::2] + items[1::2][::-1]
    first, second = rng.int(0, count - 1), rng.int(0, count - 1)
    if order == "rotated":
        return items[first:] + items[:first]
    if order == "almost-sorted":
        items[first], items[second] = items[second], items[first]
    return items


def brackets(rng: Rng, length: int, chars: str) -> list[str] | None:
    """A balanced string, or one that just misses; None if the alphabet has no brackets."""
    pairs = [pair for pair in BRACKETS if set(pair) <= set(chars)]
    if not pairs or length < 2:
        return None
    text = balanced(rng, length, pairs, rng.choice((0.3, 0.5, 0.9)))
    first, second = rng.int(0, length - 1), rng.int(0, length - 1)
    match rng.int(0, 4):
        case 0:
            text[first] = rng.choice(chars)
        case 1:
            text[first], text[second] = text[second], text[first]
    return text


def balanced(rng: Rng, length: int, pairs: list[str], opening: float) -> list[str]:
    """`opening` is the chance of going deeper, where there is a choice."""
    text: list[str] = []
    owed: list[str] = []
    while len(text) < length:
        if owed and (len(owed) >= length - len(text) or not rng.chance(opening)):
            text.append(owed.pop())
        else:
            pair = rng.choice(pairs)
            text.append(pair[0])
            owed.append(pair[1])
    return text


def akin(rng: Rng, model: list[Any], drawn: list[Any]) -> list[Any]:
    """A list made from an earlier argument: a part of it, a shuffle, or a near copy."""
    first, last = sorted((rng.int(0, len(model)), rng.int(0, len(model))))
    items = rng.choice(
        (model, model, model[first:last], model[first:] + model[:first], model[::-1], model[:last])
    )[:]
    match rng.int(0, 5):
        case 0:
            rng.shuffle(items)
        case 1:
            items = [item for item in items if rng.chance(0.7)]
    if items and drawn and rng.chance(0.3):
        items[rng.int(0, len(items) - 1)] = drawn[0]
    return items


def detours(rng: Rng, count: int, nodes: tuple[int, int], weights: tuple[int, int]) -> list[Any]:
    """Weighted edges along a line, where several short steps cost less than one long one."""
    (first, last), (least, most) = nodes, weights
    reach = min(last - first, rng.int(2, 4))
    unit = rng.choice((2, 10, max(1, (most - least) // (2 * reach * reach))))
    chosen = []
    for _ in range(count):
        step = rng.int(1, reach)
        start = rng.int(first, last - step)
        ends = [start, start + step][:: -1 if rng.chance(0.15) else 1]
        chosen.append([*ends, min(most, least + rng.int(unit, 2 * unit) * step * step - unit)])
    return chosen


def edges(rng: Rng, count: int, low: int, high: int, form: str) -> list[list[int]]:
    """Up to `count` different pairs of different nodes: a tree of the form, and more at random."""
    size = min(high - low + 1, count + 1 + rng.choice((0, 0, 1, count)))
    label = rng.ints(size, low, high, distinct=True)
    if form == "right":
        label.sort()
    pairs: dict[tuple[int, int], None] = {}
    for node in range(1, size):
        parents = {"balanced": (node - 1) // 2, "zigzag": 0, "random": rng.int(0, node - 1)}
        pairs[parents.get(form, node - 1), node] = None
    for _ in range(4 * (count - len(pairs)) if size > 1 else 0):
        if len(pairs) < count:
            one, other = sorted(rng.ints(2, 0, size - 1, distinct=True))
            pairs[one, other] = None
    # With every edge one way, a directed graph has no cycle; a few turned round may make one.
    turned = rng.choice((0.0, 0.0, 0.15, 0.5, 1.0))
    chosen = [[label[a], label[b]][:: -1 if rng.chance(turned) else 1] for a, b in pairs]
    rng.shuffle(chosen)
    return chosen[:count]
