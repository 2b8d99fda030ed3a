"""Comparing answers whose type has a say: sets, maps, tuples, exceptions and printed text."""

import re
from itertools import zip_longest
from typing import Any

from judge.values.brief import brief
from judge.values.comparison import RIGHT, Check, Comparison, compare_values
from judge.values.display import displayed
from judge.values.pairing import left_over, unpaired
from judge.values.types.base import Type
from judge.values.types.bigint import BigInt
from judge.values.types.calls import Results
from judge.values.types.keyed import Keyed, Map, identity
from judge.values.types.records import Record, Tuple
from judge.values.types.replies import PRINTS, RAISES, RETURNS, CallReply
from judge.values.types.scalars import Double, Void
from judge.values.types.sequences import Array, Container

_Difference = tuple[str, str] | None
"""A path, and what is wrong there."""


def is_plain(type: Type) -> bool:
    """Whether its values can be compared and shown as they stand, as JSON's scalars and lists."""
    return not any(isinstance(part, Keyed | Tuple | CallReply | BigInt) for part in type.walk())


def compare_answers(type: Type, expected: Any, got: Any, comparison: Comparison) -> Check:
    """Both are in their standard form."""
    if is_plain(type):
        return compare_values(expected, got, comparison)
    found = _Comparer(comparison).difference(type, expected, got, comparison.order != "fixed")
    if found is None:
        return RIGHT
    return Check(0, f"at {found[0]}: {found[1]}" if found[0] else found[1])


def _shown(type: Type, value: Any) -> str:
    return displayed(type, type.to_json(value))


def _under(step: object, found: _Difference) -> _Difference:
    return found and (f"[{step}]{found[0]}", found[1])


class _Comparer:
    """`loose` says that the next array down may be in any order."""

    def __init__(self, rules: Comparison) -> None:
        self._rules = rules

    def difference(self, type: Type, expected: Any, got: Any, loose: bool) -> _Difference:
        if expected == got:
            return None
        if isinstance(type, CallReply):
            return self._of_replies(type, type.opened(expected), type.opened(got), loose)
        if expected is None or got is None or not isinstance(type, Container | Record):
            if not isinstance(expected, list) and compare_values(expected, got, self._rules).credit:
                return None
            return "", f"expected {_shown(type, expected)}, got {_shown(type, got)}"
        if isinstance(type, Map) and self._is_exact(type.key):
            return self._of_maps(type, expected, got, loose)
        if isinstance(type, Container) and self._is_unordered(type, loose):
            return self._in_any_order(type.item, expected, got, self._within(type, loose))
        if len(expected) != len(got):
            return "", f"expected {len(expected)} item{'s' * (len(expected) != 1)}, got {len(got)}"
        inner = self._within(type, loose)
        for index, parts in enumerate(zip(_item_types(type, got), expected, got, strict=True)):
            if found := self.difference(*parts, inner):
                return _under(index, found)
        return None

    def _is_exact(self, key: Type) -> bool:
        has_doubles = any(isinstance(part, Double) for part in key.walk())
        return not (has_doubles or self._rules.ignore_case)

    def _is_unordered(self, type: Type, loose: bool) -> bool:
        return isinstance(type, Keyed) or (loose and isinstance(type, Array))

    def _within(self, type: Type, loose: bool) -> bool:
        return self._rules.order == "any-nested" if isinstance(type, Array) else loose

    def _of_maps(self, type: Map, expected: list[Any], got: list[Any], loose: bool) -> _Difference:
        spare = {identity(key): (key, value) for key, value in got}
        missing = []
        for key, value in expected:
            if (entry := spare.pop(identity(key), None)) is None:
                missing.append(key)
            elif found := self.difference(type.value, value, entry[1], loose):
                return _under(_shown(type.key, key), found)
        extra = [key for key, _ in spare.values()]
        faults = [f"the key {_shown(type.key, key)} is missing" for key in missing[:1]]
        faults += [f"the key {_shown(type.key, key)} should not be there" for key in extra[:1]]
        return ("", ", and ".join(faults)) if faults else None

    def _in_any_order(
        self, item: Type, expected: list[Any], got: list[Any], loose: bool
    ) -> _Difference:
        def differ(one: Any, other: Any) -> bool:
            return self.difference(item, one, other, loose) is not None

        wanted, found = (
            sorted(((self._key(item, each, loose), each) for each in side), key=lambda p: p[0])
            for side in (expected, got)
        )
        pairs = zip(wanted, found, strict=False)
        if len(wanted) == len(found) and not any(differ(a[1], b[1]) for a, b in pairs):
            return None
        if any(isinstance(part, Double) for part in item.walk()):
            is_ordered = not any(self._is_unordered(part, loose) for part in item.walk())
            missing, extra = unpaired(
                expected, got, lambda *pair: not differ(*pair), self._rules.reach, is_ordered
            )
        else:
            missing, extra = left_over(wanted, found)
        faults = [f"{_shown(item, each)} is missing" for each in missing[:1]]
        faults += [f"{_shown(item, each)} is one too many" for each in extra[:1]]
        return ("", f"{', and '.join(faults)} (the order does not matter)") if faults else None

    def _key(self, type: Type, value: Any, loose: bool) -> Any:
        """The same for values that are as good as each other, but for rounding."""
        if not isinstance(value, list):
            folds = self._rules.ignore_case and isinstance(value, str)
            return identity(value.casefold() if folds else value)
        inner = self._within(type, loose)
        keys = [
            self._key(*each, inner) for each in zip(_item_types(type, value), value, strict=True)
        ]
        return 3, tuple(sorted(keys) if self._is_unordered(type, loose) else keys)

    def _of_replies(
        self, type: CallReply, expected: dict[str, Any], got: dict[str, Any], loose: bool
    ) -> _Difference:
        if expected.get(RAISES) != got.get(RAISES):
            return "", f"expected it to {_deed(type, expected, '')}, but it {_deed(type, got, 'd')}"
        if RAISES not in expected and (
            found := self.difference(type.returns, expected[RETURNS], got[RETURNS], loose)
        ):
            return found
        fault = type.prints and printed_difference(expected[PRINTS], got[PRINTS], self._rules)
        return ("", fault) if fault else None


