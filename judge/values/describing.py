"""A large input in a few words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from judge.values.brief import brief
from judge.values.constraints import FREE, Constraint

_FEW = 6
_MOST_NAMES = 12


def described(args: Mapping[str, Any], constraints: Mapping[str, Constraint]) -> list[str]:
    """A line for each value."""
    return [_line(name, value, constraints.get(name, FREE)) for name, value in args.items()][
        :_MOST_NAMES
    ]


def _line(name: str, value: Any, rule: Constraint) -> str:
    if not isinstance(value, list | str) or len(brief(value, 61)) <= 60:
        return f"{name} = {brief(value)}"
    if isinstance(value, str):
        return f"{name}: {len(value):,} characters, {_of_items(list(value))}"
    if not isinstance(value[0], list | str):
        return f"{name}: {len(value):,} items, {_of_items(value)}"
    return f"{name}: {'; '.join(_of_rows(value, rule))}"


def _of_rows(rows: list[Any], rule: Constraint) -> Iterator[str]:
    widths = sorted({len(row or ()) for row in rows})
    width = f"{widths[0]:,}" + f" to {widths[-1]:,}" * (len(widths) > 1)
    yield (
        f"{len(rows):,} edges{_form(rows, rule)}"
        if rule.nodes
        else f"{len(rows):,} rows of {width}"
    )
    if len(widths) == 1 and widths[0] <= 4 and isinstance(rows[0], list):
        for place in range(2 if rule.nodes else 0, widths[0]):
            yield f"item {place + 1} {_of_items([row[place] for row in rows])}"
    elif widths[-1]:
        yield _of_items(list(chain.from_iterable(row or () for row in rows)))


def _form(edges: list[Any], rule: Constraint) -> str:
    most = max(Counter(chain.from_iterable(edge[:2] for edge in edges)).values())
    if "tree" in rule.shape and most in (2, len(edges)):
        return ", in a path" if most == 2 else ", in a star"
    return f", at most {most:,} at a node"


def _of_items(items: list[Any]) -> str:
    tally = Counter(map(brief, items)) if len(set(map(repr, items[:200]))) <= _FEW else None
    if tally and len(tally) == 1:
        return f"all {brief(items[0])}"
    if tally and len(tally) <= _FEW:
        return ", ".join(f"{times:,} × {item}" for item, times in tally.most_common())
    if len(set(map(type, items))) > 1 or isinstance(items[0], list):
        return "of many values"
    rising = sorted(items)
    order = ", rising" if items == rising else ", falling" if items == rising[::-1] else ""
    return f"from {brief(rising[0])} to {brief(rising[-1])}{order}"
