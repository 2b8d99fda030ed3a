"""Whole numbers of any size."""

import re
from typing import Any

from judge.values.types.base import Written
from judge.values.types.scalars import Integer

MOST_DIGITS = 4000
"""Readers of JSON refuse a number of over 4,300 digits, so a longer one is a string of them."""
_TOO_LARGE = 10**MOST_DIGITS
_LONG = re.compile(rf"-?[1-9][0-9]{{{MOST_DIGITS},}}")


def from_digits(text: str) -> int | str:
    """The standard form of a number that is written with no sign but `-`, and no leading zero."""
    return text if len(text) - text.startswith("-") > MOST_DIGITS else int(text)


def magnitude(value: Any) -> Any:
    """A number that compares with any bound as the value does."""
    if not isinstance(value, str):
        return value
    return -_TOO_LARGE if value.startswith("-") else _TOO_LARGE


class BigInt(Integer):
    name = "bigint"

    def _conform(self, value: Any, lenient: bool) -> Any:
        if type(value) is str and _LONG.fullmatch(value):
            return value
        self._require(value, int)
        if abs(value) < _TOO_LARGE:
            return value
        high, low = divmod(abs(value), _TOO_LARGE)
        return f"{'-' * (value < 0)}{self._conform(high, lenient)}{low:0{MOST_DIGITS}}"

    def all_plainly_fit(self, values: list[Any]) -> bool:
        return set(map(type, values)) == {int} and max(map(abs, values)) < _TOO_LARGE

    def _read(self, written: Written) -> Any:
        try:
            return self._parse(written.text().replace("_", "") if written.is_text else "")
        except ValueError:
            raise written.refusal("a whole number, written out in digits") from None

    def _parse(self, token: str) -> Any:
        if not (found := re.fullmatch(r"(?:\+|(-))?0*([0-9]+)", token)):
            raise ValueError(token)
        return from_digits((found[1] or "") + found[2])

    def _to_text(self, value: Any, quoted: bool) -> str:
        return str(value)

    def _layout(self, quoted: bool) -> str:
        return "a whole number, which may be very long"

    def simpler(self, value: Any, simplest: int) -> list[int]:
        digits = str(value)
        if len(digits) < 40:
            return super().simpler(value, simplest)
        lengths = (1, 10, 19, 20, len(digits) // 2, len(digits) - 1)
        sign = digits.startswith("-")
        return [simplest, *(int(digits[: n + sign]) for n in lengths if n <= MOST_DIGITS)]
