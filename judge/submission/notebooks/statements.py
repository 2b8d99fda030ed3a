"""The top-level statements of a notebook's cells, and the names that each reads and writes."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.languages.scanning.syntax import plain

# A syntax tree takes five hundred times the memory of its text, and the flow between statements
# takes quadratic time. What lies past these limits is kept as it is.
_LARGEST_CELL, _MOST_PARSED, _MOST_STATEMENTS = 64 << 10, 256 << 10, 3_000

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LOOPS = (ast.For, ast.AsyncFor, ast.While, *_COMPREHENSIONS)


@dataclass(eq=False)
class Statement:
    """One statement, or several that share a line."""

    cell: int
    lines: range
    """Counted from 0, within the cell."""
    kind: type[ast.stmt] = ast.stmt
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    """The names whose objects it assigns into, calls a method of, or extends as a class."""
    calls: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    """Each that it defines, however deep."""
    imports: dict[str, str] = field(default_factory=dict)
    """What each imported name stands for."""
    loops: bool = False

    @property
    def is_definition(self) -> bool:
        return self.kind in _DEFINITIONS

    @property
    def is_import(self) -> bool:
        return self.kind in (ast.Import, ast.ImportFrom)


def read_cells(cells: Sequence[str]) -> list[list[Statement] | None]:
    """None for a cell that is not valid Python."""
    found: list[list[Statement] | None] = []
    size = count = 0
    for number, cell in enumerate(map(plain, cells)):
        lines = cell.count("\n") + 1
        in_cell: list[Statement] | None
        if len(cell) > min(_LARGEST_CELL, _MOST_PARSED - size) or count + lines > _MOST_STATEMENTS:
            words = set(re.findall(r"\b[^\W\d]\w*", cell))
            in_cell = [Statement(number, range(lines), reads=words, binds=words)]
        else:
            size += len(cell)
            in_cell = _parsed(cell, number)
        count += len(in_cell or ())
        found.append(in_cell)
    return found


def _parsed(cell: str, number: int) -> list[Statement] | None:
    statements: list[Statement] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(cell)
            # Only the compiler knows that a `return` or a `break` is out of place.
            compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        for node in tree.body:
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
            if statements and first < statements[-1].lines.stop:
                first, statements[-1].kind = statements[-1].lines.start, ast.stmt
            else:
                statements.append(Statement(number, range(0), type(node)))
            statements[-1].lines = range(first, node.end_lineno or 0)
            _describe(node, statements[-1])
    except (SyntaxError, ValueError, OverflowError):
        return None
    except (RecursionError, MemoryError):
        words = set(re.findall(r"\w+", cell))
        return [Statement(number, range(cell.count("\n") + 1), reads=words, binds=words)]
    return statements


def _describe(root: ast.stmt, statement: Statement) -> None:
    reads, binds = _names([root])
    statement.reads |= reads
    statement.binds |= binds
    for node in ast.walk(root):
        statement.loops |= isinstance(node, _LOOPS)
        match node:
            case ast.Call(func=ast.Name(id=name)):
                statement.calls.add(name)
            case ast.Call(func=ast.Attribute() as changed) | (
                (ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store())) as changed
            ):
                statement.changes.update(_base(changed) if not statement.is_definition else ())
                statement.attributes.add(getattr(changed, "attr", ""))
            case ast.ClassDef(bases=bases):
                statement.changes.update(name for base in bases for name in _base(base))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                statement.functions.add(getattr(node, "name", "lambda"))
            case ast.BinOp(op=ast.Mult(), left=ast.List()):
                statement.loops = True
            case ast.Global(names=names):
                statement.reads.update(names)
            case ast.Import() | ast.ImportFrom() if node is root:
                statement.imports |= dict(_imported(node))
    statement.loops |= isinstance(root, _FUNCTIONS) and root.name in statement.calls


def _names(nodes: Sequence[ast.AST]) -> tuple[set[str], set[str]]:
    """What one scope reads, the scopes within it included, and what it binds."""
    reads, binds, counters = set[str](), set[str](), set[str]()
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, (*_DEFINITIONS, ast.Lambda, *_COMPREHENSIONS)):
            binds.update([node.name] if isinstance(node, _DEFINITIONS) else ())
            inner_reads, local_names = _names(children)
            reads |= inner_reads if isinstance(node, ast.ClassDef) else inner_reads - local_names
            # These are worked out in the outer scope, as in `def f(n=n)` or `[n for n in n]`.
            outer = getattr(getattr(node, "args", None), "defaults", [])
            reads |= _names([*outer, *(g.iter for g in getattr(node, "generators", ())[:1])])[0]
            continue
        match node:
            case ast.Name(id=name, ctx=context):
                (binds if isinstance(context, ast.Store) else reads).add(name)
                binds.update([name] * isinstance(context, ast.Del))
            case ast.AugAssign(target=ast.Name(id=name)):
                reads.add(name)
            case ast.arg(arg=name):
                binds.add(name)
            case ast.For(target=target):
                counters |= _names([target])[1]
            case ast.Import() | ast.ImportFrom():
                binds.update(name for name, _ in _imported(node))
        waiting += children
    return reads - counters, binds


def _base(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def _imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    for each in node.names:
        yield each.asname or each.name.partition(".")[0], start + each.name
