"""Whether a JSON value is of a type. True is not 1, 1.0 is not 1, and 1 is not "1"."""

import json
from typing import Any

from judge.model.signature import INTEGER_BITS, Type

_PYTHON_TYPES: dict[str, set[type]] = {
    "int": {int},
    "long": {int},
    "double": {int, float},
    "bool": {bool},
    "char": {str},
    "string": {str},
    "void": set(),
}
_DESCRIPTIONS = {
    bool: "a boolean",
    int: "an integer",
    float: "a floating-point number",
    str: "a string",
    list: "a list",
    dict: "a dictionary",
}


class Misfit(Exception):
    """A value of the wrong type. `path` is its place, such as `[2][0]`."""

    def __init__(self, value: Any, wanted: str) -> None:
        self.value, self.wanted, self.path = value, wanted, ""

    def explain(self, name: str) -> str:
        kind = _DESCRIPTIONS.get(type(self.value))
        found = f"{brief(self.value)}, {kind}" if kind else "null"
        return f"{name}{self.path} is {found}, but should be {self.wanted}"


def brief(value: Any, width: int = 60) -> str:
    try:
        text = json.dumps(_clipped(value, width), ensure_ascii=False)
    except RecursionError:
        return "[[[…"
    return text if len(text) <= width else text[: width - 1] + "…"


def _clipped(value: Any, width: int) -> Any:
    if isinstance(value, list):
        return [_clipped(item, width - 1 - place) for place, item in enumerate(value[:width])]
    return value[:width] if isinstance(value, str) else value


def conform(value: Any, wanted: Type, *, lenient: bool = False) -> Any:
    """The value in its one standard form. With `lenient`, a string may stand for a `char[]`."""
    if value is None and (wanted.nullable or wanted.kind == "void"):
        return None
    if wanted.kind in _PYTHON_TYPES:
        return _scalar(value, wanted)
    if lenient and isinstance(value, str) and wanted.inner.kind == "char":
        return list(value)
    if not isinstance(value, list):
        raise Misfit(value, f"of type {wanted}")
    if wanted.is_sequence and _all_plainly_fit(value, wanted.inner) and wanted.kind != "TreeNode":
        return value
    items = []
    for index, (item, item_type) in enumerate(zip(value, item_types(value, wanted), strict=True)):
        try:
            items.append(conform(item, item_type, lenient=lenient))
        except Misfit as misfit:
            misfit.path = f"[{index}]{misfit.path}"
            raise
    return _level_order(items) if wanted.kind == "TreeNode" else items


def item_types(value: list[Any], wanted: Type) -> list[Type]:
    """The type of each item of a list that is to be of the type `wanted`."""
    if wanted.is_sequence:
        return [wanted.inner] * len(value)
    types = list(wanted.items)
    if wanted.kind == "call":
        method = next((each for each in wanted.methods if value[:1] == [each.name]), None)
        if method is None:
            names = ", ".join(each.name for each in wanted.methods)
            raise Misfit(value, f"a call, [name, argument, …], to one of {names}")
        types = [Type("string"), *(param.type for param in method.params)]
    if len(types) != len(value):
        raise Misfit(value, f"a list of {len(types)}")
    return types


def _scalar(value: Any, wanted: Type) -> Any:
    if type(value) not in _PYTHON_TYPES[wanted.kind]:
        raise Misfit(value, "null" if wanted.kind == "void" else f"of type {wanted}")
    if wanted.kind == "char" and len(value) != 1:
        raise Misfit(value, "one character")
    bits = INTEGER_BITS.get(wanted.kind)
    if bits and not -(1 << bits - 1) <= value < 1 << bits - 1:
        raise Misfit(value, f"of type {wanted}, which has {bits} bits")
    if wanted.kind != "double":
        return value
    try:
        return float(value)
    except OverflowError:
        raise Misfit(value, "of type double, which is not so large") from None


def _all_plainly_fit(items: list[Any], wanted: Type) -> bool:
    """A check at C's speed for the long rows of numbers and characters that most values are."""
    kinds = set(map(type, items))
    if kinds == {str}:
        return wanted.kind == "string" or (wanted.kind == "char" and set(map(len, items)) == {1})
    if kinds == {int} and (bits := INTEGER_BITS.get(wanted.kind)):
        return bool(-(1 << bits - 1) <= min(items) and max(items) < 1 << bits - 1)
    return False


def _level_order(items: list[Any]) -> list[Any]:
    while items and items[-1] is None:
        items.pop()
    openings = 1
    for item in items:
        if not openings:
            raise Misfit(items, "a tree in level order, in which every node has a parent")
        openings += -1 if item is None else 1
    return items
