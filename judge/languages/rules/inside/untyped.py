"""What a source in Go or Kotlin uses. Both infer their types, so there are only names to go by."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node, Parser

from judge.languages.rules.inside.grammars import GRAMMARS, KEYWORDS, OFTEN_OVERLOADED
from judge.languages.rules.inside.outline import parts, text
from judge.languages.rules.inside.uses import Place, Uses

_NAMES = ("identifier", "type_identifier", "field_identifier", "package_identifier")
_MEMBERS = ("selector_expression", "qualified_type", "navigation_expression", "user_type")
_FUNCTIONS = ("function_declaration", "method_declaration")
_LAMBDAS = ("func_literal", "lambda_literal", "anonymous_function")
_CLASSES = ("class_declaration", "object_declaration")
# The name that each of these declares is its first; those of Go have a field for theirs.
_DECLARING = (
    *("variable_declaration", "parameter", "class_parameter", "catch_block", "enum_entry"),
    *("type_parameter", "type_alias"),
)
_OPERATIONS = ("binary_expression", "assignment_statement", "assignment")
_INFIX = {"shl": "<<", "shr": ">>", "and": "&", "or": "|", "xor": "^"}
_WORDS = KEYWORDS | {"when": "switch", "for": "for loop"}
_PLAIN_VALUE = r"(?:[:=]\s*|\.to)(?:Int|Long|Double|String)\b|=\s*-?[\d\"]"
_MOST_TARGETS = 50


class _Function(NamedTuple):
    node: Node
    is_method: bool


class _Where(NamedTuple):
    top: int = 0
    """The outermost function, which stands for every scope within it."""
    function: Node | None = None


def untyped_uses(language: str, parser: Parser, files: dict[str, str], main: str) -> Uses:
    reader = _Reader(is_go=language == "go")
    trees = {
        name: parser.parse(f"{content}\n".encode())
        for name, content in files.items()
        if name == main or name.lower().endswith(GRAMMARS[language].extensions)
    }
    for tree in trees.values():
        reader.declare(tree.root_node, 0)
    for name, tree in trees.items():
        reader.read_file(name, tree.root_node)
    return reader.uses


def _path(node: Node) -> list[str]:
    """A dotted name's parts. `?` stands for any other expression."""
    if node.type in _NAMES or node.type == "this_expression":
        return [text(node)]
    below = [each for each in parts(node) if each.type != "type_arguments"]
    if node.type in _MEMBERS and below:
        return [*_path(below[0])[-8:], *map(text, below[1:])]
    return ["?"]


def _declared(node: Node) -> list[Node]:
    if node.type in _DECLARING:
        return [each for each in parts(node) if each.type in _NAMES][:1]
    if any(each.type == ":=" for each in node.children):
        return parts(parts(node)[0])
    return [] if node.type in _MEMBERS else node.children_by_field_name("name")


def _bound_lambdas(node: Node) -> Iterator[tuple[str, Node]]:
    """As in `visit = func(…) {…}`."""
    if node.type in ("assignment_statement", "assignment", "property_declaration"):
        ends = [parts(each) if each.type == "expression_list" else [each] for each in parts(node)]
        for target, value in zip(ends[0], ends[-1], strict=False):
            if value.type in _LAMBDAS:
                yield text((_declared(target) or [target])[0]), value


