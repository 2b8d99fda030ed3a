"""Constraints on arguments, and checking a case against them."""

from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from typing import Any, NamedTuple

from judge.values.bounds import Expression, Range, Unknowable
from judge.values.brief import brief
from judge.values.structures import (
    brackets_fault,
    graph_fault,
    parents_fault,
    permutation_fault,
    search_tree_fault,
)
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
    shape: tuple[str, ...] = ()
    nodes: Range | None = None
    """Those of the graph whose edges are its rows."""
    once: str = ""
    """The characters that it has exactly one of."""
    step: int = 1
    """It is a multiple of this."""
    excluded: Range | None = None
    # These are for a declared input alone.
    total: Range | None = None
    """On its sum over the whole input, in which a word counts as its length."""
    decimals: tuple[int, int] | None = None
    digits: int = 0
    """The width to which it is padded with zeros."""
    subject: Expression = None
    """What it is on, if that is arithmetic on values and not one of them."""

    @property
    def names(self) -> set[str]:
        """The parameters that its bounds refer to."""
        parts = [self.range, self.length, self.nodes, self.excluded, self.each, *(self.items or ())]
        parts += [part for method in (self.calls or {}).values() for part in method]
        return set[str]().union(*(part.names for part in parts if part))


FREE = Constraint()
_FEW_ROWS = 8


def sort_key(value: Any) -> Any:
    if isinstance(value, list):
        return 1, [sort_key(item) for item in value]
    return (0,) if value is None else (1, value)


def violation(constraints: Mapping[str, Constraint], args: Mapping[str, Any]) -> str | None:
    """The first way in which well-typed arguments break their constraints."""
    for name, constraint in constraints.items():
        if fault := fault_of(args[name], constraint, args):
            return name + fault
    return None


def first_violation(
    layers: Iterable[Mapping[str, Constraint]], args: Mapping[str, Any]
) -> str | None:
    """Of several sets of constraints, such as a problem's and a group's."""
    return next(filter(None, (violation(layer, args) for layer in layers)), None)


def fault_of(value: Any, rule: Constraint, args: Mapping[str, Any]) -> str | None:
    """What is wrong, worded to follow the value's name."""
    if value is None:
        return None
    if rule.range and (outside := _outside(magnitude(value), rule.range, args)):
        return f" is {brief(value)}, {outside}"
    if rule.step > 1 and value % rule.step:
        return f" is {brief(value)}, which is no multiple of {rule.step}"
    if rule.excluded and not _outside(value, rule.excluded, args):
        return f" is {brief(value)}, but must not be {rule.excluded.text}"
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
    if rule.distinct and _has_repeats(items):
        return " has the same item twice"
    if rule.items is not None and (fault := _items_fault(value, rule.items, args)):
        return fault
    if rule.each and rule.each.is_entry:
        return _entries_fault(items, rule.each, args)
    is_plain = not rule.each or all_plainly_obey(items, rule.each, args)
    if (
        rule.each
        and not is_plain
        and (fault := _items_fault(value, (rule.each,) * len(value), args))
    ):
        return fault
    for char in rule.once:
        if (times := sum(row.count(char) for row in value)) != 1:
            return f" has {times} of {brief(char)}, but must have one"
    return _shape_fault(value, rule, args) if rule.shape or rule.nodes else None


def _shape_fault(value: Any, rule: Constraint, args: Mapping[str, Any]) -> str | None:
    if "search-tree" in rule.shape:
        return search_tree_fault(value)
    if "brackets" in rule.shape:
        return brackets_fault(value)
    assert rule.nodes
    try:
        first, last = (int(end or 0) for end in rule.nodes.ends(args))
    except Unknowable as error:
        return f" has the nodes {rule.nodes.text}, which has no value here ({error})"
    if "permutation" in rule.shape:
        return permutation_fault(value, first)
    if "parents" in rule.shape:
        return parents_fault(value, first)
    return graph_fault(value, rule.shape, first, last)


def _has_repeats(items: Any) -> bool:
    is_plain = set(map(type, items)) <= {int, str}
    return len(set(items if is_plain else map(repr, items))) < len(items)


def _entries_fault(entries: Any, rule: Constraint, args: Mapping[str, Any]) -> str | None:
    on_key, on_value = rule.items or ()
    for key, value in entries:
        if fault := fault_of(key, on_key, args):
            subject = "whose item " if fault[0] == "[" else "which"
            return f" has the key {brief(key)}, {subject}{fault}"
        if fault := fault_of(value, on_value, args):
            return f"[{brief(key)}]{fault}"
    return None


def obeys(value: Any, rules: Iterable[Constraint], args: Mapping[str, Any]) -> bool:
    return not any(fault_of(value, rule, args) for rule in rules)


def _is_sorted(items: list[Any]) -> bool:
    keys = map(sort_key, items) if items and isinstance(items[0], list) else items
    return all(a <= b for a, b in pairwise(keys))


def _items_fault(items: Any, rules: tuple[Constraint, ...], args: Mapping[str, Any]) -> str | None:
    for index, (item, rule) in enumerate(zip(items, rules, strict=False)):
        if fault := fault_of(item, rule, args):
            return f"[{index}]{fault}"
    return None


def all_plainly_obey(items: Any, rule: Constraint, args: Mapping[str, Any]) -> bool:
    """A quick check of a long row, by its extremes or its few different values. False if unsure."""
    if not items or None in items:
        return False
    if isinstance(items[0], list):
        return len(items) > _FEW_ROWS and _rows_plainly_obey(items, rule, args)
    by_extremes = rule.range and rule.values is None and rule.step == 1 and not rule.excluded
    try:
        telling = (min(items), max(items)) if by_extremes else set(items)
    except TypeError:  # A very long bigint is text.
        return False
    if by_extremes and isinstance(items[0], str):
        return False
    return not any(fault_of(item, rule, args) for item in telling)


def _rows_plainly_obey(rows: list[Any], rule: Constraint, args: Mapping[str, Any]) -> bool:
    simple = FREE._replace(length=rule.length, each=rule.each, items=rule.items)
    simple = simple._replace(sorted=rule.sorted, distinct=rule.distinct, is_tuple=rule.is_tuple)
    widths = set(map(len, rows))
    if rule != simple or (rule.items is not None and widths != {len(rule.items)}):
        return False
    if rule.length and any(_outside(width, rule.length, args) for width in widths):
        return False
    if rule.sorted or rule.distinct:
        if set(map(type, chain.from_iterable(rows))) != {int}:
            return False
        if rule.sorted and list(map(sorted, rows)) != rows:
            return False
        if rule.distinct and sum(map(len, map(set, rows))) < sum(map(len, rows)):
            return False
    columns = [([row[place] for row in rows], on) for place, on in enumerate(rule.items or ())]
    columns += [(list(chain.from_iterable(rows)), rule.each)] if rule.each else []
    return all(on == FREE or all_plainly_obey(column, on, args) for column, on in columns)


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
