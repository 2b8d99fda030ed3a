"""What a source uses, in the languages that tree-sitter parses."""

import re
from collections.abc import Iterator
from importlib import import_module

from tree_sitter import Language, Node, Parser, Tree

from judge.languages.rules.inside import grammars
from judge.languages.rules.inside.grammars import GENERICS, GRAMMARS, MEMBERS, NAMES
from judge.languages.rules.inside.outline import (
    Context,
    Outline,
    Routine,
    can_see,
    is_class,
    parts,
    path,
    text,
)
from judge.languages.rules.inside.uses import Place, Uses

_ITSELF = ("this", "self", "Self")
_UNTYPED = ("", "?", "var", "auto")
_STREAMS = ("cout", "cin", "cerr", "clog")
_DEEPEST_MACRO = 8
_MOST_TARGETS = 50


def parser_for(language: str) -> Parser:
    return Parser(Language(import_module(f"tree_sitter_{language}").language()))


def tree_uses(language: str, parser: Parser, files: dict[str, str], main: str) -> Uses:
    reader = _Reader(language, parser)
    trees = {
        name: parser.parse(f"{content}\n".encode())
        for name, content in files.items()
        if name == main or name.lower().endswith(GRAMMARS[language].extensions)
    }
    for tree in trees.values():
        reader.outline.read(tree.root_node, Context())
    for name, tree in trees.items():
        reader.read_file(name, tree)
    return reader.uses


