"""A constraint's `shape`, and the `nodes` that it is on."""

from collections.abc import Mapping

from judge.files import shape
from judge.files.yaml import Node
from judge.model.errors import did_you_mean
from judge.values.bounds import Range
from judge.values.constraints import FREE, Constraint
from judge.values.structures import GRAPH_SHAPES, SHAPES
from judge.values.types.base import Type
from judge.values.types.records import Tuple
from judge.values.types.scalars import Char, Integer
from judge.values.types.sequences import Array, Sequence

_FROM_ONE = Range(1, None, "1..")
_NEEDS = {
    "parents": "a row of whole numbers",
    "permutation": "a row of whole numbers",
    "search-tree": "a TreeNode",
    "brackets": "a string",
}


def has_edges(type: Type) -> bool:
    row = type.item if isinstance(type, Array) else None
    ends = (
        row.parts[:2]
        if isinstance(row, Tuple)
        else (row.item,) * 2
        if isinstance(row, Array)
        else ()
    )
    return len(ends) == 2 and all(isinstance(end, Integer) and not end.nullable for end in ends)


def read_shape(node: Node, type: Type) -> tuple[str, ...]:
    nodes = node.value if isinstance(node.value, list) else [node]
    names = tuple(
        word
        for each in nodes
        for word in shape.text(each, "'shape'").lower().replace(",", " ").split()
    )
    item = type.item if isinstance(type, Sequence) else None
    fits = dict.fromkeys(GRAPH_SHAPES, has_edges(type)) | {
        "parents": isinstance(type, Array) and isinstance(item, Integer),
        "permutation": isinstance(type, Array) and isinstance(item, Integer),
        "search-tree": isinstance(type, Sequence) and not type.is_linear,
        "brackets": isinstance(item, Char),
    }
    for name in names:
        if name not in SHAPES:
            hint = did_you_mean(name, SHAPES) or f"; the shapes are {', '.join(SHAPES)}"
            raise node.error(f"'{name}' is no shape{hint}")
        if not fits[name]:
            needs = _NEEDS.get(name, "rows that begin with two nodes")
            other = "; for a row of parents, write 'parents'" * (name == "tree" and fits["parents"])
            raise node.error(f"the shape '{name}' is for {needs}, not for {type}{other}")
    if {"parents", "permutation"} <= set(names):
        raise node.error("give 'parents' or 'permutation', not both")
    return names


def with_nodes(
    constraints: dict[str, Constraint], node: Node, inherited: Mapping[str, Constraint]
) -> dict[str, Constraint]:
    """Where `nodes` is left out, they are the values that the first item may have."""
    return {
        name: _with_nodes(rule, inherited.get(name, FREE), node.at(name))
        for name, rule in constraints.items()
    }


def _with_nodes(rule: Constraint, inherited: Constraint, node: Node) -> Constraint:
    if rule.each and "each" in node:
        rule = rule._replace(each=_with_nodes(rule.each, inherited.each or FREE, node.at("each")))
    is_row = not {"parents", "permutation"}.isdisjoint(rule.shape)
    if not (is_row or rule.nodes or set(rule.shape).intersection(GRAPH_SHAPES)):
        return rule
    nodes = rule.nodes or inherited.nodes or _first_range(rule) or _first_range(inherited)
    nodes = nodes or (_FROM_ONE if is_row else None)
    if nodes is None or not isinstance(nodes.low, int) or (nodes.high is None and not is_row):
        raise node.error(
            "say which numbers the nodes have, from a fixed first one, as in 'nodes: 1..n'"
        )
    return rule._replace(nodes=nodes)


def _first_range(rule: Constraint) -> Range | None:
    inner = rule.items[0] if rule.items else rule.each
    return rule.range or (_first_range(inner) if inner else None)
