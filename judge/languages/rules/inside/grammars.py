"""What tree-sitter's grammars call the things that a rule can name."""

from typing import NamedTuple


class Grammar(NamedTuple):
    extensions: tuple[str, ...]
    has_overloads: bool = False
    """Whether functions of one name are told apart by their arguments."""
    has_implicit_this: bool = False
    """Whether a bare name can call a method."""
    free_namespace: str = ""
    """Where a bare name that the source does not declare may come from."""
    wrapper: tuple[str, str] = ("", "")
    """Around the text of a macro, to make it something that can be parsed."""
    is_untyped: bool = False
    """Whether untyped.py reads it. The tables below are for trees.py."""


_C_FILES = (".c", ".h", ".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".tpp", ".inc")
_STATEMENT = ("void judge_macro() { ", " ; }")
GRAMMARS = {
    "c": Grammar(_C_FILES, wrapper=_STATEMENT),
    "cpp": Grammar(_C_FILES, True, True, "std", _STATEMENT),
    "java": Grammar((".java",), True, True),
    "javascript": Grammar((".js", ".cjs", ".mjs")),
    "rust": Grammar((".rs",), wrapper=("fn judge_macro() { [", "]; }")),
    "go": Grammar((".go",), is_untyped=True),
    "kotlin": Grammar((".kt",), is_untyped=True),
}
# A function of one of these names often hands its work to the library's.
OFTEN_OVERLOADED = (
    *("swap", "max", "min", "abs", "to_string", "sqrt", "pow", "hash", "print", "println"),
)

# The grammars agree wherever they share a name, so one table serves them all.
KEYWORDS = {
    "while": "while loop",
    "loop": "while loop",
    "if": "if",
    "switch": "switch",
    "match": "switch",
    "try": "try",
    "break": "break",
    "continue": "continue",
    "goto": "goto",
    "yield": "yield",
}
CONSTRUCTS = {
    **dict.fromkeys(("for_statement", "for_in_statement", "for_range_loop"), "for loop"),
    **dict.fromkeys(("enhanced_for_statement", "for_expression"), "for loop"),
    **dict.fromkeys(("ternary_expression", "conditional_expression"), "if"),
    **dict.fromkeys(("lambda_expression", "arrow_function", "closure_expression"), "lambda"),
}
OPERATIONS = (
    *("binary_expression", "assignment_expression", "augmented_assignment_expression"),
    "compound_assignment_expr",
)
FUNCTIONS = (
    *("function_definition", "method_declaration", "constructor_declaration", "function_item"),
    *("function_declaration", "generator_function_declaration", "method_definition"),
)
LAMBDAS = (
    *("lambda_expression", "arrow_function", "closure_expression", "function_expression"),
    "generator_function",
)
CLASSES = (
    *("class_declaration", "interface_declaration", "enum_declaration", "record_declaration"),
    *("class_specifier", "struct_specifier", "union_specifier", "enum_specifier", "class"),
    *("struct_item", "enum_item", "trait_item", "impl_item"),
)
NAMESPACES = ("namespace_definition", "mod_item")
CALLS = ("call_expression", "method_invocation", "macro_invocation")
IMPORTS = ("import_declaration", "import_statement", "use_declaration", "preproc_include")
MACROS = ("preproc_def", "preproc_function_def")
NAMES = (
    *("identifier", "type_identifier", "namespace_identifier", "field_identifier"),
    *("property_identifier", "private_property_identifier", "this", "self", "super"),
    "shorthand_property_identifier_pattern",
)
MEMBERS = (
    *("field_access", "member_expression", "field_expression", "method_reference"),
    *("scoped_identifier", "qualified_identifier", "scoped_type_identifier"),
)
GENERICS = (
    *("template_function", "template_type", "template_method", "generic_type"),
    *("generic_function", "generic_type_with_turbofish"),
)
