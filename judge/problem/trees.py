"""Binary trees, between LeetCode's level order and nested `[value, left, right]` lists."""

from typing import Any

Tree = list[Any]


def nodes_of(values: list[Any]) -> list[Tree]:
    """The linked nodes, root first."""
    nodes = [None if value is None else [value, None, None] for value in values]
    children = iter(nodes[1:])
    present = [node for node in nodes if node]
    for node in present:
        node[1:] = next(children, None), next(children, None)
    return present


def level_order(root: Tree | None) -> list[Any]:
    queue = [root]
    for node in queue:
        queue += node[1:] if node else ()
    values = [node[0] if node else None for node in queue]
    while values and values[-1] is None:
        values.pop()
    return values
