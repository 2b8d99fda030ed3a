"""Compiling a test file, once for a whole class, into statements that can fail one by one."""

import __future__

import ast
import re
from types import CodeType
from typing import Any

from _pytest.assertion.rewrite import rewrite_asserts

from judge.suites.python.inside.watch import NAME

Statement = tuple[CodeType, tuple[str, ...], str]
"""Its code, the names that it binds, and the class of its syntax."""

_COMPARISONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.In: "contains", ast.NotIn: "lacks"}
_RUNNER = re.compile(r"(?:unittest|pytest)\.main|.*TestRunner\(.*\)\.run")
_GRADESCOPE_FOLDERS = ("/autograder/submission", "/autograder/source")


def compile_tests(name: str, text: str) -> list[Statement]:
    tree = ast.parse(text, name)
    flags = 0
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            for alias in node.names:
                flags |= getattr(__future__, alias.name).compiler_flag
    tree.body = _without_running(tree.body)
    rewrite_asserts(tree, text.encode(), name)
    statements = []
    for index, node in enumerate(watched(tree).body):
        # Compiled alone, any string would become the module's docstring.
        if index and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue
        code = compile(ast.Module([node], []), name, "exec", flags, dont_inherit=True)
        statements.append((code, tuple(_bound(node)), type(node).__name__))
    return statements


def _without_running(body: list[ast.stmt]) -> list[ast.stmt]:
    """A file may end by running its own tests, with no `if __name__ == "__main__":`."""
    definitions = [each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    tests = {each.name for each in definitions if each.name.startswith("test")}

    def runs_tests(statement: ast.stmt) -> bool:
        calls = (ast.unparse(n.func) for n in ast.walk(statement) if isinstance(n, ast.Call))
        return any(call in tests or _RUNNER.fullmatch(call) for call in calls)

    end = definitions[-1].lineno if definitions else 0
    last = (each for each in body if each.lineno > end and isinstance(each, ast.Expr | ast.Raise))
    running = set(filter(runs_tests, last))
    return [each for each in body if each not in running]


def watched(tree: Any) -> Any:
    return _Watcher().visit(tree)


class _Watcher(ast.NodeTransformer):
    """Passes comparisons and assertions through watch.py."""

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1 or type(node.ops[0]) not in _COMPARISONS:
            return node
        return _call(_COMPARISONS[type(node.ops[0])], node, node.left, node.comparators[0])

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if str(name).startswith("assert"):
            is_own = getattr(getattr(node.func, "value", None), "id", "") == "self"
            owner = [ast.Name("self", ast.Load())] * is_own
            node.func = _call("assertion", node.func, node.func, ast.Constant(name), *owner)
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str) and node.value.startswith(_GRADESCOPE_FOLDERS):
            node.value = "/".join([".", *node.value.split("/")[3:]])
        return node


def _call(method: str, place: ast.expr, *args: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load())
    call = ast.Call(function, list(args), [])
    for node in (call, function, function.value, *args):
        if not hasattr(node, "lineno"):
            ast.copy_location(node, place)
    return call


def _bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.comprehension | ast.Lambda):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _bound(child)]
