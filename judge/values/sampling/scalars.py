"""Drawing numbers, and by their index characters and listed values."""

import math
from collections.abc import Callable

from judge.values.rng import Rng


def clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def drawer(rng: Rng, kind: str, low: int, high: int) -> Callable[[], int]:
    """A source of numbers of one kind, from `low` to `high`."""
    zero = clamp(0, low, high)

    def around(centre: int, reach: int) -> Callable[[], int]:
        first, last = max(low, centre - reach), min(high, centre + reach)
        return lambda: rng.int(first, last)

    if kind in ("ones", "middle"):
        return around(clamp(1 if kind == "ones" else (zero + high) // 2, low, high), 0)
    if kind in ("low", "high", "zeros"):
        return around({"low": low, "high": high, "zeros": zero}[kind], 0)
    if kind in ("near-low", "near-high"):
        return around(low if kind == "near-low" else high, 3)
    if kind in ("small", "modest"):
        return around(zero, rng.int(1, 5) if kind == "small" else rng.choice((10, 20, 100)))
    if kind in ("negative", "positive"):
        reach = rng.choice((4, 20, high - low))
        ends = (-1 - reach, -1) if kind == "negative" else (1, 1 + reach)
        first, last = (clamp(end, low, high) for end in ends)
        return lambda: rng.int(first, last)
    if kind == "extremes":
        pool = [clamp(each, low, high) for each in (low, high, low, high, low + 1, high - 1, 0)]
        return lambda: rng.choice(pool)
    if kind not in ("equal", "few", "sparse", "dense"):
        return lambda: rng.int(low, high)
    source = around(zero, 12 if rng.chance(0.6) else high - low)
    pool = [source() for _ in range(1 if kind == "equal" else rng.int(2, 4))]
    if kind in ("equal", "few"):
        return lambda: rng.choice(pool)
    other = next((each for each in pool if each != zero), high if high != zero else low)
    share = rng.choice((0.05, 0.15, 0.3))
    common, rare = (zero, other) if kind == "sparse" else (other, zero)
    return lambda: rare if rng.chance(share) else common


def notable(rng: Rng, low: int, high: int, is_large: bool) -> int:
    """Of any magnitude, and often at or beside a power, a square or a prime."""
    reach = max(-low, high)
    size = reach if is_large else min(reach, 1 << rng.int(1, reach.bit_length()))
    number = rng.int(size // 2, size)
    match rng.int(0, 5):
        case 0:
            number = (1 << size.bit_length() - 1) + rng.int(-1, 1)
        case 1:
            number = 10 ** (len(str(size)) - 1) + rng.int(-1, 1)
        case 2:
            number = math.isqrt(number) ** 2 - rng.choice((0, 0, 1))
        case 3 if size < 1 << 64:
            while number > 3 and any(pow(base, number - 1, number) != 1 for base in (2, 3)):
                number -= 1
    return clamp(
        -number if number > high or (-number >= low and rng.chance()) else number, low, high
    )


def spread(rng: Rng, turn: int, low: int, high: int) -> int:
    """Of numbers with one range, the first two tend to be a start and an end: keep them apart."""
    if rng.chance(0.2 if turn else 0.4):
        return rng.int(low, high)
    if turn > 1:
        return rng.int(low + (high - low) // 4, low + (high - low) * 2 // 3)
    return clamp(high - rng.int(0, 1) if turn else low + rng.int(0, 1), low, high)


def few_letters(options: list[str], count: int) -> list[str]:
    """The first few of an alphabet, with one of each other kind: capital, digit or sign."""
    kinds: dict[tuple[bool, ...], list[str]] = {}
    for char in options:
        kinds.setdefault((char.islower(), char.isupper(), char.isdigit()), []).append(char)
    first, *others = kinds.values()
    return first[:count] + [kind[0] for kind in others]


def related(rng: Rng, rows: list[list[int]]) -> int:
    """A number that the others make interesting: one of them, a sum, a difference, or just off."""
    row = rng.choice(rows)
    first, second = sorted((rng.int(0, len(row) - 1), rng.int(0, len(row) - 1)))
    one, other = row[first], row[second]
    options = (
        *(one, one, one + other, one + other, other - one, row[0], row[-1], min(row), max(row)),
        *(sum(row[first : second + 1]), sum(row[first : second + 1]), sum(row), len(row)),
    )
    return rng.choice(options) + rng.choice({0: 8, 1: 1, -1: 1})
