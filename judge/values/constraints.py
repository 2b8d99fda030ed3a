"""Constraints on arguments, and checking a case against them."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from judge.values.bounds import Range, Unknowable
from judge.values.brief import brief
from judge.values.types.bigint import magnitude


class Constraint(NamedTuple):
    range: Range | None = None
    values: tuple[Any, ...] | None = None
    chars: str | None = None
    length: Range | None = None
    each: "Constraint | None" = None
    items: "tuple[Constraint, ...] | None" = None
    """One for each position, which fixes the length."""
    sorted: bool = False
    distinct: bool = False
    rectangular: bool = False
    calls: "dict[str, tuple[Constraint, ...]] | None" = None
    """For a call to a class: by method, one for each of its arguments."""
    has_gaps: bool = False
    """Whether its nulls are no items, as in a tree's level order."""
    is_tuple: bool = False
    """Whether its type fixes its length already."""
    is_entry: bool = False
    """Whether its two `items` are on a map's key and its value."""

    @property
    def names(self) -> set[str]:
        """The parameters that its bounds refer to."""
        parts = [self.range, self.length, self.each, *(self.items or ())]
        parts += [part for method in (self.calls or {}).values() for part in method]
        return set[str]().union(*(part.names for part in parts if part))


FREE = Constraint()


def sort_key(value: Any) -> Any:
    if isinstance(value, list):
        return 1, [sort_key(item) for item in value]
    return (0,) if value is None else (1, value)


def violation(constraints: Mapping[str, Constraint], args: Mapping[str, Any]) -> str | None:
    """The first way in which well-typed arguments break their constraints."""
    for name, constraint in constraints.items():
        if fault := _fault(args[name], constraint, args):
            return name + fault
    return None


def first_violation(
    layers: Iterable[Mapping[str, Constraint]], args: Mapping[str, Any]
) -> str | None:
    """Of several sets of constraints, such as a problem's and a group's."""
    return next(filter(None, (violation(layer, args) for layer in layers)), None)


def _fault(value: Any, rule: Constraint, args: Mapping[str, Any]) -> str | None:
    """What is wrong, worded to follow the value's name."""
    if value is None:
        return None
    if rule.range and (outside := _outside(magnitude(value), rule.range, args)):
        return f" is {brief(value)}, {outside}"
    if rule.values is not None and value not in rule.values:
        return f" is {brief(value)}, which is not one of {brief(list(rule.values))}"
    if rule.chars is not None and (stray := value.strip(rule.chars)):
        return f" has the character {brief(stray[0])}, which is not one of {brief(rule.chars)}"
    if rule.calls is not None:
        return _items_fault(value, (FREE, *rule.calls.get(value[0], ())), args)
    if not isinstance(value, list | str):
        return None
    items = [item for item in value if item is not None] if rule.has_gaps else value
    if rule.length and (outside := _outside(len(items), rule.length, args)):
        return f" has length {len(items)}, {outside}"
    if rule.items is not None and len(items) != len(rule.items):
        return f" has length {len(items)}, but must have {len(rule.items)}"
    if rule.rectangular and len({len(row or ()) for row in items}) > 1:
        return " has rows of different lengths"
    if rule.sorted and not _is_sorted([item for item in items if item is not None]):
        return " is not sorted"
    if rule.distinct and len(set(map(repr, items))) < len(items):
        return " has the same item twice"
    if rule.items is not None and (fault := _items_fault(value, rule.items, args)):
        return fault
    if rule.each and rule.each.is_entry:
        return _entries_fault(items, rule.each, args)
    if rule.each and not _all_plainly_obey(items, rule.each, args):
        return _items_fault(value, (rule.each,) * len(value), args)
    return None


def _entries_fault(entries: Any, rule: Constraint, args: Mapping[str, Any]) -> str | None:
    on_key, on_value = rule.items or ()
    for key, value in entries:
        if fault := _fault(key, on_key, args):
            subject = "whose item " if fault[0] == "[" else "which"
            return f" has the key {brief(key)}, {subject}{fault}"
        if fault := _fault(value, on_value, args):
            return f"[{brief(key)}]{fault}"
    return None


def obeys(value: Any, rules: Iterable[Constraint], args: Mapping[str, Any]) -> bool:
    return not any(_fault(value, rule, args) for rule in rules)


def _is_sorted(items: list[Any]) -> bool:
    keys = map(sort_key, items) if items and isinstance(items[0], list) else items
    return all(a <= b for a, b in pairwise(keys))


def _items_fault(items: Any, rules: tuple[Constraint, ...], args: Mapping[str, Any]) -> str | None:
    for index, (item, rule) in enumerate(zip(items, rules, strict=False)):
        if fault := _fault(item, rule, args):
            return f"[{index}]{fault}"
    return None


def _all_plainly_obey(items: Any, rule: Constraint, args: Mapping[str, Any]) -> bool:
    """A quick check of a long row of scalars, by its extremes or its few different values."""
    if not items or None in items or isinstance(items[0], list):
        return False
    by_extremes = rule.range and rule.values is None
    try:
        telling = (min(items), max(items)) if by_extremes else set(items)
    except TypeError:  # A very long bigint is text.
        return False
    if by_extremes and isinstance(items[0], str):
        return False
    return not any(_fault(item, rule, args) for item in telling)


def _outside(number: float, bounds: Range, args: Mapping[str, Any]) -> str | None:
    try:
        low, high = bounds.ends(args)
    except Unknowable as error:
        return f"but its range {bounds.text} has no value here ({error})"
    if (low is None or low <= number) and (high is None or number <= high):
        return None
    ends = f"{'' if low is None else low}..{'' if high is None else high}"
    if ".." not in bounds.text:
        return f"but must be {bounds.text}" + (f", which is {low}" if bounds.names else "")
    return f"outside {bounds.text}" + (f", which is {ends}" if bounds.names else "")