class _Reader:
    def __init__(self, language: str, parser: Parser) -> None:
        self.uses, self.outline = Uses(), Outline(assignment_declares=language == "javascript")
        self._grammar, self._parser, self._is_java = GRAMMARS[language], parser, language == "java"
        self._aliases: dict[str, list[str]] = {}
        self._opened = [[self._grammar.free_namespace]] if self._grammar.free_namespace else []
        """The namespaces all of whose names are imported."""
        self._file, self._is_sound = "", True
        self._expanding: list[tuple[str, Place]] = []
        self._expanded: set[tuple[str, Context]] = set()
        self._kept: list[Tree] = []

    def read_file(self, name: str, tree: Tree) -> None:
        self._file, self._is_sound = name, not tree.root_node.has_error
        if not self._is_sound:
            self.uses.add("unparsed", name, (name, 1))
        self._read(tree.root_node, Context())

    def _place(self, node: Node) -> Place:
        return self._expanding[0][1] if self._expanding else (self._file, node.start_point[0] + 1)

    def _read(self, node: Node, context: Context) -> None:
        kind = node.type
        if node.id in self.outline.declarations or kind in grammars.MACROS:
            return
        if not node.is_named:
            if kind in grammars.KEYWORDS:
                self.uses.constructs(grammars.KEYWORDS[kind], self._place(node))
        elif kind in grammars.IMPORTS:
            self._read_import(node)
        elif kind in grammars.CALLS:
            self._read_call(node, context)
        elif kind in NAMES or kind in MEMBERS:
            self._read_name(node, path(node), context, None)
            self._read_below(node, context)
        elif kind == "preproc_if" and text(node.child_by_field_name("condition")) == "0":
            if rest := node.child_by_field_name("alternative"):
                self._read(rest, context)
        elif kind != "package_declaration":
            self._read_construct(node, context)
            inner = self.outline.enter(node, context)
            for child in node.children:
                self._read(child, inner)

    def _read_construct(self, node: Node, context: Context) -> None:
        kind, place = node.type, self._place(node)
        self.uses.constructs(grammars.CONSTRUCTS.get(kind, ""), place)
        if is_class(node) and not kind.startswith("enum"):
            self.uses.constructs("class", place)
        if (function := self.outline.by_id.get(node.id)) and function.name != "main":
            self.uses.constructs("function", place)
        if kind in grammars.OPERATIONS and not self._only_looks_binary(node, context):
            operator = text(node.child_by_field_name("operator"))
            self.uses.add("operator", operator.removesuffix("="), place)
        if _is_global_variable(node):
            self.uses.constructs("global", place)
        target, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if kind == "variable_declarator" and target and target.type == "object_pattern":
            for each in parts(target):
                names = [*path(value), text(each.child_by_field_name("key") or each)]
                if names[0] != "?" and not self.outline.variable(names[0], context):
                    self.uses.add("name", ".".join(names), place)

    def _only_looks_binary(self, node: Node, context: Context) -> bool:
        """A stream's `<<` or `>>`, or the `*`, `&` or `-` after a cast to a library's type."""
        left = node.child_by_field_name("left")
        if left and left.type == "parenthesized_expression" and self._grammar.wrapper[0]:
            inner = parts(left)[-1]
            is_named = text(inner) in self.outline.macros or self.outline.variable(
                text(inner), context
            )
            return inner.type == "identifier" and not is_named
        if not self._grammar.free_namespace or text(node.child_by_field_name("operator")) not in (
            "<<",
            ">>",
        ):
            return False
        while left and left.type == "binary_expression":
            left = left.child_by_field_name("left")
        variable = self.outline.variable(name := path(left)[-1], context)
        return name in _STREAMS or bool(variable and variable.type.endswith("stream"))

    def _read_below(self, node: Node, context: Context) -> None:
        """Whatever a dotted name holds but its own parts, as the call in `rows().length`."""
        if node.type in MEMBERS or node.type in GENERICS:
            for child in parts(node):
                self._read_below(child, context)
        elif node.type not in NAMES:
            self._read(node, context)

    def _read_import(self, node: Node) -> None:
        place = self._place(node)
        if library := node.child_by_field_name("path") or node.child_by_field_name("source"):
            self._import(text(library), place)
            for each in re.finditer(r"([\w$]+)\s+as\s+([\w$]+)", text(node)):
                self._aliases[each[2]] = [each[1]]
            return
        for names, alias in _imported(node, []):
            self.uses.add("import", ".".join(names), place)
            if alias == "*":
                self._opened.append(names)
            else:
                self._aliases[alias] = names

    def _import(self, quoted: str, place: Place) -> None:
        self.uses.add("import", re.sub(r"^(node:|\./)", "", quoted.strip("<>\"'`")), place)

    def _read_call(self, node: Node, context: Context) -> None:
        field = node.child_by_field_name
        callee, given = field("function") or field("macro") or field("name"), field("arguments")
        names, arguments = path(callee), parts(given) if given else []
        if receiver := field("object"):
            names = path(receiver) + names
        if callee and text(callee) in ("require", "import") and arguments:
            self._import(text(arguments[0]), self._place(node))
        if names[1:] == [] and arguments and text(arguments[0]) == names[0] != "?":
            # `self(self, …)`, by which a C++ lambda calls itself.
            self.uses.add("construct", "recursion", self._place(node))
        self._read_name(callee or node, names, context, len(arguments))
        for child in parts(node):
            if child.type == "token_tree":
                self._expand(f"{child.id}", text(child)[1:-1], child, context)
            else:
                self._read_below(child, context)

    def _expand(self, name: str, body: str, node: Node, context: Context) -> None:
        """Read a macro's text, or its arguments, as if they stood where it is used."""
        if len(self._expanding) < _DEEPEST_MACRO and (name, context) not in self._expanded:
            self._expanded.add((name, context))
            before, after = self._grammar.wrapper
            self._kept.append(tree := self._parser.parse(f"{before}{body}{after}".encode()))
            self._expanding.append((name, self._place(node)))
            was_sound, self._is_sound = self._is_sound, False
            wrapper = parts(tree.root_node)[0]
            inside = wrapper.child_by_field_name("body") or tree.root_node
            self.outline.read(inside, context)
            self._read(inside, context)
            self._read_tokens(body, name, context, tree.root_node.has_error)
            self._is_sound = was_sound
            self._expanding.pop()

    def _read_tokens(self, body: str, name: str, context: Context, is_fragment: bool) -> None:
        """For a macro that is only part of a statement, such as `for (…)` or another name."""
        first, place = re.match(r"\s*([\w:]*)", body), self._expanding[0][1]
        word = first[1] if first else ""
        if is_fragment:
            self.uses.constructs(
                "for loop" if word == "for" else grammars.KEYWORDS.get(word, ""), place
            )
        if word == body.strip() and name in self.outline.macros:
            self._read_library(word.split("::"), place, word not in self.outline.variables)

    def _read_name(
        self, node: Node, names: list[str], context: Context, arguments: int | None
    ) -> None:
        """`arguments` counts those of a call."""
        outline, place, is_call = self.outline, self._place(node), arguments is not None
        if macro := outline.macros.get(names[0]):
            self._expand(names[0], text(macro.child_by_field_name("value")), node, context)
        self.uses.add("name", ".".join(names), place, False)
        targets, is_certain = self._targets(names, context, arguments)
        callers = [each for each in context.functions if each in outline.by_id]
        for target in targets[:_MOST_TARGETS] if callers else ():
            self.uses.call(callers[-1], target.id, place, is_certain and is_call)
        variable = outline.variable(names[0], context)
        if self._is_java and is_call and len(names) == 1:
            variable = None
        is_own = names[0] in outline.owners or names[0] in outline.macros or names[0] in _ITSELF
        if not (variable or is_own or names[0] in ("?", "super", "crate")):
            is_member = node.type in ("field_identifier", "property_identifier")
            is_plain = len(names) == 1 and not is_call
            if not (targets or is_member or (is_plain and names[0] in outline.functions)):
                self._read_library(names, place, self._is_sound or not is_plain or _is_type(node))
        elif is_call and names[1:] and not targets:
            for owner in {"?", names[-2], self._type_of(names, context) or "?"}:
                self.uses.add(
                    "name",
                    f"{owner}.{names[-1]}",
                    place,
                    names[-1] not in outline.variables or owner != "?" or self._is_java,
                )

    def _read_library(self, names: list[str], place: Place, is_certain: bool) -> None:
        if self._is_java and names[0][:1].isupper():
            self.uses.add("import", f"*.{names[0]}", place, is_certain)
        homes = [[]] if names[0] in self._aliases else [[], *self._opened[:20]]
        whole = self._aliases.get(names[0], names[:1]) + names[1:]
        if self._grammar.free_namespace and whole[-2:-1] == ["ranges"]:
            self.uses.add("name", f"std.{whole[-1]}", place, is_certain)
        if whole[0] in self.outline.owners or whole[0] == "crate":
            return
        if whole[1:]:
            self.uses.add("import", ".".join(whole), place, whole[0] in ("java", "javax", "std"))
        for home in homes:
            for length in range(len(whole) - len(names) + 1, len(whole) + 1):
                self.uses.add("name", ".".join(home + whole[:length]), place, is_certain)

    def _type_of(self, names: list[str], context: Context) -> str:
        """That of what the last name is a member of, if it was declared."""
        variable = self.outline.variable(names[-2], context)
        return variable.type if variable and variable.type not in _UNTYPED else ""

    def _targets(
        self, names: list[str], context: Context, arguments: int | None
    ) -> tuple[list[Routine], bool]:
        """The source's own functions that it may name, and whether it surely names the one."""
        outline, name = self.outline, names[-1]
        named = [f for f in outline.functions.get(name, ())[:500] if can_see(context, f.context)]
        if self._grammar.has_overloads and arguments is not None:
            fitting = [each for each in named if arguments in each.arguments]
            shorter = [each for each in named if arguments < each.arguments.start]
            named = fitting or (shorter if name in outline.have_defaults else [])
        if not named or names[0] == "super" or names[0] == self._grammar.free_namespace != name:
            return [], False
        if len(names) == 1:
            near = [
                each for each in named if each.is_method and each.context.owner == context.owner
            ]
            free = [each for each in named if not each.is_method]
            found = (near or free or named) if self._grammar.has_implicit_this else free
            variable = outline.variable(name, context)
            if variable and variable.context.functions and not self._is_java:
                found = [each for each in found if each.context == variable.context]
            return found, len(found) == 1 and not (
                self._grammar.free_namespace and name in grammars.OFTEN_OVERLOADED
            )
        if arguments is None and not self._is_java:
            return [], False
        owner = context.owner if names[-2] in _ITSELF else self._type_of(names, context)
        is_variable = any(outline.variable(each, context) for each in names[:-1])
        if not (owner or is_variable or names[0] in ("?", *_ITSELF)):
            owner = names[-2]
            if owner in outline.owners or owner == "crate":
                named = [f for f in named if f.context.owner in (owner, "")] or named
                return named, len(named) == 1
            return [], False
        methods = [each for each in named if each.is_method]
        if found := [each for each in methods if owner and each.context.owner == owner]:
            return found, len(found) == 1
        # A type of the library's may be an interface, or a pointer, to one of the source's own.
        is_library = owner and owner not in outline.owners and not owner.endswith(("_ptr", "Box"))
        return ([], False) if is_library and len(owner) > 1 else (methods, False)


