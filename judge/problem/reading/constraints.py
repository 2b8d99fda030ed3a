"""The `constraints` key."""

import re
from collections.abc import Mapping
from typing import Any

from judge.files import shape
from judge.files.yaml import Node
from judge.kinds.kind import Kind
from judge.model.errors import did_you_mean
from judge.problem.reading.shapes import has_edges, read_shape, with_nodes
from judge.values.bounds import Range, exactly, parse_range
from judge.values.constraints import FREE, Constraint
from judge.values.layout.layout import Layout, Whole, type_of, unseen_from
from judge.values.reading import read_value
from judge.values.signature import CALLS
from judge.values.types.base import Type
from judge.values.types.calls import Calls
from judge.values.types.keyed import Map, Set
from judge.values.types.records import Tuple
from judge.values.types.scalars import Number
from judge.values.types.sequences import Array, Sequence

_OF_ONE_VALUE = ("range", "values", "decimals", "digits", "step", "except")


def read_constraints(
    node: Node, kind: Kind, inherited: Mapping[str, Constraint] = {}
) -> dict[str, Constraint]:
    """A group's are `inherited` from the problem's."""
    if kind.layout:
        return with_nodes(_of_layout(node, kind.layout), node, inherited)
    if not kind.traits.has_typed_input:
        raise node.key_error(
            "constraints are on named values; declare the lines of the input under 'input'"
        )
    types = dict(kind.params)
    methods = [m for type in types.values() if isinstance(type, Calls) for m in type.methods]
    inner = {f"{m.member}.{param.name}": param.type for m in methods for param in m.params}
    given = shape.mapping(node, "'constraints'", [*types, *inner])
    read = {key: _read(child, (types | inner)[key], key, types) for key, child in given.items()}
    read = with_nodes(read, node, inherited)
    if read.keys() & inner.keys():
        calls = {
            method.name: tuple(read.pop(f"{method.member}.{p.name}", FREE) for p in method.params)
            for method in methods
        }
        read[CALLS] = read.get(CALLS, FREE)._replace(each=Constraint(calls=calls))
    # Those that a bound refers to are checked first, so that the root cause is the one reported.
    return dict(sorted(read.items(), key=lambda entry: bool(entry[1].names - {entry[0]})))


def is_on_one_value(node: Node) -> bool:
    """Whether a constraint is on a single value. It may then stand for each item of an array."""
    return isinstance(node.value, str) or any(key in node for key in _OF_ONE_VALUE)


def _of_layout(node: Node, layout: Layout) -> dict[str, Constraint]:
    types = {name: type_of(variable) for name, variable in layout.variables.items()}
    read = {}
    for key, child in shape.mapping(node, "'constraints'").items():
        if key.isidentifier() and key not in types:
            raise child.key_error(f"'input' has no '{key}'{did_you_mean(key, types)}")
        total = _range(child.at("total"), {}) if "total" in child else None
        if isinstance(child.value, dict) and total:
            child = Node(
                child.file, child.line, {k: v for k, v in child.value.items() if k != "total"}
            )
        if key in types:
            rule = _of_variable(child, types[key], key, types)
        else:
            whole = _range(Node(child.file, child.key_line, key), types)
            if not whole.names or whole.low != whole.high:
                raise child.key_error(
                    f"'{key}' is neither a variable nor arithmetic on some, as n*m is"
                )
            rule = _read(child, Whole(), key, types)._replace(subject=whole.low)
        read[key] = _exact(rule._replace(total=total), types)
        if unseen := unseen_from(layout, key, read[key]):
            raise child.error(
                f"the constraint on {key} names '{unseen}', which is not known where it is read; "
                "name a value that comes earlier, or in the same round of a repeat"
            )
    return read


def _exact(rule: Constraint, types: Mapping[str, Type]) -> Constraint:
    ranges: dict[str, Any] = {
        key: exactly(part, types) for key, part in rule._asdict().items() if isinstance(part, Range)
    }
    return rule._replace(
        **ranges,
        each=rule.each and _exact(rule.each, types),
        items=rule.items and tuple(_exact(item, types) for item in rule.items),
    )


def _of_variable(node: Node, type: Type, name: str, types: Mapping[str, Type]) -> Constraint:
    """What is said of one value, or of one row's items, may stand for all that lie within."""
    if isinstance(type, Whole) and ("shape" in node or "nodes" in node):
        raise node.error(
            f"a shape is on a whole table or row, not on {name}; declare the edges as a line "
            "'edges[m][2]', and give 'edges: {shape: …, nodes: 1..n}'"
        )
    if isinstance(type, Array) and is_on_one_value(node):
        return Constraint(each=_of_variable(node, type.item, f"{name}[i]", types))
    if isinstance(type, Array) and isinstance(node.value, dict) and "each" in node:
        rest = Node(node.file, node.line, {k: v for k, v in node.value.items() if k != "each"})
        outer = _read(rest, type, name, types)
        each = _of_variable(node.at("each"), type.item, f"{name}[i]", types)
        return outer._replace(each=each._replace(chars=each.chars or (outer.each or FREE).chars))
    return _read(node, type, name, types)


