"""The parts of a source that can decide an answer."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from judge.languages.program import Task
from judge.languages.rules.inside.outline import text
from judge.languages.rules.inside.trees import parser_for

BLOCKS = ("compound_statement", "block", "statement_block")
LISTS = ("initializer_list", "array_initializer", "array")
_IDLE = (
    *("ERROR", "comment", "line_comment", "block_comment", "annotation", "attribute_declaration"),
    *("assert_statement", "static_assert_declaration", "throw_statement", "switch_label"),
    *("import_declaration", "import_statement", "package_declaration", "enum_specifier"),
    *("template_argument_list", "template_parameter_list", "bitfield_clause", "decltype"),
    *("sizeof_expression", "preproc_def", "preproc_function_def", "preproc_call"),
)
# These change how fast a program is, or what its author sees, and never its answer.
_TUNING = re.compile(
    r"[\w:.()\s>-]*\b(?:sync_with_stdio|tie|reserve|shrink_to_fit|ensureCapacity)\s*\("
    r"|(?:std::)?(?:assert\s*\(|c(?:err|log)\b)|fprintf\s*\(\s*stderr|System\.err\."
    r"|console\.(?:error|assert)\b|[\"']use strict|module\.exports\b|exports\."
)
_LOOP_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)\([^)\n]*\)[\s\\]*for\b")
_ARGUMENTS = rb"[ \t]*\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)"


class Parsed:
    def __init__(self, content: str, language: str, task: Task) -> None:
        self.code, self.language = content.encode(), language
        self._runs_main = None if task.suite else task.signature is None
        """None where test files decide what is run."""
        self.loop_macros = dict(self._loop_macros()) if language == "cpp" else {}
        """Where each use of one, such as `rep(i, n)`, starts and ends."""
        parsed = bytearray(self.code)
        for start, end in self.loop_macros.items():
            # The grammar knows no macros, so it is shown a plain head of the same length.
            parsed[start:end] = (b"for(;;)" if end - start > 6 else b"if(_)").ljust(end - start)
        self.root = parser_for(language).parse(bytes(parsed)).root_node
        self._mentions = Counter(re.findall(r"\w+", content))

    def _loop_macros(self) -> Iterator[tuple[int, int]]:
        if names := b"|".join(_LOOP_MACRO.findall(self.code)):
            for use in re.finditer(rb"(?m)^[ \t]*#.*|\b(%s)%s" % (names, _ARGUMENTS), self.code):
                if use[1] and len(use[0]) >= len("if(_)"):
                    yield use.span()

    def written(self, node: Node) -> str:
        return self.code[node.start_byte : node.end_byte].decode()

    def working_nodes(self) -> Iterator[Node]:
        stack = [self.root]
        while stack:
            if not self._is_idle(node := stack.pop()):
                yield node
                stack += reversed(node.named_children)

    def _is_idle(self, node: Node) -> bool:
        if node.type in _IDLE or not (parent := node.parent):
            return node.type in _IDLE
        if node.end_byte <= self.loop_macros.get(parent.start_byte, 0):
            return True
        match node.type:
            case "expression_statement":
                return node.has_error or bool(_TUNING.match(text(node)))
            case "preproc_if" | "preproc_ifdef":
                return parent.type != "translation_unit" or "ONLINE_JUDGE" in text(node)
            case "function_definition" | "method_declaration":
                return self._is_never_run(node)
            case "return_statement":
                return text(node) == "return 0;" and name_of(parent.parent) == "main"
            case "declaration" | "field_declaration" if self.language == "cpp":
                return _is_named_constant(node)
        if parent.type in LISTS:
            # A table of constants would give a mutant for each.
            return parent.named_child_count > 16
        if parent.type in ("case_statement", "switch_case"):
            return node == parent.child_by_field_name("value")
        return parent.type == "array_declarator" and node == parent.child_by_field_name("size")

    def _is_never_run(self, function: Node) -> bool:
        if (name := name_of(function)) == "main":
            return self._runs_main is False
        is_free = function.parent is not None and function.parent.type != "field_declaration_list"
        is_unused = self.language == "cpp" and is_free and self._mentions[name] == 1
        return is_unused and bool(self._runs_main)


def _is_named_constant(declaration: Node) -> bool:
    """It may size an array, and so must be known when the program is compiled."""
    words = {text(child) for child in declaration.children}
    if "const" not in words:
        return "constexpr" in words
    values = (d.child_by_field_name("value") for d in declaration.named_children)
    return any(
        value.type not in LISTS and not re.search(r"\b[a-z]", text(value))
        for value in values
        if value
    )


def name_of(node: Node | None) -> str:
    """What a declaration or a declarator declares."""
    while node and not node.type.endswith("identifier"):
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        node = inner or (node.named_children[0] if node.type == "reference_declarator" else None)
    return text(node)


def below(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


def above(node: Node | None) -> Iterator[Node]:
    """From the node itself up to the root."""
    while node:
        yield node
        node = node.parent
