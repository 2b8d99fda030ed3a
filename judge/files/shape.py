"""Reading a YAML node as a msgspec Struct, with a line number on every error."""

import re
from collections.abc import Collection
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from judge.files.yaml import Node
from judge.model.errors import did_you_mean

T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,30}(_[0-9]{3}){0,9}")
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")


def convert(node: Node, shape: type[T]) -> T:
    """A field of type Any keeps its Node, for the caller to read by some other type."""
    value: T = _convert(node, shape, "the file")
    return value


def mapping(node: Node, name: str, known: Collection[str] | None = None) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise node.error(f"{name} must hold keys and values ('key: value'), not {node.describe()}")
    for key, child in node.value.items():
        if known is not None and key not in known:
            hint = did_you_mean(key, known) or f"; {name} takes {', '.join(known) or 'none'}"
            if ":" in key:
                hint = "; put a space after the colon"
            elif key.endswith(">"):
                hint = '; inside braces, put quotes around a type with a comma: "Map<K,V>"'
            raise child.key_error(f"unknown key {key[:60]!r}{hint}")
    return node.value


def sequence(node: Node, name: str) -> list[Node]:
    if not isinstance(node.value, list):
        raise node.error(f"{name} must be a list, not {node.describe()}")
    return node.value


def text(node: Node, name: str) -> str:
    if not isinstance(node.value, str):
        raise node.error(f"{name} must be text, not {node.describe()}; put quotes around it")
    return node.value


def integer(node: Node, name: str) -> int:
    if not _INTEGER.fullmatch(_unquoted(node, name, "a whole number")):
        raise node.error(f"{name} must be a whole number, not {node.describe()}")
    return int(text(node, name))


def number(node: Node, name: str) -> int | float:
    written = _unquoted(node, name, "a number")
    if _INTEGER.fullmatch(written):
        return int(written)
    if not _NUMBER.fullmatch(written) or abs(float(written)) == float("inf"):
        raise node.error(f"{name} must be a number, such as 2 or 0.5, not {node.describe()}")
    return float(written)


def boolean(node: Node, name: str) -> bool:
    if (written := _unquoted(node, name, "true or false").lower()) not in _BOOLEANS:
        raise node.error(f"{name} must be true or false, not {node.describe()}")
    return _BOOLEANS[written]


def _unquoted(node: Node, name: str, wanted: str) -> str:
    if node.quoted:
        raise node.error(f"{name} must be {wanted}, but the quotes make {node.describe()} text")
    return node.value if isinstance(node.value, str) else ""


def _convert(node: Node, shape: Any, name: str) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return node
    if origin is Annotated:
        value = _convert(node, parts[0], name)
        if isinstance(value, str | int | float):
            try:
                msgspec.convert(value, shape)
            except msgspec.ValidationError as error:
                wanted = parts[1].title or str(error).replace("`", "").replace("Expected ", "")
                raise node.error(f"{name} must be {wanted}, not {node.describe()}") from None
        return value
    if origin in (Union, UnionType):
        if NoneType in parts and node.is_null:
            return None
        return _convert(node, _best_fit(node, [p for p in parts if p is not NoneType]), name)
    if origin is Literal:
        options = {str(part): part for part in parts}
        if (word := text(node, name).lower()) not in options:
            raise node.error(f"{name} must be {' or '.join(options)}, not {node.describe()}")
        return options[word]
    if origin is list:
        items = [] if node.is_null else sequence(node, name)
        return [_convert(item, parts[0], f"an item of {name}") for item in items]
    if origin is dict:
        entries = {} if node.is_null else mapping(node, name)
        return {key: _convert(child, parts[1], f"'{key}'") for key, child in entries.items()}
    if issubclass(shape, Struct):
        return _struct(node, shape, name)
    return {str: text, int: integer, float: number, bool: boolean}[shape](node, name)


def _best_fit(node: Node, options: list[Any]) -> Any:
    def written_as(shape: Any) -> type:
        shape = get_args(shape)[0] if get_origin(shape) is Annotated else shape
        if isinstance(shape, type) and issubclass(shape, Struct):
            return dict
        return get_origin(shape) if get_origin(shape) in (list, dict) else str

    return next((each for each in options if written_as(each) is type(node.value)), options[0])


@cache
def _fields(shape: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(shape)}


def _struct(node: Node, shape: type[Struct], name: str) -> Struct:
    fields = _fields(shape)
    given = mapping(node, name, fields)
    for key, field in fields.items():
        if field.required and key not in given:
            raise node.key_error(f"{name} lacks the key '{key}'; add it")
    values = {key: _convert(child, fields[key].type, f"'{key}'") for key, child in given.items()}
    return shape(**{fields[key].name: value for key, value in values.items()})
