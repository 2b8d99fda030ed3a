"""Sets, tuples, dicts and long integers, to and from the JSON that stands for them."""

import json
from collections.abc import Mapping, Set
from itertools import chain
from typing import Any

from judge.languages.python.inside.nodes import Type, Unrepresentable, build, flatten

_STRUCTURES = ("set", "map", "tuple", "bigint", "call", "results", "reply")
_SCALARS = frozenset(("int", "long", "double", "bool", "char", "string"))
_TOO_LARGE = 10**4000
"""From here on, a bigint is a string of digits."""
_SPELLING = {"array": (list, "list"), "tuple": (tuple, "tuple"), "set": (set | frozenset, "set")}


def from_numpy(value: Any) -> Any:
    """As a JSON encoder's `default`."""
    if type(value).__module__ != "numpy":
        raise TypeError
    return value.tolist()


_encode_key = json.JSONEncoder(allow_nan=False, default=from_numpy).encode


def is_structured(type: Type) -> bool:
    if "structured" not in type:
        inner = type["element"] and is_structured(type["element"])
        type["structured"] = bool(inner) or type["kind"] in _STRUCTURES
    return bool(type["structured"])


def built(value: Any, type: Type, scope: dict[str, Any] | None = None, as_key: bool = False) -> Any:
    """Without a `scope`, nodes stay lists. A key is made of what can be hashed."""
    kind, inner = type["kind"], type["element"]
    if value is None:
        return None
    if not (is_structured(type) or (as_key and inner)):
        return value if scope is None else build(value, type, scope)
    if kind == "bigint":
        return int(value)
    if kind == "reply":
        if isinstance(value, dict) and "raises" in value:
            return value
        return (
            value | {"returns": built(value["returns"], inner)}
            if type["wraps"]
            else built(value, inner)
        )
    if kind == "call":
        return [value[0], *_each(value[1:], type["methods"][value[0]], scope, as_key)]
    if kind == "map":
        key, wanted = type["parts"]
        if isinstance(value, dict):
            value = [(k if _is_text(key) else json.loads(k), v) for k, v in value.items()]
        if _is_scalar(key) and _is_scalar(wanted):
            return dict(value)
        return {built(k, key, scope, True): built(v, wanted, scope) for k, v in value}
    if not inner:
        return (tuple if kind == "tuple" else list)(_each(value, type["parts"], scope, as_key))
    if inner["kind"] == "tuple" and all(map(_is_scalar, inner["parts"])):
        value = [item and tuple(item) for item in value]
    elif not _is_scalar(inner):
        value = [built(item, inner, scope, as_key or kind == "set") for item in value]
    if kind == "set":
        return frozenset(value) if as_key else set(value)
    return tuple(value) if as_key else value


def _each(values: list[Any], types: list[Type], scope: Any, as_key: bool) -> list[Any]:
    return [built(value, type, scope, as_key) for value, type in zip(values, types, strict=True)]


def _is_scalar(type: Type) -> bool:
    return type["kind"] in _SCALARS


def _are_flat_tuples(values: Any, wanted: Type) -> bool:
    """Then JSON can take them as they are, at C's speed."""
    is_flat = wanted["kind"] == "tuple" and all(map(_is_scalar, wanted["parts"]))
    return is_flat and _classes(values) == {tuple}


def _is_text(type: Type) -> bool:
    return type["kind"] in ("string", "char") and not type["nullable"]


class Plainer:
    """What is of the wrong type is mostly passed on, for the judge to say so."""

    def __init__(self, strict: bool, with_nodes: bool = True) -> None:
        """Without nodes, it serves a generator, which may also list a map's entries."""
        self._strict, self._with_nodes = strict, with_nodes

    def plain(self, value: Any, type: Type, as_key: bool = False) -> Any:
        kind, inner = type["kind"], type["element"]
        if not (is_structured(type) or (self._strict and inner)):
            return flatten(value, type) if self._with_nodes else value
        if value is None:
            return None
        if kind == "bigint":
            return self._number(value)
        if kind == "map":
            return self._mapping(value, type)
        if self._strict:
            wanted, word = _SPELLING["tuple" if as_key and kind == "array" else kind]
            if not isinstance(value, wanted):
                raise _misplaced(value, f"a {word}")
        if not isinstance(value, list | tuple) and not (kind == "set" and isinstance(value, Set)):
            if isinstance(value, Set | Mapping):
                raise _misplaced(value, f"a {_SPELLING.get(kind, _SPELLING['array'])[1]}")
            return value
        return self._items(value, type, as_key or kind == "set")

    def _items(self, value: Any, type: Type, as_key: bool) -> list[Any]:
        if inner := type["element"]:
            if not (_is_scalar(inner) or _are_flat_tuples(value, inner)):
                value = [self.plain(item, inner, as_key) for item in value]
            # A generator's cases must not depend on the order of a set.
            is_loose = type["kind"] == "set" and not self._with_nodes
            return sorted(value, key=repr) if is_loose else list(value)
        head, parts = [], type.get("parts", ())
        if type["kind"] == "call" and value and isinstance(value[0], str):
            head, parts, value = [value[0]], type["methods"].get(value[0], ()), value[1:]
        if len(value) == len(parts):
            value = [
                self.plain(item, part, as_key) for item, part in zip(value, parts, strict=True)
            ]
        return [*head, *value]

    def _number(self, value: Any) -> Any:
        if isinstance(value, str):
            raise _misplaced(value, "an int")
        return str(value) if isinstance(value, int) and abs(value) >= _TOO_LARGE else value

    def _mapping(self, value: Any, type: Type) -> Any:
        key, wanted = type["parts"]
        if not isinstance(value, dict if self._strict else Mapping):
            if self._with_nodes:
                raise _misplaced(value, "a dict")
            value = dict(value)
        keys, items = value.keys(), value.values()
        if not _is_scalar(key) or _classes(keys) != {str if _is_text(key) else int}:
            is_quick = _are_flat_tuples(keys, key) and _classes(chain.from_iterable(keys)) == {int}
            keys = [str(list(each)) if is_quick else self._key(each, key) for each in keys]
        if not _is_scalar(wanted):
            items = [self.plain(item, wanted) for item in items]
        return dict(zip(keys, items, strict=True))

    def _key(self, key: Any, type: Type) -> str:
        try:
            if not _is_text(type):
                return _encode_key(self.plain(key, type, as_key=True))
        except (TypeError, ValueError):
            pass
        else:
            if isinstance(key, str):
                return key
        raise Unrepresentable(f"a dict with the key {key!r:.60}, which is of the wrong type")


def _classes(values: Any) -> set[type]:
    return set(map(type, values))


def _misplaced(value: Any, wanted: str) -> Unrepresentable:
    name = type(value).__name__
    return Unrepresentable(f"the {name} {value!r:.60} where {wanted} belongs")
