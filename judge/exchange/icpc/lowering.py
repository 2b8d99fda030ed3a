"""Our own modules as Python 3.9 reads them. ICPC's tools run Python with PyPy, which lags."""

import ast
import builtins
from functools import cache

_HEAD = "from __future__ import annotations\n"
_NEWER = ("zip", "pairwise")
"""What shipped/older.py stands in for."""


@cache
def lowered(text: str) -> str:
    tree = ast.parse(text)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    imports = (f"from judge_older import {name}\n" for name in _NEWER if name in names)
    return f"{_HEAD}{''.join(imports)}{ast.unparse(_Lowering().visit(tree))}\n"


class _Lowering(ast.NodeTransformer):
    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        node.names = [each for each in node.names if each.name not in _NEWER]
        return node if node.names and node.module != "__future__" else None

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Docstrings go, as judges limit the size of a submission."""
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) in ("isinstance", "issubclass") and _members(node.args[1])[1:]:
            node.args[1] = _as_tuple(node.args[1])
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        words = list(map(ast.unparse, _members(node)))
        is_union = any(isinstance(vars(builtins).get(word, 0), type | None) for word in words)
        return self.generic_visit(_as_tuple(node) if is_union else node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """`a[b, *c]` needs brackets round its tuple, which `unparse` writes only for an operand."""
        key = node.slice
        if isinstance(key, ast.Tuple) and any(isinstance(each, ast.Starred) for each in key.elts):
            node.slice = ast.BinOp(key, ast.Add(), ast.Tuple([], ast.Load()))
        return self.generic_visit(node)

    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        rest: list[ast.stmt] = []
        for case in reversed(node.cases):
            test = _test(case.pattern, "matched")
            test += f" and ({ast.unparse(case.guard)})" if case.guard else ""
            rest = [ast.If(ast.parse(test, mode="eval").body, case.body, rest)]
        first = ast.parse(f"matched = ({ast.unparse(node.subject)})").body
        return list(map(self.visit, first + rest))


def _members(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return _members(node.left) + _members(node.right)
    return [node]


def _as_tuple(union: ast.expr) -> ast.expr:
    words = ("None.__class__" if w == "None" else w for w in map(ast.unparse, _members(union)))
    return ast.parse(", ".join(words), mode="eval").body


def _test(pattern: ast.pattern, value: str) -> str:
    """An expression that is true if the value fits the pattern, and binds its names."""
    match pattern:
        case ast.MatchValue(value=wanted):
            tests = [f"{value} == {ast.unparse(wanted)}"]
        case ast.MatchOr(patterns=options):
            tests = [" or ".join(_test(each, value) for each in options)]
        case ast.MatchAs(pattern=inner, name=name):
            tests = [_test(inner, value) if inner else "True"]
            tests += [f"[({name} := {value})]"] if name else []
        case ast.MatchClass(cls=cls, patterns=placed, kwd_attrs=keys, kwd_patterns=inners):
            tests = [f"isinstance({value}, {ast.unparse(cls)})"]
            # Only the classes of `ast` and named tuples are matched by position.
            fields = (f"getattr({value}, {value}._fields[{n}])" for n in range(len(placed)))
            tests += map(_test, placed, fields)
            tests += map(_test, inners, (f"{value}.{key}" for key in keys))
        case ast.MatchSequence(patterns=items):
            tests = [f"isinstance({value}, (list, tuple))", f"len({value}) == {len(items)}"]
            tests += (_test(each, f"{value}[{index}]") for index, each in enumerate(items))
        case _:
            raise NotImplementedError(f"no older form of the pattern {ast.unparse(pattern)}")
    return f"({' and '.join(tests)})"
