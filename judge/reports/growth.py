"""A slow solution's growth, in words and as a plot."""

import math
from collections.abc import Callable
from typing import NamedTuple

from judge.model.judgement import Growth

_WIDTH, _HEIGHT, _LEFT, _BELOW, _MARGIN = 420, 190, 58, 34, 12
# Timing cannot tell a logarithm from a cache that no longer holds the input.
_ORDERS = (
    (0.3, "hardly at all"),
    (0.75, "about as √n"),
    (1.3, "about as n, or n log n"),
    (1.7, "about as n√n"),
    (2.45, "about as n²"),
    (3.45, "about as n³"),
)


def growth_sentence(growth: Growth) -> str:
    own, theirs = _order(growth.exponent), _order(growth.reference_exponent)
    if len(growth.reference_points) < 2:
        return f"Its time grows {own}; the reference's is too short to measure."
    if own == theirs or growth.exponent < growth.reference_exponent:
        return f"Its time grows {own}, and no faster than the reference's: each step is too slow."
    return f"Its time grows {own}; the reference's grows {theirs}."


def _order(exponent: float) -> str:
    return next((words for most, words in _ORDERS if exponent < most), "faster than n³")


class GrowthPlot(NamedTuple):
    """On logarithmic axes, in pixels."""

    lines: list[tuple[str, list[tuple[float, float]]]]
    sizes: list[tuple[float, str]]
    times: list[tuple[float, str]]
    width: int = _WIDTH
    height: int = _HEIGHT
    left: int = _LEFT
    bottom: int = _HEIGHT - _BELOW


def growth_plot(growth: Growth) -> GrowthPlot:
    series = [("this solution", growth.points), ("reference", growth.reference_points)]
    sizes, times = zip(*growth.points, *growth.reference_points, strict=True)
    x, at_sizes = _axis(min(sizes), max(sizes), _LEFT, _WIDTH - 3 * _MARGIN)
    y, at_times = _axis(min(times), max(times), _HEIGHT - _BELOW, _MARGIN)
    return GrowthPlot(
        [(name, [(x(n), y(ms)) for n, ms in points]) for name, points in series if points],
        [(x(n), f"{n:,.0f}" if n < 1e7 else f"{n:.0e}") for n in at_sizes],
        [(y(ms), f"{ms / 1000:g} s" if ms >= 1000 else f"{ms:g} ms") for ms in at_times],
    )


def _axis(
    least: float, most: float, start: int, end: int
) -> tuple[Callable[[float], float], list[float]]:
    first = math.floor(math.log10(least))
    last = max(first + 1, math.ceil(math.log10(most)))

    def place(value: float) -> float:
        return round(start + (end - start) * (math.log10(value) - first) / (last - first), 1)

    return place, [10.0**power for power in range(first, last + 1, 1 + (last - first) // 6)]
