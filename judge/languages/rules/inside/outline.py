"""What a source declares, read from tree-sitter's trees."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.rules.inside import grammars
from judge.languages.rules.inside.grammars import (
    CLASSES,
    FUNCTIONS,
    GENERICS,
    LAMBDAS,
    MEMBERS,
    NAMES,
)

_DECLARING_FIELDS = ("name", "declarator", "pattern", "parameter", "parameters", "alias", "label")
_DECLARING_NODES = re.compile(r".*(_pattern|parameters|_parameter|_params|binding_declarator)")
_ASSIGNING = ("for_in_statement", "assignment_expression")
_USING = (*MEMBERS, *GENERICS, *grammars.CALLS, "marker_annotation", "annotation")
_BINDING = ("variable_declarator", "init_declarator", "let_declaration", "pair", "field_definition")
_OPEN_ENDED = 1000


class Context(NamedTuple):
    """Where a node is."""

    owner: str = ""
    """The class."""
    functions: tuple[int, ...] = ()
    """The functions and lambdas around it, outermost first."""


class Routine(NamedTuple):
    id: int
    name: str
    context: Context
    is_method: bool
    arguments: range


class Variable(NamedTuple):
    context: Context
    type: str


def text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def parts(node: Node) -> list[Node]:
    return [each for each in node.named_children if not each.is_extra]


def path(node: Node | None) -> list[str]:
    """A dotted name's parts. `?` stands for any other expression."""
    if node is None:
        return ["?"]
    if node.type in NAMES:
        return [text(node)]
    below = parts(node)
    if below and node.type in GENERICS:
        return path(below[0])
    if below and node.type in MEMBERS:
        return [*(path(below[0])[-8:] if below[1:] else ()), *path(below[-1])]
    if node.type in ("reference_type", "struct_specifier"):
        return path(node.child_by_field_name("type") or node.child_by_field_name("name"))
    return ["?"]


def fields(node: Node) -> Iterator[tuple[str | None, Node]]:
    cursor = node.walk()
    more = cursor.goto_first_child()
    while more and cursor.node:
        yield cursor.field_name, cursor.node
        more = cursor.goto_next_sibling()


def is_class(node: Node) -> bool:
    has_body = node.is_named and node.child_by_field_name("body")
    return node.type in CLASSES and bool(has_body or node.type == "struct_item")


class Outline:
    def __init__(self, assignment_declares: bool) -> None:
        self.functions: defaultdict[str, list[Routine]] = defaultdict(list)
        self.by_id: dict[int, Routine] = {}
        self.variables: defaultdict[str, list[Variable]] = defaultdict(list)
        self.owners: set[str] = set()
        """Its classes and namespaces."""
        self.declarations: set[int] = set()
        """The names that stand where they are declared, and are no use of anything."""
        self.have_defaults: set[str] = set()
        """The functions whose prototypes give default arguments."""
        self.macros: dict[str, Node] = {}
        self._assignment_declares = assignment_declares

    def enter(self, node: Node, context: Context) -> Context:
        """The context of the node's children."""
        if is_class(node):
            name = node.child_by_field_name("name") or node.child_by_field_name("type")
            return context._replace(owner=path(name)[-1])
        if node.type == "object" or (node.type == "object_creation_expression"):
            is_anonymous = node.type == "object" or parts(node)[-1].type == "class_body"
            return context._replace(owner=f"?{node.id}") if is_anonymous else context
        if node.type in FUNCTIONS or node.type in LAMBDAS:
            owner = self.by_id[node.id].context.owner if node.id in self.by_id else context.owner
            return Context(owner, (*context.functions[-20:], node.id))
        return context

    def read(self, node: Node, context: Context, type: str = "", declares: bool = False) -> None:
        kind = node.type
        if kind in grammars.IMPORTS:
            return
        if kind in NAMES and declares:
            self.declarations.add(node.id)
            self.variables[text(node)].append(Variable(context, type))
            return
        if kind in grammars.MACROS:
            self.macros[text(node.child_by_field_name("name"))] = node
            return
        if kind == "function_declarator" and "=" in text(node.child_by_field_name("parameters")):
            self.have_defaults.add(path(node.child_by_field_name("declarator"))[-1])
        name = self._define(node, context)
        if declared := node.child_by_field_name("type"):
            type = path(declared)[-1]
        elif not declares:
            type = ""
        inner = self.enter(node, context)
        for field, child in fields(node):
            if name and child.id == name.id:
                self.declarations.add(child.id)
            elif child.is_named:
                self.read(child, inner, type, self._declares(node, field, child, declares))

    def _declares(self, node: Node, field: str | None, child: Node, is_within: bool) -> bool:
        kind = node.type
        if kind in _USING or field in ("type", "value", "right", "default_value", "size"):
            return False
        if kind == "function_declarator" and field == "declarator" and child.type in NAMES:
            # A prototype does not make a library's function the program's own.
            self.declarations.add(child.id)
            return False
        if kind in _ASSIGNING and field == "left":
            return self._assignment_declares and child.type != "member_expression"
        is_pointer = is_within and kind.endswith("_declarator") and field is None
        return field in _DECLARING_FIELDS or is_pointer or bool(_DECLARING_NODES.fullmatch(kind))

    def _define(self, node: Node, context: Context) -> Node | None:
        """If it is a function or a class, note it, and give its name's node."""
        name = node.child_by_field_name("name")
        if is_class(node) or node.type in grammars.NAMESPACES:
            self.owners.add(path(name)[-1])
            return name
        if node.type in _BINDING:
            value, target = node.child_by_field_name("value"), parts(node)[0]
            if value and value.type in LAMBDAS and target.type in NAMES:
                self._add(value, [text(target)], value, context, node.type in _BINDING[-2:])
            return None
        if node.type not in FUNCTIONS and not (node.type in LAMBDAS and name):
            return None
        head = node
        while name is None and (
            below := head.child_by_field_name("declarator") or parts(head)[-1:]
        ):
            below = below[0] if isinstance(below, list) else below
            head, name = (head, below) if head.type == "function_declarator" else (below, None)
        is_method = bool(context.owner) and node.type not in (*LAMBDAS, "function_declaration")
        self._add(node, path(name), head, context, is_method)
        return name

    def _add(
        self, node: Node, names: list[str], head: Node, context: Context, is_method: bool
    ) -> None:
        if names[1:]:
            context, is_method = context._replace(owner=names[-2]), True
        listed = head.child_by_field_name("parameters")
        arguments = range(_OPEN_ENDED)
        if listed and node.type in FUNCTIONS and "..." not in text(listed):
            given = [each for each in parts(listed) if text(each) != "void"]
            least = sum(not each.type.startswith("optional") for each in given)
            arguments = range(least, len(given) + 1)
        function = Routine(node.id, names[-1], context, is_method, arguments)
        self.functions[function.name].append(function)
        self.by_id[node.id] = function

    def variable(self, name: str, context: Context) -> Variable | None:
        """The innermost of that name that can be seen from there."""
        seen = [
            each for each in self.variables.get(name, ())[:500] if can_see(context, each.context)
        ]
        return max(seen, key=lambda each: len(each.context.functions), default=None)


def can_see(context: Context, home: Context) -> bool:
    return not home.functions or home.functions[-1] in context.functions
