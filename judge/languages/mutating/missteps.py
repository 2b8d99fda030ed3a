"""The small mistakes that can be made in C++, Java and JavaScript alike."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.languages.mutating.edits import Misstep, Replacement, around, swap, swapped
from judge.languages.mutating.narrowing import narrowings
from judge.languages.mutating.parsing import BLOCKS, LISTS, Parsed, below
from judge.languages.rules.inside.grammars import OPERATIONS
from judge.languages.rules.inside.outline import parts, text

LANGUAGES = ("cpp", "java", "javascript")

_COMPARISONS = {"<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!=", "!=": "=="}
_COMPARISONS |= {"===": "!==", "!==": "==="}
_OPERATORS = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "&": "|", "|": "&", "^": "|"}
_OPERATORS |= {"<<": ">>", ">>": "<<", ">>>": "<<", "**": "*"}
_OPERATORS |= {f"{old}=": f"{new}=" for old, new in _OPERATORS.items()}
_OPERATORS |= {"&&": "||", "||": "&&", "and": "or", "or": "and", "++": "--", "--": "++"}
_PAIRS = "min max, min_element max_element, lower_bound upper_bound, front back, floor ceil"
_PAIRS += ", any_of all_of, some every, floorKey ceilingKey, pollFirst pollLast"
_OPPOSITES = {a: b for pair in _PAIRS.split(",") for a, b in (pair.split(), pair.split()[::-1])}
_NUMBERS = ("number_literal", "number", "decimal_integer_literal", "decimal_floating_point_literal")
_NUMBER = re.compile(r"(-?(?:0|[1-9]\d{0,17}))((?:\.\d*)?[uUlLnfFdD]*)")
_LOOPS = ("for_statement", "for_range_loop", "enhanced_for_statement", "for_in_statement")
_LOOPS_AND_WHILE = (*_LOOPS, "while_statement")
_LENGTHS = ("call_expression", "method_invocation", "field_access", "member_expression")
_LENGTH = re.compile(r"(?:\.|->)(?:size|length)(?:\(\))?$")
_BINDS_NOTHING = ("argument_list", "arguments", "init_declarator", "variable_declarator")


def missteps_in(parsed: Parsed) -> list[Misstep]:
    nodes = list(parsed.working_nodes())
    found = [
        misstep
        for node in nodes
        for find in (_operators, _constants, _bounds, _conditions, _flow)
        for misstep in find(node, parsed)
    ]
    return sorted([*found, *narrowings(parsed, nodes)], key=lambda misstep: misstep.replacements[0])


def _operators(node: Node, parsed: Parsed) -> Iterator[Misstep]:
    sign = node.child_by_field_name("operator")
    if node.type == "update_expression":
        sign = next(child for child in node.children if not child.is_named)
    if sign and node.type in (*OPERATIONS, "update_expression"):
        for other in _COMPARISONS.get(sign.type, "").split():
            yield Misstep("comparison", node, (swap(sign, other),))
        if sign.type in _OPERATORS and _is_arithmetic(node, sign.type, parsed):
            yield Misstep("operator", node, (swap(sign, _OPERATORS[sign.type]),))
    elif sign and node.type == "unary_expression" and sign.type in ("!", "-", "~", "not"):
        yield Misstep("operator", node, (swap(sign, ""),))
    elif callee := _callee(node):
        if text(callee) in _OPPOSITES:
            yield Misstep("operator", node, (swap(callee, _OPPOSITES[text(callee)]),))
        elif text(callee) in ("abs", "llabs", "fabs"):
            yield swapped("operator", node, parsed.written(parts(node)[-1]))


def _callee(node: Node) -> Node | None:
    """The last part of the name that a call calls."""
    if node.type not in ("call_expression", "method_invocation"):
        return None
    name = node.child_by_field_name("function") or node.child_by_field_name("name")
    while name and name.named_child_count:
        name = parts(name)[0 if name.type == "template_function" else -1]
    return name


def _is_arithmetic(node: Node, sign: str, parsed: Parsed) -> bool:
    """Not the joining of text, nor a stream's reading or writing."""
    if sign in ("<<", ">>") and parsed.language == "cpp":
        if re.match(r"(?:std::)?(?:cin|cout)\b", text(node)):
            return False
        return any(each.type in _NUMBERS for each in below(node))
    return sign[0] != "+" or not any("string" in each.type for each in node.named_children)


