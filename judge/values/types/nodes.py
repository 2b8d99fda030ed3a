"""Linked lists and binary trees, in LeetCode's notation. A solution is given linked nodes."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from judge.values.types.base import Mismatch, Type
from judge.values.types.scalars import Int
from judge.values.types.sequences import Container

if TYPE_CHECKING:
    from judge.values.rng import Rng

_Branch = list[Any]
"""`[value, left, right]`"""
_NODES_PRUNED = 100


class Nodes(Container):
    links: ClassVar[tuple[str, ...]]
    """A node's fields beside `val`."""

    def or_null(self) -> Type:
        # An empty one is already null to the solution.
        return self


class LinkedList(Nodes):
    name, item, links = "ListNode", Int(), ("next",)
    constraint_keys = ("length", "each", "sorted", "distinct")

    def _layout(self, quoted: bool) -> str:
        return "a count, then on one line that many values, in order"


class BinaryTree(Nodes):
    """In level order, with null for a missing child."""

    name, item, links = "TreeNode", Int().or_null(), ("left", "right")
    constraint_keys = ("length", "each", "distinct", "shape")
    is_linear = False

    @property
    def drawn_item(self) -> Type:
        return Int()

    def _conform(self, value: Any, lenient: bool) -> Any:
        items = _trimmed(list(super()._conform(value, lenient)))
        openings = 1
        for item in items:
            if not openings:
                raise Mismatch(items, "a tree in level order, in which every node has a parent")
            openings += -1 if item is None else 1
        return items

    def _layout(self, quoted: bool) -> str:
        return (
            "a count, then on one line that many values, in level order, with `null` for a "
            "missing child"
        )

    def assemble(self, items: list[Any], rng: "Rng", form: str, order: str) -> list[Any]:
        """The items go in by in-order, so sorted ones make a search tree."""
        mirrored = order in ("palindrome", "nested") and len(items) % 2 == 1
        top: _Branch = [None, None, None]
        pending = [(top, 1, 0, len(items), 0, False)]
        # The mirror's half asks for the same sizes, and must get the same cuts.
        cuts: dict[tuple[int, int], int] = {}
        while pending:
            parent, side, start, stop, depth, flipped = pending.pop()
            if (size := stop - start) == 0:
                continue
            fixed = {"balanced": size // 2, "left": size - 1, "right": 0}
            cut = (fixed | {"zigzag": (size - 1) * (depth % 2)}).get(form)
            cut = rng.int(0, size - 1) if cut is None else cut
            if mirrored:
                cut = cuts.setdefault((size, depth), cut) if depth else size // 2
            middle = stop - 1 - cut if flipped else start + cut
            parent[side] = node = [items[middle], None, None]
            right_is_flipped = flipped or (mirrored and not depth)
            pending.append((node, 1, start, middle, depth + 1, flipped))
            pending.append((node, 2, middle + 1, stop, depth + 1, right_is_flipped))
        return _level_order(top[1])

    def smaller(self, value: list[Any]) -> Iterator[list[Any]]:
        nodes = _branches(value)
        for place in dict.fromkeys([len(nodes) // 2, len(nodes) // 4, 1, 2]):
            if 0 < place < len(nodes):
                yield _level_order(nodes[place])
                yield _level_order(_branches(value[:place])[0])
        for node in islice(nodes, _NODES_PRUNED):
            for side in (1, 2):
                if child := node[side]:
                    for stand_in in (None, *filter(None, child[1:])):
                        node[side] = stand_in
                        yield _level_order(nodes[0])
                    node[side] = child


def _branches(values: list[Any]) -> list[_Branch]:
    """The linked nodes, root first."""
    nodes = [None if value is None else [value, None, None] for value in values]
    children = iter(nodes[1:])
    present = [node for node in nodes if node]
    for node in present:
        node[1:] = next(children, None), next(children, None)
    return present


def _level_order(root: _Branch | None) -> list[Any]:
    queue = [root]
    for node in queue:
        queue += node[1:] if node else ()
    return _trimmed([node[0] if node else None for node in queue])


def _trimmed(values: list[Any]) -> list[Any]:
    while values and values[-1] is None:
        values.pop()
    return values
