"""The names that LeetCode's solutions use without importing them."""

import bisect
import collections
import copy
import functools
import heapq
import itertools
import math
import operator
import string
import typing
from types import CodeType
from typing import Any

_MODULES = """
    bisect collections copy dataclasses datetime decimal fractions functools heapq io itertools
    json math operator random re sortedcontainers statistics string sys threading time typing
"""
_NAMES = {
    "dataclasses": "dataclass field",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "random": "choice choices randint randrange sample shuffle uniform",
    "sortedcontainers": "SortedDict SortedKeyList SortedList SortedSet",
    "statistics": "mean median",
    "sys": "maxsize setrecursionlimit stdin stdout",
}


def _table() -> dict[str, tuple[str, str | None]]:
    table: dict[str, tuple[str, str | None]] = {}
    # Later modules win: `Counter` must be the class, not typing's alias for it.
    for module in (typing, operator, string, copy, math, itertools, functools, heapq, bisect):
        public = getattr(module, "__all__", None) or dir(module)
        table |= {name: (module.__name__, name) for name in public if not name.startswith("_")}
    table |= {name: ("collections", name) for name in collections.__all__}
    table |= {name: (module, name) for module, names in _NAMES.items() for name in names.split()}
    table |= {module: (module, None) for module in _MODULES.split()}
    return {name: place for name, place in table.items() if name not in ("pow", "abs")}


TABLE = _table()
"""For each name, its module and its name there. A module itself has none."""


def names_in(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= names_in(constant)
    return names


def provide(names: set[str]) -> dict[str, Any]:
    """Values for those of `names` that we know. Only their modules are imported."""
    values = {}
    for name in names & TABLE.keys():
        module, attribute = TABLE[name]
        values[name] = getattr(__import__(module), attribute) if attribute else __import__(module)
    return values