def _item_types(type: Type, value: list[Any]) -> list[Type]:
    if isinstance(type, Record):
        return type.item_types(value)
    assert isinstance(type, Container)
    return [type.item] * len(value)


def _deed(type: CallReply, reply: dict[str, Any], past: str) -> str:
    if RAISES in reply:
        return f"raise{past} {reply[RAISES]}"
    if type.returns == Void() or isinstance(type.returns, Results):
        return "did not" if past else "raise nothing"
    return f"return{past and 'ed'} {_shown(type.returns, reply[RETURNS])}"


def printed_difference(expected: str, got: str, rules: Comparison) -> str | None:
    """By lines. Unless it is to be exact, white space at a line's end, or at the end, is free."""
    wanted, found = (_lines(text, rules) for text in (expected, got))
    for number, (one, other) in enumerate(zip_longest(wanted, found), 1):
        if one is None or other is None:
            return _of_lengths(wanted, found)
        if one != other and not (rules.ignore_case and one.casefold() == other.casefold()):
            return f"printed line {number} {_of_lines(one, other)}"
    return None


def _lines(text: str, rules: Comparison) -> list[str]:
    if not rules.by_tokens:
        return re.findall(r"[^\n]*\n|[^\n]+", text)
    return [line.rstrip() for line in text.rstrip().split("\n")] if text.strip() else []


def _of_lengths(wanted: list[str], found: list[str]) -> str:
    if not found:
        more = " and more" if wanted[1:] else ""
        return f"printed nothing, but should print {brief(wanted[0])}{more}"
    if not wanted:
        return f"printed {brief(found[0])}, but should print nothing"
    lines = f"printed {len(found)} line{'s' * (len(found) != 1)} of {len(wanted)}"
    if len(found) < len(wanted):
        return f"{lines}; the next should be {brief(wanted[len(found)])}"
    return f"printed more than it should, from line {len(wanted) + 1}: {brief(found[len(wanted)])}"


def _of_lines(wanted: str, found: str) -> str:
    place = next(i for i, (a, b) in enumerate(zip_longest(wanted, found)) if a != b)
    start = max(0, place - 20) if place > 40 else 0
    one, other = (brief("…" * bool(start) + line[start:]) for line in (wanted, found))
    text = f"is {other}, but should be {one}"
    if "".join(wanted.split()) == "".join(found.split()):
        return f"{text} (only the white space differs)"
    return f"{text} (only the capitals differ)" if wanted.casefold() == found.casefold() else text
