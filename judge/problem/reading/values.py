"""Values in the YAML, read by the type that the signature gives and never by YAML's guesses."""

from typing import Any

from judge.files import shape
from judge.files.yaml import Node
from judge.model.errors import InputError
from judge.model.signature import INTEGER_BITS, Type
from judge.model.values import Misfit, conform, item_types


def read_value(node: Node, wanted: Type, name: str) -> Any:
    try:
        return conform(_read(node, wanted, name), wanted, lenient=True)
    except Misfit as misfit:
        steps = [int(step) for step in misfit.path.strip("[]").split("][") if step]
        raise node.at(*steps).error(misfit.explain(name)) from None


def _read(node: Node, wanted: Type, name: str) -> Any:
    if node.is_null and (wanted.nullable or wanted.kind == "void"):
        return None
    if wanted.kind in INTEGER_BITS:
        return shape.integer(node, name)
    if wanted.kind == "double":
        return shape.number(node, name)
    if wanted.kind == "bool":
        return shape.boolean(node, name)
    if wanted.kind in ("char", "string", "void"):
        return shape.text(node, name)
    if isinstance(node.value, str) and wanted.inner.kind == "char":
        return node.value
    items = shape.sequence(node, f"{name}, of type {wanted},")
    try:
        types = item_types([i.value if isinstance(i.value, str) else [] for i in items], wanted)
    except Misfit as misfit:
        raise node.error(f"{name} must be {misfit.wanted}") from None
    return [_read(item, types[index], f"{name}[{index}]") for index, item in enumerate(items)]


def read_untyped(node: Node) -> Any:
    """For a generator's options: null, true, false and decimal numbers; all else is text."""
    if isinstance(node.value, dict):
        return {key: read_untyped(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [read_untyped(child) for child in node.value]
    if node.is_null:
        return None
    if not node.quoted and node.value.lower() in ("true", "false"):
        return node.value.lower() == "true"
    try:
        return shape.number(node, "")
    except InputError:
        return node.value
