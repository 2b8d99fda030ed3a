"""Where a Java program can choose between its own code and a misstep's."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.languages.mutating.edits import Misstep
from judge.languages.mutating.narrowing import NARROWED
from judge.languages.mutating.parsing import above
from judge.languages.mutating.switching import CompilerComplaint, Site, Switches
from judge.languages.program import mutant_mark
from judge.languages.rules.inside.outline import text

# The mark is rewritten in the compiled class, so that a JVM that was started early will do.
_CHOOSER = f"""
final class JudgeMutant {{
    static final int NUMBER = java.lang.Integer.parseInt("{mutant_mark(0)}".split("=")[1]);
}}
"""
_STATEMENTS = (
    *("expression_statement", "return_statement", "break_statement", "continue_statement"),
    *("block", "if_statement", "for_statement", "enhanced_for_statement", "while_statement"),
    *("do_statement", "labeled_statement", "yield_statement"),
)
_TESTED = ("if_statement", "while_statement", "do_statement")
_ERROR = re.compile(r"(?m)^\S+\.java:(\d+): error: (.*)")
_OF_COMPANY = re.compile(
    r"JudgeMutant|conditional expression|constant \w*\s?expression|cannot find"
)
# These are told at a line that may be far from their cause.
_OF_FLOW = re.compile(r"might (?:not|already) have been|effectively final|missing return|too large")


def _site_of(misstep: Misstep) -> Site | None:
    for node in above(misstep.node):
        if node.has_error or not (parent := node.parent):
            continue
        if node.type in _STATEMENTS:
            # A label must stay on its loop.
            if parent.type != "labeled_statement":
                return Site(node.start_byte, node.end_byte, None)
        elif _is_a_test(node, parent):
            # What follows `while (true)` is unreachable, and would be so no longer.
            return None if text(node) == "true" else Site(node.start_byte, node.end_byte, "")
        elif _is_an_initial_value(node, parent, misstep):
            return Site(node.start_byte, node.end_byte, "")
    return None


def _is_a_test(node: Node, parent: Node) -> bool:
    if parent.type == "for_statement":
        return node == parent.child_by_field_name("condition")
    owner = parent.parent
    return parent.type == "parenthesized_expression" and bool(owner and owner.type in _TESTED)


def _is_an_initial_value(node: Node, parent: Node, misstep: Misstep) -> bool:
    if node.type == "array_initializer":
        return False
    if parent.type != "variable_declarator":
        return parent.type == "array_initializer"
    # A choice between two values has the wider type, and `var` would keep that.
    is_deduced = parent.parent and text(parent.parent.child_by_field_name("type")) == "var"
    is_widened = is_deduced and misstep.kind == NARROWED
    return node == parent.child_by_field_name("value") and not is_widened


def _complaints(said: str) -> Iterator[CompilerComplaint]:
    for line, error in _ERROR.findall(said):
        if not _OF_FLOW.search(error):
            yield CompilerComplaint([int(line)], bool(_OF_COMPANY.search(error)))


JAVA = Switches("", _CHOOSER, "JudgeMutant.NUMBER", "%s", _site_of, _complaints, 60)