def _constants(node: Node, parsed: Parsed) -> Iterator[Misstep]:
    if node.type in ("true", "false"):
        yield swapped("constant", node, "false" if node.type == "true" else "true")
    elif node.type in _NUMBERS and (number := _NUMBER.fullmatch(text(node))):
        follows_a_sign = parsed.code[: node.start_byte].endswith((b"-", b"+"))
        for value in (int(number[1]) + 1, int(number[1]) - 1):
            written = f"{value}{number[2]}"
            yield swapped(
                "constant", node, f"({written})" if follows_a_sign and value < 0 else written
            )


def _bounds(node: Node, parsed: Parsed) -> Iterator[Misstep]:
    if end := parsed.loop_macros.get(node.start_byte):
        if node.type in ("for_statement", "if_statement"):
            for change in (" - 1", " + 1"):
                yield Misstep("bound", node, (Replacement(end - 1, end - 1, change),))
    elif node.type == "for_statement":
        test = node.child_by_field_name("condition")
        if test and test.type == "binary_expression" and test.children[1].type == "<":
            yield Misstep("bound", test, (Replacement(test.end_byte, test.end_byte, " - 1"),))
    elif node.type in _LENGTHS and _LENGTH.search(text(node)) and (parent := node.parent):
        if parent.type in _BINDS_NOTHING or parent.type == "return_statement":
            yield Misstep("bound", node, around(node, "", " - 1"))
        elif parent.type == "binary_expression" and parent.children[1].type != "<":
            yield Misstep("bound", node, around(node, "(", " - 1)"))


def _conditions(node: Node, parsed: Parsed) -> Iterator[Misstep]:
    if node.type in ("if_statement", "conditional_expression", "ternary_expression"):
        test = node.child_by_field_name("condition")
        if test and node.type == "if_statement":
            test = parts(test)[-1] if parts(test) else None
        if test and test.type != "declaration" and node.start_byte not in parsed.loop_macros:
            yield swapped("dropped condition", test, "true")
            yield swapped("dropped condition", test, "false")
    elif node.type == "binary_expression" and node.children[1].type in ("&&", "||", "and", "or"):
        yield from (swapped("dropped condition", node, parsed.written(p)) for p in parts(node))


def _flow(node: Node, parsed: Parsed) -> Iterator[Misstep]:
    inner = parts(node)
    is_bare_return = node.type == "return_statement" and not inner
    is_statement = node.type == "expression_statement" and inner
    if is_statement or is_bare_return or node.type in ("break_statement", "continue_statement"):
        yield swapped("dropped statement", node, ";")
    if node.type == "continue_statement" and not inner:
        yield swapped("loop ends early", node, "break;")
    if node.type in _LOOPS_AND_WHILE and (body := node.child_by_field_name("body")):
        if body.type in BLOCKS:
            end = body.end_byte - 1
            yield Misstep("loop ends early", body, (Replacement(end, end, "break; "),))
        elif text(body).endswith((";", "}")):
            yield Misstep("loop ends early", body, around(body, "{ ", " break; }"))
    if node.type in LISTS and 1 < len(inner) <= 8 and all(each.type in LISTS for each in inner):
        for index, each in enumerate(inner):
            start = inner[index - 1].end_byte if index else each.start_byte
            end = each.end_byte if index else inner[1].start_byte
            yield Misstep("dropped direction", node, (Replacement(start, end, ""),))