def _read(node: Node, type: Type, name: str, parameters: Mapping[str, Type]) -> Constraint:
    if isinstance(node.value, str) and isinstance(type, Number):
        return Constraint(range=_range(node, parameters))
    keys = type.constraint_keys
    if not isinstance(node.value, dict):
        example = "low..high" if isinstance(type, Number) else f"{{{keys[0]}: …}}"
        raise node.error(
            f"write the constraint on {name} as {example}; type {type} takes {', '.join(keys)}"
        )
    if isinstance(type, Map):
        return _of_map(node, type, name, parameters)
    if isinstance(type, Tuple):
        return _of_tuple(node, type, name, parameters)
    item = type.item if isinstance(type, Sequence) else type
    parts: dict[str, Any] = {"has_gaps": isinstance(type, Sequence) and not type.is_linear}
    for key, child in shape.mapping(node, f"type {type}", keys).items():
        if key in ("range", "length", "nodes", "except"):
            parts["excluded" if key == "except" else key] = _range(child, parameters)
        elif key == "shape":
            parts[key] = read_shape(child, type)
        elif key == "once":
            parts[key] = shape.text(child, "'once'")
        elif key in ("step", "digits", "decimals"):
            parts[key] = _counts(child, key)
        elif key == "values":
            options = shape.sequence(child, "'values'")
            parts[key] = tuple(read_value(option, type, name) for option in options)
        elif key == "chars":
            parts[key] = _expand(shape.text(child, "'chars'"))
        elif key == "each":
            parts[key] = _read(child, item, f"{name}[i]", parameters)
        elif key == "items":
            items = enumerate(shape.sequence(child, "'items'"))
            parts[key] = tuple(_read(c, item, f"{name}[{i}]", parameters) for i, c in items)
        else:
            parts[key] = shape.boolean(child, f"'{key}'")
        if key in ("values", "chars") and not parts[key]:
            raise child.error(f"'{key}' is empty, so no value is allowed; list some")
    if parts.get("rectangular") and not (isinstance(type, Sequence) and type.has_rows):
        raise node.at("rectangular").error(f"type {type} has no rows; remove 'rectangular'")
    if "nodes" in parts and not has_edges(type) and "parents" not in parts.get("shape", ()):
        raise node.at("nodes").error(f"type {type} has no edges; remove 'nodes'")
    chars = parts.pop("chars", "()" if "brackets" in parts.get("shape", ()) else None)
    constraint = Constraint(**parts)
    return _with_chars(constraint, type, chars, node.at("chars")) if chars else constraint


def _of_map(node: Node, type: Map, name: str, parameters: Mapping[str, Type]) -> Constraint:
    given = shape.mapping(node, f"type {type}", type.constraint_keys)
    sides = ("keys", type.key, f"a key of {name}"), ("each", type.value, f"{name}[key]")
    items = tuple(_read(given[k], t, n, parameters) if k in given else FREE for k, t, n in sides)
    length = _range(given["length"], parameters) if "length" in given else None
    return Constraint(length=length, each=Constraint(items=items, is_entry=True))


def _of_tuple(node: Node, type: Tuple, name: str, parameters: Mapping[str, Type]) -> Constraint:
    given = shape.mapping(node, f"type {type}", type.constraint_keys)
    if len(given) > 1:
        raise node.at("each").key_error("give a tuple 'items' or 'each', not both")
    nodes = shape.sequence(given["items"], "'items'") if "items" in given else None
    if nodes is not None and len(nodes) != len(type.parts):
        raise node.at("items").error(
            f"type {type} has {len(type.parts)} items; give as many, with {{}} for one that is free"
        )
    places = enumerate(zip(nodes or [*given.values()] * len(type.parts), type.parts, strict=False))
    items = tuple(_read(child, part, f"{name}[{i}]", parameters) for i, (child, part) in places)
    return Constraint(items=items or None, is_tuple=True)


def _with_chars(constraint: Constraint, type: Type, chars: str, node: Node) -> Constraint:
    if isinstance(type, Array | Set):
        return constraint._replace(
            each=_with_chars(constraint.each or FREE, type.item, chars, node)
        )
    if "chars" not in type.constraint_keys:
        raise node.error(f"'chars' is for characters and strings, not for {type}")
    return constraint._replace(chars=constraint.chars or chars)


def _range(node: Node, parameters: Mapping[str, Type]) -> Range:
    if not isinstance(node.value, str):
        raise node.error(f"write a range as low..high, not as {node.describe()}")
    try:
        return parse_range(node.value, parameters)
    except ValueError as error:
        raise node.error(str(error)) from None


def _counts(node: Node, key: str) -> Any:
    """One count; or, for `decimals`, the fewest and the most."""
    low, high, _ = _range(node, {})
    low = low or 0
    is_single = key != "decimals"
    if not (type(low) is type(high) is int and is_single <= low <= high <= 10**9) or (
        is_single and low != high
    ):
        example = "2" if is_single else "2, or ..6"
        raise node.error(f"'{key}' must be a count, such as {example}")
    if key != "step" and high > 100:
        raise node.error(f"'{key}' is at most 100")
    return high if is_single else (low, high)


def _expand(chars: str) -> str:
    """`a-z`, `A-Z` and `0-9` are runs. Any other hyphen is itself."""

    def run(found: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(found[0][0]), ord(found[0][2]) + 1))) or found[0]

    return "".join(dict.fromkeys(re.sub("[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]", run, chars)))
