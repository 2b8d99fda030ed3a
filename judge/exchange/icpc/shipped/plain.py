"""Typed values as plain text. A list is its length and then its items; a table, its two sizes.

A type is a dict with `kind`, `element`, `nullable`, `methods` and `items`, and these two flags:
`table` for a list whose rows all have one length, and `quoted` for text written as in JSON.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

Type = dict[str, Any]

_SCALARS: dict[str, tuple[type, ...]] = {
    "int": (int,),
    "long": (int,),
    "double": (int, float),
    "bool": (bool,),
    "char": (str,),
    "string": (str,),
    "void": (),
}


def _fits(value: Any, kind: str) -> bool:
    is_of_kind = value.__class__ in _SCALARS[kind]
    return is_of_kind and (kind != "char" or len(value) == 1)


def _inner(type: Type) -> Type:
    return type["element"] or {"kind": "int", "nullable": type["kind"] == "TreeNode"}


def _is_word(row: Type) -> bool:
    """A row of characters is written with no spaces."""
    item = _inner(row)
    return item["kind"] == "char" and not item["nullable"] and not item["quoted"]


def _parts(type: Type, name: str) -> list[Type]:
    (method,) = (each for each in type["methods"] if each["name"] == name)
    return [param["type"] for param in method["params"]]


def write(value: Any, type: Type) -> str:
    """Lines, with no newline after the last. Raises TypeError for a value of another type."""
    kind = type["kind"]
    if value is None and (type["nullable"] or kind == "void"):
        return "null"
    if kind in _SCALARS:
        if not _fits(value, kind):
            raise TypeError(f"{value!r:.40} is not of type {kind}")
        if isinstance(value, str) and not type["quoted"]:
            return value
        return json.dumps(float(value) if kind == "double" else value)
    if not isinstance(value, list | tuple):
        raise TypeError(f"{value!r:.40} is not a list")
    if kind == "call":
        args = map(write, value[1:], _parts(type, value[0]))
        return " ".join([value[0], *args]).replace("\n", " ")
    if kind == "tuple":
        return "\n".join(map(write, value, type["items"]))
    item = _inner(type)
    if type["table"]:
        if not all(isinstance(row, list | tuple) and len(row) == len(value[0]) for row in value):
            raise TypeError("the rows differ in length")
        rows = (_row(row, item) for row in value if row)
        return "\n".join([f"{len(value)} {len(value[0]) if value else 0}", *rows])
    return f"{len(value)}\n{_row(value, type)}" if value else "0"


def _row(values: Any, type: Type) -> str:
    item = _inner(type)
    on_one_line = item["kind"] in _SCALARS and item["kind"] != "string"
    joint = "" if _is_word(type) else " " if on_one_line else "\n"
    return joint.join(write(value, item) for value in values)


def tokens_of(text: str, quoted: bool) -> Iterator[str]:
    return iter(re.findall(r'"(?:[^"\\]|\\.)*"|\S+', text) if quoted else text.split())


def read(tokens: Iterator[str], type: Type) -> Any:
    """Raises ValueError where the text is not a value of the type."""
    kind = type["kind"]
    if kind == "tuple":
        return [read(tokens, item) for item in type["items"]]
    if (token := next(tokens, None)) is None:
        raise ValueError("the text ends too soon")
    if token == "null" and (type["nullable"] or kind == "void"):
        return None
    if kind in _SCALARS:
        value: Any = token
        if kind == "double":
            value = float(token)
        elif kind not in ("char", "string") or type["quoted"]:
            value = json.loads(token)
        if not _fits(value, kind):
            raise ValueError(f"{token:.40} is not of type {kind}")
        return value
    if kind == "call":
        return [token, *(read(tokens, part) for part in _parts(type, token))]
    if type["table"]:
        width = int(next(tokens, ""))
        return [_read_row(tokens, width, _inner(type)) for _ in range(min(int(token), 10**7))]
    return _read_row(tokens, int(token), type)


def _read_row(tokens: Iterator[str], length: int, type: Type) -> list[Any]:
    if not (_is_word(type) and length):
        return [read(tokens, _inner(type)) for _ in range(length)]
    if len(word := next(tokens, "")) != length:
        raise ValueError(f"expected {length} characters")
    return list(word)


def write_args(values: list[Any], form: dict[str, Any]) -> str:
    return "".join(f"{text}\n" for text in map(write, values, form["params"].values()))


def read_args(text: str, form: dict[str, Any]) -> dict[str, Any]:
    tokens = tokens_of(text, form["quoted"])
    return {name: read(tokens, type) for name, type in form["params"].items()}


def answer_type(args: dict[str, Any], form: dict[str, Any]) -> Type:
    if form["answer"]:
        answer: Type = form["answer"]
        return answer
    returns = {method["name"]: method["returns"] for method in form["methods"]}
    return {"kind": "tuple", "nullable": False, "items": [returns[c[0]] for c in args["calls"]]}
