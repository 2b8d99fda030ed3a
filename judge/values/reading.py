"""Values in YAML, read by their type and never by YAML's guesses."""

from typing import Any

from judge.files import shape
from judge.files.yaml import Node
from judge.model.errors import InputError
from judge.values.types.base import Mismatch, Type, Written


class _Yaml:
    def __init__(self, node: Node, name: str) -> None:
        self._node, self._name = node, name

    @property
    def is_null(self) -> bool:
        return self._node.is_null

    @property
    def is_text(self) -> bool:
        return isinstance(self._node.value, str)

    def integer(self) -> int:
        return shape.integer(self._node, self._name)

    def number(self) -> float:
        return shape.number(self._node, self._name)

    def boolean(self) -> bool:
        return shape.boolean(self._node, self._name)

    def text(self) -> str:
        return shape.text(self._node, self._name)

    def items(self, whole: Type) -> list[Written]:
        nodes = shape.sequence(self._node, f"{self._name}, of type {whole},")
        return [_Yaml(node, f"{self._name}[{index}]") for index, node in enumerate(nodes)]

    def refusal(self, wanted: str) -> InputError:
        return self._node.error(f"{self._name} must be {wanted}")


def read_value(node: Node, wanted: Type, name: str) -> Any:
    try:
        return wanted.conform(wanted.read(_Yaml(node, name)), lenient=True)
    except Mismatch as mismatch:
        raise node.at(*mismatch.steps).error(mismatch.explain(name)) from None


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
