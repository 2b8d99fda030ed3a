"""Values in YAML, read by their type and never by YAML's guesses."""

from typing import Any

from judge.files import shape
from judge.files.yaml import Node, parse_yaml
from judge.model.errors import InputError
from judge.values.types.base import Mismatch, Type, Written
from judge.values.types.replies import PRINTS, RAISES, RETURNS, CallReply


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

    def fields(self) -> dict[str, Written] | None:
        if not isinstance(children := self._node.value, dict):
            return None
        return {key: _Yaml(node, f"{self._name}[{key[:40]}]") for key, node in children.items()}

    def key(self, text: str) -> Written:
        """YAML's keys are plain, so one such as `"[1, 2]"` is read again."""
        place = self._node.at(text)
        node = Node(place.file, place.key_line, text)
        if text.startswith(("[", "{", '"')):
            try:
                node = parse_yaml("\n" * (place.key_line - 1) + text, place.file)
            except InputError:
                raise node.error(f"the key {text[:40]!r} of {self._name} cannot be read") from None
        return _Yaml(node, f"a key of {self._name}")

    def refusal(self, wanted: str) -> InputError:
        return self._node.error(f"{self._name} must be {wanted}")


def read_value(node: Node, wanted: Type, name: str) -> Any:
    try:
        return wanted.conform(wanted.read(_Yaml(node, name)), lenient=True)
    except Mismatch as mismatch:
        raise node.at(*mismatch.steps).error(mismatch.explain(name)) from None


def read_reply(case: Node, wanted: CallReply) -> Any:
    """From a case's keys `expected`, `raises` and `prints`."""
    keys = {RETURNS: "expected", RAISES: RAISES, PRINTS: PRINTS}
    fields: dict[str, Written] = {
        part: _Yaml(case.at(key), key if part == RETURNS else f"'{key}'")
        for part, key in keys.items()
        if key in case
    }
    try:
        return wanted.conform(wanted.read_parts(fields, _Yaml(case, "'prints'")), lenient=True)
    except Mismatch as mismatch:
        raise case.at("expected", *mismatch.steps).error(mismatch.explain("expected")) from None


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
