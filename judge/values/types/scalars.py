"""The types whose values have no parts."""

import json
import math
from abc import abstractmethod
from collections.abc import Callable
from string import ascii_lowercase
from typing import Any, ClassVar

from judge.values.types.base import Mismatch, Tokens, Type, Written

Scale = tuple[int, int, Callable[[int], Any]]
"""A range of whole numbers, and the value that each stands for."""


class Scalar(Type):
    """It is drawn from its `options`, unless it is a `Number`."""

    noun: ClassVar[str]
    options: ClassVar[tuple[Any, ...]] = ()
    """Its values where no constraint lists them, simplest first."""

    def _to_text(self, value: Any, quoted: bool) -> str:
        return json.dumps(value)

    def _from_text(self, tokens: Tokens) -> Any:
        token = tokens.take()
        try:
            return self._parse(token)
        except ValueError:
            raise ValueError(f"{token:.40} is not of type {self.name}") from None

    def _parse(self, token: str) -> Any:
        return json.loads(token)

    def _layout(self, quoted: bool) -> str:
        return self.noun


class Number(Scalar):
    constraint_keys: ClassVar[tuple[str, ...]] = ("range", "values")
    least: ClassVar[float] = -math.inf
    most: ClassVar[float] = math.inf

    @abstractmethod
    def within(self, low: float, high: float) -> tuple[Any, Any]:
        """Its first and last value from `low` to `high`."""

    @abstractmethod
    def scale(self, low: Any, high: Any, coarse: bool) -> Scale:
        """Its values from `low` to `high`, for drawing. `coarse` asks for round ones."""

    @abstractmethod
    def simpler(self, value: Any, simplest: Any) -> list[Any]:
        """What a shrinker might try in its place, boldest first."""


class Integer(Number):
    noun = "a whole number"
    constraint_keys: ClassVar[tuple[str, ...]] = ("range", "values", "step", "except")
    bits: ClassVar[int]

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, int)
        if not self.least <= value <= self.most:
            raise Mismatch(value, f"of type {self}, which has {self.bits} bits")
        return value

    def all_plainly_fit(self, values: list[Any]) -> bool:
        is_whole = set(map(type, values)) == {int}
        return is_whole and self.least <= min(values) and max(values) <= self.most

    def _read(self, written: Written) -> Any:
        return written.integer()

    def within(self, low: float, high: float) -> tuple[int, int]:
        return math.ceil(low), math.floor(high)

    def scale(self, low: int, high: int, coarse: bool) -> Scale:
        return low, high, int

    def simpler(self, value: int, simplest: int) -> list[int]:
        distance = value - simplest
        nearer = (value - (distance >> shift) for shift in range(1, abs(distance).bit_length() - 1))
        return [simplest, simplest + 1, -value, *nearer, value - 1, value + 1]


class Int(Integer):
    name, bits = "int", 32
    least, most = -(2**31), 2**31 - 1


class Long(Integer):
    name, bits = "long", 64
    least, most = -(2**63), 2**63 - 1


class Double(Number):
    name, noun = "double", "a number"
    _STEPS = 1000

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, int, float)
        try:
            return float(value)
        except OverflowError:
            raise Mismatch(value, "of type double, which is not so large") from None

    def _read(self, written: Written) -> Any:
        return written.number()

    def _parse(self, token: str) -> Any:
        return float(token)

    def within(self, low: float, high: float) -> tuple[float, float]:
        return float(low), float(high)

    def scale(self, low: float, high: float, coarse: bool) -> Scale:
        steps = 2 if coarse else self._STEPS
        while 0 < (high - low) * steps < 100 and self._STEPS <= steps < 1e300:
            steps *= 10
        first, last = int(max(low, -1e300) * steps) - 1, int(min(high, 1e300) * steps) + 1
        return first, last, lambda step: min(max(step / steps, low), high)

    def simpler(self, value: float, simplest: float) -> list[float]:
        return [float(simplest), 1.0, float(round(value)), round(value, 1), round(value / 2, 3)]


class Bool(Scalar):
    name, noun = "bool", "`true` or `false`"
    constraint_keys = ("values",)
    options = (False, True)

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, bool)
        return value

    def _read(self, written: Written) -> Any:
        return written.boolean()


class Char(Scalar):
    name, noun = "char", "a character"
    constraint_keys = ("chars", "values")
    options = tuple(ascii_lowercase)

    def _conform(self, value: Any, lenient: bool) -> Any:
        self._require(value, str)
        if len(value) != 1:
            raise Mismatch(value, "one character")
        return value

    def all_plainly_fit(self, values: list[Any]) -> bool:
        return set(map(type, values)) == {str} and set(map(len, values)) == {1}

    def _read(self, written: Written) -> Any:
        return written.text()

    def _to_text(self, value: str, quoted: bool) -> str:
        return json.dumps(value) if quoted else value

    def _from_text(self, tokens: Tokens) -> Any:
        return super()._from_text(tokens) if tokens.quoted else tokens.take()


class Void(Scalar):
    """What a method gives that returns nothing. Its only value is null."""

    name, noun = "void", "`null`"

    @property
    def takes_null(self) -> bool:
        return True

    def _conform(self, value: Any, lenient: bool) -> Any:
        raise Mismatch(value, "null")

    def _read(self, written: Written) -> Any:
        return written.text()
