"""Faulty copies of a Python source, each one small change away from it."""

import ast
import copy
import difflib
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.model.source import Source

Change = tuple[str, ast.AST, str]
"""Its kind, the node that it replaces, and the new text."""

_COMPARISONS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_OPPOSITES |= {"bisect_left": "bisect_right", "bisect_right": "bisect_left"}


class Mutant(Struct, frozen=True):
    source: Source
    line: int
    kind: str
    diff: str
    file: str = ""
    """The companion that is changed, if it is not the main file."""


def mutants_of(source: Source) -> list[Mutant]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source.content)
        seen = {ast.dump(tree)}
        mutants = []
        for kind, node, text in _changes(tree):
            if (spliced := _splice(source.content, node, text)) and spliced[1] not in seen:
                seen.add(spliced[1])
                changed = replace(source, content=spliced[0])
                mutants.append(Mutant(changed, _span(node)[0], kind, diff_of(source, changed)))
    return sorted(mutants, key=lambda mutant: mutant.line)


def _span(node: Any) -> tuple[int, int, int, int]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def _splice(content: str, node: ast.AST, text: str) -> tuple[str, str] | None:
    """The source with that node's text alone replaced, so that a diff shows nothing else."""
    first, start, last, stop = _span(node)
    lines = [line + b"\n" for line in content.encode().removesuffix(b"\n").split(b"\n")]
    before = b"".join([*lines[: first - 1], lines[first - 1][:start]]).decode()
    after = b"".join([lines[last - 1][stop:], *lines[last:]]).decode()
    meanings = {}
    for written in (f"({text})", text) if isinstance(node, ast.expr) else (text,):
        try:
            meanings[before + written + after] = ast.dump(ast.parse(before + written + after))
        except SyntaxError:
            continue
    # Brackets stay only where they change the meaning.
    meant = next(iter(meanings.values()), None)
    return next((each for each in reversed(meanings.items()) if each[1] == meant), None)


def diff_of(old: Source, new: Source) -> str:
    sides = old.content.split("\n"), new.content.split("\n")
    return "\n".join(difflib.unified_diff(*sides, old.file_name, new.file_name, n=1, lineterm=""))


def _working_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Not annotations, docstrings, assertions or the `__main__` block: they decide no answer."""
    is_main = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_main or is_docstring or isinstance(node, ast.JoinedStr | ast.Assert | ast.Raise):
        return
    yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "decorator_list", "pattern"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _working_nodes(child)


def _with(node: ast.AST, **fields: Any) -> str:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return ast.unparse(changed)


def _less_one(items: list[Any]) -> Iterator[list[Any]]:
    return (items[:index] + items[index + 1 :] for index in range(len(items)))


def _changes(tree: ast.Module) -> Iterator[Change]:
    nodes = list(_working_nodes(tree))
    stored = Counter(
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    texts = sorted({n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str})
    for node in nodes:
        yield from _operator_changes(node)
        yield from _constant_changes(node, texts)
        yield from _flow_changes(node, stored)


def _operator_changes(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Compare(left, ops, rest):
            for index, op in enumerate(ops):
                for other in _COMPARISONS[type(op)]:
                    yield (
                        "comparison",
                        node,
                        _with(node, ops=[*ops[:index], other(), *ops[index + 1 :]]),
                    )
            if len(ops) == 2:
                yield "dropped condition", node, ast.unparse(ast.Compare(left, ops[:1], rest[:1]))
                yield (
                    "dropped condition",
                    node,
                    ast.unparse(ast.Compare(rest[0], ops[1:], rest[1:])),
                )
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            yield "operator", node, _with(node, op=_OPERATORS[type(op)]())
        case ast.UnaryOp(operand=operand):
            yield "operator", node, ast.unparse(operand)
        case ast.Name(id=name, ctx=ast.Load()) if name in _OPPOSITES:
            yield "operator", node, _OPPOSITES[name]
        case ast.Call(ast.Name(id="abs"), [operand]):
            yield "operator", node, ast.unparse(operand)


def _constant_changes(node: ast.AST, texts: list[str]) -> Iterator[Change]:
    match node:
        case ast.Constant(value=bool() as value):
            yield "constant", node, repr(not value)
        case ast.Constant(value=int() | float() as number):
            yield "constant", node, repr(number + 1)
            yield "constant", node, repr(number - 1)
        case ast.Constant(value=str() as text) if len(texts) > 1:
            yield "constant", node, repr(texts[texts.index(text) - 1])
        case ast.Call(ast.Name(id="len")):
            yield "bound", node, f"{ast.unparse(node)} - 1"
        case ast.Call(ast.Name(id="range"), [*bounds]) if bounds:
            start, stop, *step = map(
                ast.unparse, bounds if bounds[1:] else [ast.Constant(0), *bounds]
            )
            for ends in (
                (f"{start} + 1".removeprefix("0 + "), stop),
                (start, f"{stop} - 1"),
                (start, f"{stop} + 1"),
            ):
                yield (
                    "bound",
                    node,
                    f"range({', '.join([*ends, *step]).removeprefix('0, ' * (not step))})",
                )
        case ast.Slice(lower, upper):
            for end in filter(None, (lower, upper)):
                if not isinstance(end, ast.Constant):
                    yield "bound", end, f"{ast.unparse(end)} + 1"
                    yield "bound", end, f"{ast.unparse(end)} - 1"


def _flow_changes(node: ast.AST, stored: Counter[str]) -> Iterator[Change]:
    match node:
        case ast.If(test) | ast.IfExp(test):
            yield "dropped condition", test, "True"
            yield "dropped condition", test, "False"
        case ast.BoolOp(values=values):
            for fewer in _less_one(values):
                yield "dropped condition", node, _with(node, values=fewer)
        case ast.Tuple(items) | ast.List(items) if len(items) > 1 and all(
            isinstance(i, ast.Tuple | ast.List) for i in items
        ):
            for fewer in _less_one(items):
                yield "dropped direction", node, _with(node, elts=fewer)
        case ast.Continue():
            yield "loop ends early", node, "break"
            yield "dropped statement", node, "pass"
        # Without its only assignment a name is undefined, and any case at all shows that.
        case ast.Assign([ast.Name(id=name)]) if stored[name] < 2:
            pass
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Break() | ast.Return(None):
            yield "dropped statement", node, "pass"
    if isinstance(node, ast.comprehension):
        yield from (("dropped condition", test, "True") for test in node.ifs)
    if isinstance(node, ast.For | ast.comprehension):
        if isinstance(listed := node.iter, ast.Tuple | ast.List) and len(listed.elts) > 1:
            for fewer in _less_one(listed.elts):
                yield "dropped direction", listed, _with(listed, elts=fewer)
        elif not ast.unparse(listed).startswith("range("):
            yield "loop ends early", listed, f"list({ast.unparse(listed)})[:-1]"
    if isinstance(node, ast.For | ast.While) and (last := node.body[-1]).lineno > node.lineno:
        end = ast.Pass(
            lineno=_span(last)[2],
            end_lineno=_span(last)[2],
            col_offset=_span(last)[3],
            end_col_offset=_span(last)[3],
        )
        yield "loop ends early", end, f"\n{' ' * last.col_offset}break"
