"""Taking definitions out of a Python test file, with every other line left in its place."""

import ast
import re
from collections.abc import Collection, Iterator

from judge.suites.framework import Helper

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_CALLED_BY_THE_RUNNER = re.compile(r"(?i)test|set_?up|tear_?down|async(set|tear)|pytest|__")


def without(text: str, lines: Collection[int]) -> str:
    kept = text.split("\n")
    for node in _members(ast.parse(text)):
        first, last = _first_line(node), node.end_lineno or node.lineno
        if first in lines or node.lineno in lines:
            indent = kept[node.lineno - 1][: node.col_offset]
            kept[first - 1 : last] = [f"{indent}pass"] + [""] * (last - first)
            while first > 1 and kept[first - 2].lstrip().startswith("#"):
                first -= 1
                kept[first - 1] = ""
            while last < len(kept) and re.match(rf"{indent}\s+#", kept[last]):
                kept[last] = ""
                last += 1
    return "\n".join(kept)


def helpers(text: str) -> Iterator[Helper]:
    lines = text.split("\n")
    for node in _members(ast.parse(text)):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                own = "\n".join(lines[_first_line(node) - 1 : node.end_lineno])
                if not (_CALLED_BY_THE_RUNNER.match(name) and not name.isupper()) and (
                    "autouse" not in own
                ):
                    yield Helper(name, node.lineno, own)


def _members(holder: ast.AST) -> Iterator[ast.stmt]:
    """The functions and assignments outside any function that have their lines to themselves."""
    children = [each for each in ast.iter_child_nodes(holder) if isinstance(each, ast.stmt)]
    previous_end = getattr(holder, "lineno", 0)
    for node, following in zip(children, [*children[1:], None], strict=False):
        is_alone = previous_end < node.lineno and node.end_lineno != getattr(following, "lineno", 0)
        previous_end = node.end_lineno or 0
        if not isinstance(node, _Function | ast.Assign | ast.AnnAssign):
            yield from _members(node)
        elif is_alone:
            yield node


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