def _is_global_variable(node: Node) -> bool:
    """In C and C++. A constant is none."""
    if node.type != "declaration" or not node.parent or node.parent.type != "translation_unit":
        return False
    if any(text(each) in ("const", "constexpr", "extern") for each in node.children):
        return False
    declarator = node.child_by_field_name("declarator")
    while declarator and declarator.type != "function_declarator" and parts(declarator):
        declarator = declarator.child_by_field_name("declarator") or parts(declarator)[0]
    return bool(declarator and declarator.type != "function_declarator")


def _is_type(node: Node) -> bool:
    return node.type == "type_identifier"


def _imported(node: Node, prefix: list[str]) -> Iterator[tuple[list[str], str]]:
    """Each name that Java's `import` or Rust's `use` brings in, and what it is called here."""
    below = parts(node)
    if node.type in NAMES or node.type in MEMBERS:
        names = [name for name in prefix + path(node) if name != "self"] or ["self"]
        yield names, names[-1]
    elif node.type == "use_as_clause":
        yield prefix + path(below[0]), text(below[-1])
    elif below and (node.type == "use_wildcard" or below[-1].type == "asterisk"):
        yield prefix + path(below[0]), "*"
    elif node.type == "scoped_use_list":
        yield from _imported(below[-1], prefix + (path(below[0]) if below[1:] else []))
    else:
        for each in below:
            yield from _imported(each, prefix)
