"""Linked lists and binary trees, to and from LeetCode's notation."""

from typing import Any

Type = dict[str, Any]


class Unrepresentable(Exception):
    """An answer that the notation cannot hold. The text completes "returned …"."""


def new_classes() -> dict[str, Any]:
    """Made anew for each case, since solutions add methods to them."""

    class ListNode:
        def __init__(self, val: Any = 0, next: Any = None) -> None:
            self.val, self.next = val, next

    class TreeNode:
        def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
            self.val, self.left, self.right = val, left, right

    return {"ListNode": ListNode, "TreeNode": TreeNode}


def has_nodes(type: Type) -> bool:
    return has_nodes(type["element"]) if type["element"] else type["kind"].endswith("Node")


def build(value: Any, type: Type, scope: dict[str, Any]) -> Any:
    """`value` with its nodes made, from the solution's own classes where it has them."""
    if value is None or not has_nodes(type):
        return value
    if type["element"]:
        return [build(item, type["element"], scope) for item in value]
    make = scope.get(type["kind"]) or new_classes()[type["kind"]]
    nodes = [None if item is None else make(item) for item in value]
    if type["kind"] == "ListNode":
        for node, following in zip(nodes, nodes[1:], strict=False):  # noqa: RUF007
            node.next = following  # type: ignore[union-attr]
    else:
        children = iter(nodes[1:])
        for parent in nodes:
            if parent is not None:
                parent.left, parent.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def flatten(value: Any, type: Type) -> Any:
    if not has_nodes(type):
        return value
    if type["element"]:
        has_items = isinstance(value, list | tuple)
        return [flatten(item, type["element"]) for item in value] if has_items else value
    is_list = type["kind"] == "ListNode"
    order = [value]
    values: list[Any] = []
    # Equal subtrees may be shared, so a repeat is no proof of a cycle. A long enough walk is.
    seen: set[int] = set()
    for node in order:
        if node is None:
            values.append(None)
            continue
        try:
            values.append(node.val)
            order += (node.next,) if is_list else (node.left, node.right)
        except AttributeError:
            raise Unrepresentable(f"{node!r:.60} where a {type['kind']} belongs") from None
        if id(node) in seen and (is_list or len(order) > 2 * len(seen) + 200_000):
            raise Unrepresentable(f"a {type['kind']} whose links run in a cycle")
        seen.add(id(node))
    while values and order[len(values) - 1] is None:
        values.pop()
    return values
