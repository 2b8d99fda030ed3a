"""Comparing an answer with the expected one."""

import math
from typing import Any, Literal, NamedTuple

from judge.values.brief import brief
from judge.values.pairing import left_over, unpaired

DEFAULT_TOLERANCE = 1e-6


class Comparison(NamedTuple):
    by_tokens: bool = True
    """For text: whether any run of white space is as good as another."""
    absolute: float | None = None
    relative: float | None = None
    order: Literal["fixed", "any", "any-nested"] = "fixed"
    ignore_case: bool = False
    match: Literal["whole", "contains", "pattern"] = "whole"
    """For text: whether the expected answer is all of it, parts of it, or a pattern for it."""
    keeps_lines: bool = False
    """For tokens: whether each must be on its line."""

    @property
    def tolerant(self) -> bool:
        return self.absolute is not None or self.relative is not None

    def close_enough(self, expected: float, got: float) -> bool:
        allowed = max(self.absolute or 0.0, (self.relative or 0.0) * abs(expected))
        # A hair more, or 0.1000001 would be further than 1e-7 from 0.1.
        return expected == got or abs(expected - got) <= allowed * (1 + 1e-8) < float("inf")

    def reach(self, number: float) -> float:
        """No number that is close enough to this one, either way round, is further from it."""
        share = self.relative or 0.0
        return (
            1.01 * max(self.absolute or 0.0, 2 * share * abs(number)) if share < 0.4 else math.inf
        )


class Check(NamedTuple):
    credit: float
    """From 0, wrong, to 1, right."""
    message: str = ""


RIGHT = Check(1.0)
WRONG = Check(0.0)


def compare_values(expected: Any, got: Any, comparison: Comparison) -> Check:
    """Both values are already known to be of the answer's type."""
    if comparison.order != "fixed" and isinstance(expected, list) and isinstance(got, list):
        return _in_any_order(expected, got, comparison)
    difference = _first_difference(expected, got, comparison)
    if difference is None:
        return RIGHT
    path, wanted, found = difference
    if isinstance(wanted, list) and isinstance(found, list):
        what = f"expected {_items(len(wanted))}, got {len(found)}"
    else:
        what = f"expected {brief(wanted)}, got {brief(found)}"
    return Check(0, f"at {path}: {what}" if path else what)


def _items(count: int) -> str:
    return f"{count} item{'s' * (count != 1)}"


def _first_difference(
    expected: Any, got: Any, comparison: Comparison
) -> tuple[str, Any, Any] | None:
    if expected == got:
        return None
    if isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got):
        for index, pair in enumerate(zip(expected, got, strict=True)):
            if difference := _first_difference(*pair, comparison):
                return f"[{index}]{difference[0]}", difference[1], difference[2]
        return None
    if isinstance(expected, float) and isinstance(got, float):
        same = comparison.close_enough(expected, got)
    else:
        texts = comparison.ignore_case and isinstance(expected, str) and isinstance(got, str)
        same = texts and expected.casefold() == got.casefold()
    return None if same else ("", expected, got)


def _in_any_order(expected: list[Any], got: list[Any], comparison: Comparison) -> Check:
    wanted, found = _sorted(expected, comparison), _sorted(got, comparison)
    if _first_difference(wanted, found, comparison) is None:
        return RIGHT
    missing, extra = _unmatched(wanted, found, comparison)
    faults = [f"{brief(missing[0])} is missing"] if missing else []
    faults += [f"{brief(extra[0])} is one too many"] if extra else []
    return Check(0, f"{', and '.join(faults)} (the order does not matter)") if faults else RIGHT


def _key(value: Any, fold: bool) -> tuple[Any, ...]:
    if isinstance(value, list):
        return 3, tuple(_key(item, fold) for item in value)
    if isinstance(value, str):
        return 2, value.casefold() if fold else value
    return (0,) if value is None else (1, value)


def _sorted(items: list[Any], comparison: Comparison) -> list[Any]:
    if comparison.order == "any-nested":
        items = [_sorted(item, comparison) if isinstance(item, list) else item for item in items]
    return sorted(items, key=lambda item: _key(item, comparison.ignore_case))


def _has_float(value: Any) -> bool:
    return any(map(_has_float, value)) if isinstance(value, list) else isinstance(value, float)


def _unmatched(
    wanted: list[Any], found: list[Any], comparison: Comparison
) -> tuple[list[Any], list[Any]]:
    """What is left of each list once equal items have been paired off."""
    if comparison.tolerant and _has_float(wanted):

        def alike(one: Any, other: Any) -> bool:
            return _first_difference(one, other, comparison) is None

        return unpaired(wanted, found, alike, comparison.reach, is_ordered=True)
    fold = comparison.ignore_case
    return left_over(*([(_key(item, fold), item) for item in side] for side in (wanted, found)))
