"""The names that a source got from the prelude, and which of them look like its own variables."""

import ast
import builtins
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from judge.languages.python.inside import prelude

if TYPE_CHECKING:
    from symtable import SymbolTable

_OPERANDS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.AugAssign, ast.Return)
_OPERANDS_TOO = (ast.FormattedValue, ast.Slice, ast.Starred, ast.Yield)
_TAKE_VALUES = frozenset(
    """abs append enumerate float int len list max min print range reversed round set sorted str
    sum tuple zip""".split()  # noqa: SIM905
)
_NEVER_A_SLIP = ("inf", "maxsize")
_MOSTLY_A_SLIP = ("digits", "e", "index", "punctuation", "tau", "whitespace")


def free_names(files: dict[str, str]) -> list[list[Any]]:
    """`[name, what it stands for, file, line, whether it is suspect]`, the suspects first."""
    found: dict[str, list[Any]] = {}
    for file, text in files.items():
        try:
            uses = list(_uses(text, file)) if file.endswith(".py") else []
        except (SyntaxError, ValueError, RecursionError):
            continue
        for name, line, is_suspect in sorted(uses, key=lambda use: (not use[2], use[1])):
            module, attribute = prelude.TABLE[name]
            origin = f"{module}.{attribute}" if attribute else f"the module {module}"
            found.setdefault(name, [name, origin, file, line, is_suspect])
    return sorted(found.values(), key=lambda each: not each[4])


def _uses(text: str, file: str) -> Iterator[tuple[str, int, bool]]:
    import symtable

    tree, top = ast.parse(text), symtable.symtable(text, file, "exec")
    starred = {
        node.module
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    }
    defined, local = set(vars(builtins)), set[str]()
    for table in _tables(top):
        for symbol in table.get_symbols():
            if symbol.is_assigned() or symbol.is_imported() or symbol.is_parameter():
                is_global = table is top or symbol.is_declared_global()
                (defined if is_global else local).add(symbol.get_name())
    for node, parent in _names(tree, None, frozenset()):
        name = node.id
        if name in prelude.TABLE and name not in defined and prelude.TABLE[name][0] not in starred:
            value = prelude.provide({name})[name]
            is_own = name in local and name not in _NEVER_A_SLIP and not _is_module(name)
            is_suspect = is_own or name in _MOSTLY_A_SLIP or _is_misused(node, parent, value)
            yield name, node.lineno, is_suspect


def _is_module(name: str) -> bool:
    return prelude.TABLE[name][1] is None


def _tables(table: "SymbolTable") -> "Iterator[SymbolTable]":
    yield table
    for child in table.get_children():
        yield from _tables(child)


def _names(node: ast.AST, parent: Any, bound: frozenset[str]) -> Iterator[tuple[ast.Name, Any]]:
    """Each name that is read where no function around it binds it. Annotations are left out."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in bound:
        yield node, parent
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        bound |= set(_bound_in(node))
    for target in getattr(node, "generators", ()):
        bound |= {each.id for each in ast.walk(target.target) if isinstance(each, ast.Name)}
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from _names(child, node, bound)


def _bound_in(function: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(function):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            names = (getattr(node, field, None) for field in ("arg", "asname", "name"))
            yield from (name for name in names if name and not isinstance(node, ast.keyword))
            yield from _bound_in(node)


def _is_misused(node: ast.Name, parent: Any, value: Any) -> bool:
    """Whether a function, a class or a module is used as a number or a list would be."""
    if not (callable(value) or _is_module(node.id)) or node.id[0].isupper():
        return False
    if isinstance(parent, ast.Attribute):
        return not hasattr(value, parent.attr)
    if isinstance(parent, ast.Subscript):
        return (parent.value is node and not hasattr(value, "__class_getitem__")) or (
            parent.slice is node and prelude.TABLE[node.id][0] != "collections"
        )
    if isinstance(parent, ast.Call):
        callee = getattr(parent.func, "id", None) or getattr(parent.func, "attr", None)
        return node in parent.args and callee in _TAKE_VALUES
    is_tested = node in (getattr(parent, "test", None), getattr(parent, "iter", None))
    return is_tested or isinstance(parent, _OPERANDS + _OPERANDS_TOO)
