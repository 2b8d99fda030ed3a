"""A fault, as replacements of a source's bytes."""

from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Misstep(NamedTuple):
    kind: str
    node: Node
    """The smallest node outside of which it has no effect."""
    replacements: tuple[Replacement, ...]


def swap(node: Node, text: str) -> Replacement:
    return Replacement(node.start_byte, node.end_byte, text)


def around(node: Node, before: str, after: str) -> tuple[Replacement, Replacement]:
    start, end = node.start_byte, node.end_byte
    return Replacement(start, start, before), Replacement(end, end, after)


def swapped(kind: str, node: Node, text: str) -> Misstep:
    return Misstep(kind, node, (swap(node, text),))


def applied(
    code: bytes, replacements: Iterable[Replacement], start: int = 0, end: int | None = None
) -> str:
    """That stretch of the code, with the replacements made."""
    pieces = []
    for each in sorted(replacements):
        pieces += [code[start : each.start].decode(), each.text]
        start = each.end
    return "".join([*pieces, code[start:end].decode()])
