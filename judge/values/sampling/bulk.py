"""Drawing long rows of numbers, at a small fraction of the cost of one call each."""

import random
import struct
from collections.abc import Sequence
from typing import TypeVar

from judge.values.rng import Rng
from judge.values.sampling import scalars
from judge.values.sampling.domain import Impossible

T = TypeVar("T")

_POOL = 1024


def raw(rng: Rng, count: int) -> Sequence[int]:
    """Numbers of 64 bits, the same on every machine."""
    return struct.unpack(f"<{count}Q", random.Random(rng.int(0, 1 << 62)).randbytes(8 * count))


def uniform(rng: Rng, count: int, low: int, high: int) -> list[int]:
    span = high - low + 1
    if count < 20 or span > 1 << 62:
        return rng.ints(count, low, high)
    return [low + each % span for each in raw(rng, count)]


def picks(rng: Rng, pool: Sequence[T], count: int) -> list[T]:
    size = len(pool)
    return [pool[0]] * count if size == 1 else [pool[each % size] for each in raw(rng, count)]


def shuffled(rng: Rng, items: Sequence[T]) -> list[T]:
    mixed = list(items)
    for index, each in enumerate(raw(rng, len(mixed))):
        other = each % (index + 1)
        mixed[index], mixed[other] = mixed[other], mixed[index]
    return mixed


def numbers(rng: Rng, kind: str, count: int, low: int, high: int) -> list[int]:
    """Of one of the kinds in `style.VALUES`."""
    if kind == "random":
        return uniform(rng, count, low, high)
    draw = scalars.drawer(rng, kind, low, high)
    pool = [draw() for _ in range(min(count, _POOL))]
    return pool if count <= _POOL else picks(rng, pool[: 1 if len(set(pool)) == 1 else None], count)


def distinct_numbers(rng: Rng, kind: str, count: int, low: int, high: int) -> list[int]:
    if count > high - low + 1:
        raise Impossible(f"there are not {count} different values to choose from")
    if kind not in ("random", "extremes", "positive", "negative"):
        start = {"high": high, "near-high": high, "low": low, "near-low": low}.get(kind, 0)
        start = scalars.clamp(start, low, high - count + 1)
        return shuffled(rng, range(start, start + count))
    if high - low < 3 * count:
        return shuffled(rng, range(low, high + 1))[:count]
    found = dict.fromkeys((low, high) if kind == "extremes" else ())
    while len(found) < count:
        found |= dict.fromkeys(uniform(rng, count - len(found), low, high))
    return list(found)[:count]
