"""Where a C++ program can choose between its own code and a misstep's."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.languages.compiling.builds import STEM
from judge.languages.mutating.edits import Misstep
from judge.languages.mutating.narrowing import NARROWED
from judge.languages.mutating.parsing import LISTS, above, below
from judge.languages.mutating.switching import CompilerComplaint, Site, Switches
from judge.languages.program import MUTANT_VARIABLE
from judge.languages.rules.inside.outline import text

# It includes nothing and avoids the word `int`, since the source may have redefined that.
_CHOOSER = f"""
extern "C" char* judge_getenv(const char*) __asm__("getenv");
static const unsigned judge_mutant = [] {{
    unsigned judge_number = 0;
    const char* judge_digit = judge_getenv("{MUTANT_VARIABLE}");
    while (judge_digit && *judge_digit) judge_number = judge_number * 10 + (*judge_digit++ - '0');
    return judge_number;
}}();
"""
_STATEMENTS = (
    *("expression_statement", "return_statement", "break_statement", "continue_statement"),
    *("compound_statement", "if_statement", "for_statement", "for_range_loop", "while_statement"),
    *("do_statement", "switch_statement"),
)
_HOLDS_VALUES = (*LISTS, "argument_list")
_PLACE = re.compile(rf"(?:\./)?{STEM}\.cpp:(\d+):")
# These come of being beside the original, and say nothing of the misstep alone.
_OF_COMPANY = re.compile(r"inconsistent|duplicate|operands to '\?:'|judge_mutant|constant expr")


def _site_of(misstep: Misstep) -> Site | None:
    nodes = list(above(misstep.node))
    if any(_is_constexpr(node) for node in nodes):
        return None
    for node in nodes[:-1]:
        if node.has_error or not (parent := node.parent):
            continue
        if node.type in _STATEMENTS:
            if _can_be_copied(node, parent):
                return Site(node.start_byte, node.end_byte, None)
        elif (cast := _cast_for(node, parent, misstep)) is not None:
            return Site(node.start_byte, node.end_byte, cast)
    return None


def _is_constexpr(node: Node) -> bool:
    words = map(text, node.children) if node.type == "function_definition" else ()
    return not {"constexpr", "consteval"}.isdisjoint(words)


def _can_be_copied(statement: Node, parent: Node) -> bool:
    """A label can be in one place alone, and the head of a loop takes no block."""
    if parent.type in ("switch_statement", "init_statement"):
        return False
    return not any(each.type == "labeled_statement" for each in below(statement))


def _cast_for(node: Node, parent: Node, misstep: Misstep) -> str | None:
    if node.type in ("declaration", "init_statement", "lambda_expression", *_HOLDS_VALUES):
        return None
    if parent.type == "for_statement":
        return "!!" if node == parent.child_by_field_name("condition") else "(void)"
    if parent.type == "condition_clause" and (owner := parent.parent):
        is_plain = owner.type != "switch_statement" and owner.children[1] == parent
        return "!!" if is_plain else None
    holder = next(each for each in above(parent) if each.type not in _HOLDS_VALUES)
    if holder.type != "init_declarator" or node == holder.child_by_field_name("declarator"):
        return None
    # A choice between two values has the wider type, and `auto` would keep that.
    is_deduced = holder.parent and text(holder.parent.child_by_field_name("type")) == "auto"
    if node.type == "initializer_pair" or (is_deduced and misstep.kind == NARROWED):
        return None
    return ""


def _complaints(said: str) -> Iterator[CompilerComplaint]:
    leading: list[int] = []
    errors: list[tuple[str, list[int]]] = []
    for line in said.split("\n"):
        place = [int(found[1])] if (found := _PLACE.match(line)) else []
        if " error: " in line:
            errors.append((line, place + leading))
            leading = []
        elif "in expansion of macro" in line and errors:
            errors[-1][1].extend(place)
        elif "required from" in line:
            leading += place
    return (CompilerComplaint(lines, bool(_OF_COMPANY.search(error))) for error, lines in errors)


CPP = Switches(_CHOOSER, "", "judge_mutant", "__builtin_expect(%s, 1)", _site_of, _complaints, 6)