class _Reader:
    def __init__(self, is_go: bool) -> None:
        self.uses, self._is_go = Uses(), is_go
        self._functions: defaultdict[str, list[_Function]] = defaultdict(list)
        self._named: set[int] = set()
        """The functions, and the lambdas that have a name."""
        self._own: set[tuple[str, int]] = set()
        """Each name, and the outermost function that declares it."""
        self._callable: set[tuple[str, int]] = set()
        self._members: set[str] = set()
        self._declarations: set[int] = set()
        self._aliases: dict[str, list[str]] = {}
        self._opened: list[list[str]] = []
        self._file, self._is_sound = "", True

    def declare(self, node: Node, top: int) -> None:
        if node.type in ("import_declaration", "import"):
            return
        for name in _declared(node):
            self._declarations.add(name.id)
            if name.type == "field_identifier" or not (self._is_go or top):
                self._members.add(text(name))
            if name.type != "field_identifier":
                self._own.add((text(name), top))
                # Kotlin lets `max = max(max, x)` call the library.
                holder = node.parent if node.type == "variable_declaration" else node
                if self._is_go or node.type in _CLASSES or _may_be_called(holder):
                    self._callable.add((text(name), top))
            if node.type in _FUNCTIONS:
                self._members.update([text(name)] * (not self._is_go))
                self._define(text(name), node, name.type == "field_identifier" or not self._is_go)
        for word, value in _bound_lambdas(node):
            self._define(word, value, False)
        for child in parts(node):
            self.declare(child, top or (node.id if node.type in _FUNCTIONS else 0))

    def _define(self, name: str, node: Node, is_method: bool) -> None:
        self._functions[name].append(_Function(node, is_method))
        self._named.add(node.id)

    def read_file(self, name: str, root: Node) -> None:
        self._file, self._is_sound = name, not _has_fault(root)
        self._aliases, self._opened = {}, []
        if not self._is_sound:
            self.uses.add("unparsed", name, (name, 1))
        self._read(root, _Where())

    def _place(self, node: Node) -> Place:
        return self._file, node.start_point[0] + 1

    def _read(self, node: Node, where: _Where) -> None:
        kind = node.type
        if node.id in self._declarations or kind in ("package_clause", "package_header"):
            return
        if node.is_named and kind in ("import_spec", "import"):
            self._read_import(node)
        elif kind in _NAMES or kind in _MEMBERS:
            self._read_name(node, where)
            self._read_below(node, where)
        else:
            self._read_construct(node)
            top = where.top or (node.id if kind in _FUNCTIONS else 0)
            inner = _Where(top, node if node.id in self._named else where.function)
            # The name of an argument or of a field, as in `f(max = 1)`, is no use of anything.
            is_keyed = kind in ("value_argument", "keyed_element") and len(parts(node)) > 1
            is_label = is_keyed and text(node.children[0]).isidentifier()
            for child in node.children[is_label:]:
                self._read(child, inner)

    def _read_below(self, node: Node, where: _Where) -> None:
        for child in parts(node):
            if child.type in _MEMBERS:
                self._read_below(child, where)
            elif child.type not in _NAMES:
                self._read(child, where)

    def _read_construct(self, node: Node) -> None:
        kind, place, uses = node.type, self._place(node), self.uses
        if not node.is_named and node.parent:
            has_clause = any(each.type.endswith("_clause") for each in parts(node.parent)[:1])
            if kind == "for" and self._is_go and not has_clause:
                uses.constructs("while loop", place)
                uses.add("construct", "for", place, False)
            else:
                uses.constructs(_WORDS.get(kind, ""), place)
        elif kind == "label" and text(node) in ("break@", "continue@"):
            uses.constructs(text(node)[:-1], place)
        elif kind in _LAMBDAS:
            uses.constructs("lambda", place)
        elif kind in _FUNCTIONS and text(node.child_by_field_name("name")) != "main":
            uses.constructs("function", place)
        elif kind in _CLASSES or kind == "struct_type":
            uses.constructs("class", place)
        elif kind in _OPERATIONS:
            uses.add("operator", text(node.child_by_field_name("operator")).rstrip("="), place)
        elif kind == "infix_expression" and (sign := _INFIX.get(text(parts(node)[1]))):
            uses.add("operator", sign, place)
        is_top = node.parent and node.parent.type == "source_file"
        if is_top and any(each.type == "var" for each in node.children):
            uses.constructs("global", place)

    def _read_import(self, node: Node) -> None:
        if self._is_go:
            names = text(node.child_by_field_name("path")).strip('"`').split("/")
            alias = text(node.child_by_field_name("name"))
        else:
            names = [text(each) for first in parts(node)[:1] for each in parts(first)] or ["?"]
            alias = text(node.children[-1]) if node.children[2:] else ""
        self.uses.add("import", ".".join(names), self._place(node))
        if alias in (".", "*"):
            self._opened.append(names)
        else:
            self._aliases[alias if alias.isidentifier() else names[-1]] = names

    def _read_name(self, node: Node, where: _Where) -> None:
        names, place, parent = _path(node), self._place(node), node.parent
        if names[0] in ("break", "continue") and not self._is_go:
            self.uses.constructs(names[0], place)
            return
        is_call = bool(parent and parent.type == "call_expression" and parts(parent)[0] == node)
        known = self._callable if is_call and not names[1:] else self._own
        is_own = (names[0], where.top) in known or (names[0], 0) in known
        is_package = not is_own and (names[0] in self._aliases or names[0][:1].isupper())
        if where.function and not (is_package and names[1:]):
            self._read_call(names, parent if is_call else None, where, place)
        for length in range(1, len(names) + 1):
            own = is_own if length == 1 else names[length - 1] in self._members and not is_package
            is_certain = self._is_sound and not own
            head = names[:1] if is_own else self._aliases.get(names[0], names[:1])
            whole = head + names[1:length]
            for home in [[], *([] if is_own or names[0] in self._aliases else self._opened[:20])]:
                self.uses.add("name", ".".join(home + whole), place, is_certain)
        if is_package and not self._is_go:
            self.uses.add("import", f"*.{names[0]}", place, self._is_sound)
        elif names[1:] and names[0] in ("java", "kotlin") and not is_own:
            self.uses.add("import", ".".join(names), place, self._is_sound)

    def _read_call(self, names: list[str], call: Node | None, where: _Where, place: Place) -> None:
        """With no `call`, the function is only named, and may be called by whoever is given it."""
        assert where.function
        name, found = names[-1], self._functions.get(names[-1], [])[:_MOST_TARGETS]
        if names[1:] or self._is_go:
            found = [each for each in found if each.is_method == bool(names[1:])]
        receiver = where.function.child_by_field_name("receiver")
        itself = (
            [text(each) for own in parts(receiver) for each in _declared(own)] if receiver else []
        )
        is_certain = self._is_sound and len(found) == 1 and names[:-1] in ([], ["this"], itself)
        for target, _ in found:
            is_hidden = not names[1:] and (name, where.top) in self._callable
            is_inner = _outermost(target) == where.top != target.id
            is_sure = is_certain and (is_inner or not (is_hidden or target.type in _LAMBDAS))
            if call and not self._is_go:
                is_sure = is_sure and name not in OFTEN_OVERLOADED and _fits(call, target)
            self.uses.call(where.function.id, target.id, place, is_sure and call is not None)


def _outermost(node: Node | None) -> int:
    top = 0
    while node:
        top, node = node.id if node.type in _FUNCTIONS else top, node.parent
    return top


def _may_be_called(node: Node | None) -> bool:
    """A function of Kotlin's, or a variable that is not plainly a number or a text."""
    if node is None or node.type in _FUNCTIONS:
        return True
    written = text(node)[:200].partition("\n")[0]
    return bool(re.search(r"->|::|\{|\bfun\b", written)) or not re.search(_PLAIN_VALUE, written)


def _fits(call: Node, function: Node) -> bool:
    """Whether Kotlin's call has as many arguments as the function has parameters."""
    given = [each for own in parts(call) if own.type == "value_arguments" for each in parts(own)]
    lists = [each for each in parts(function) if each.type == "function_value_parameters"]
    wanted = [each for own in lists for each in parts(own) if each.type == "parameter"]
    has_defaults = any(each.type == "=" for own in lists for each in own.children)
    return not lists or len(given) == len(wanted) or (has_defaults and len(given) < len(wanted))


def _has_fault(node: Node) -> bool:
    """Kotlin's grammar misses a semicolon in a class of one line, which harms nothing."""
    return node.is_error or (node.has_error and any(map(_has_fault, node.children)))
