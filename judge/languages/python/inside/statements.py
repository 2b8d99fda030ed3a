"""A solution's top level, where a statement that fails must not cost the function its marks.

Students try their work out below it, and a notebook holds other questions too.
"""

import ast
import io
import sys
from collections.abc import Iterator
from typing import Any

HOOK = "__skipped__"
"""A built-in name, since a solution may clear its globals."""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_MOST_READS = 20


class KeepsAsking(BaseException):
    """No `except Exception` stops it, and `make_skippable` sees that no wider `except` does."""


class NoInput(io.FileIO):
    """A function's empty standard input. It ends a loop that asks until it likes the answer."""

    reads = 0

    def readinto(self, _: object, /) -> int:
        return len(self.readall())

    def readall(self) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise KeepsAsking("it asks for input again and again, and there is none")
        return b""


def walk(root: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, but quick over a large table: constants and contexts are left out."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        for name, value in vars(node).items():
            for child in value if type(value) is list else () if name == "ctx" else (value,):
                if type(child) is not ast.Constant and isinstance(child, ast.AST):
                    waiting.append(child)


def make_skippable(module: ast.Module) -> None:
    """Put each statement in a `try` that tells the hook which names were to be bound."""
    for node in _statements(module):
        if isinstance(node, ast.Try) and any(map(_catches_all, node.handlers)):
            at = _place_of(node)
            asking = ast.Attribute(ast.Name(HOOK, ast.Load(), **at), "asking", ast.Load(), **at)
            node.handlers.insert(0, ast.ExceptHandler(asking, None, [ast.Raise(**at)], **at))
    for index, statement in enumerate(module.body):
        is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not (is_future or is_text):
            at = _place_of(statement)
            tell = hook_call(HOOK, " ".join(bound_by(statement)), statement)
            handler = ast.ExceptHandler(None, None, [tell], **at)
            module.body[index] = ast.Try([statement], [handler], [], [], **at)


def hook_call(hook: str, argument: str, near: ast.stmt) -> ast.stmt:
    at = _place_of(near)
    call = ast.Call(ast.Name(hook, ast.Load(), **at), [ast.Constant(argument, **at)], [], **at)
    return ast.Expr(call, **at)


def _place_of(node: ast.stmt) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": node.col_offset}


def _statements(root: ast.AST) -> Iterator[ast.AST]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        for block in _BLOCKS:
            waiting += getattr(node, block, ())


def _catches_all(handler: ast.ExceptHandler) -> bool:
    caught = walk(handler.type) if handler.type else None
    return caught is None or any(getattr(each, "id", "") == "BaseException" for each in caught)


def bound_by(statement: ast.stmt) -> Iterator[str]:
    """The names that it binds or deletes."""
    for node in [statement] if isinstance(statement, DEFINITIONS) else walk(statement):
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id


class Skipped:
    """The hook. It holds the failures of the latest run."""

    asking = KeepsAsking

    def __init__(self) -> None:
        self.errors: list[BaseException] = []
        self._causes: dict[str | None, BaseException] = {}

    def __call__(self, names: str) -> None:
        error = sys.exc_info()[1]
        if error is None or isinstance(error, MemoryError):
            raise
        # What fails only for the want of a name is no news.
        cause = self._causes.get(error.name) if isinstance(error, NameError) else None
        if cause is None:
            self.errors.append(error)
        self._causes |= dict.fromkeys(names.split(), cause or error)

    def raise_for(self, name: str | None) -> None:
        """If a skipped statement is why the name is missing, its error is the one to show."""
        if name in self._causes:
            raise self._causes[name] from None

    def clear(self) -> None:
        self.errors.clear()
        self._causes.clear()
