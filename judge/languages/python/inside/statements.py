"""A solution's top level, where a statement that fails must not cost the function its marks.

Students try their work out below it, and a notebook holds other questions too.
"""

import ast
import io
import sys
from collections.abc import Iterator

HOOK = "__skipped__"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MOST_READS = 20


class KeepsAsking(BaseException):
    """No `except Exception` stops it, and `make_skippable` sees that no bare `except` does."""


class NoInput(io.TextIOWrapper):
    """A function's empty standard input. It ends a loop that asks until it likes the answer."""

    reads = 0

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self.reads += 1
        if self.reads > _MOST_READS:
            raise KeepsAsking("it asks for input again and again, and there is none")
        return super().readline(size)


def make_skippable(module: ast.Module) -> None:
    """Put each statement in a `try` that tells the hook which names were to be bound."""
    for node in ast.walk(module):
        if isinstance(node, ast.Try) and node.handlers and node.handlers[-1].type is None:
            asking = ast.Attribute(ast.Name(HOOK, ast.Load()), "asking", ast.Load())
            passing = ast.copy_location(ast.ExceptHandler(asking, None, [ast.Raise()]), node)
            node.handlers.insert(0, ast.fix_missing_locations(passing))
    for index, statement in enumerate(module.body):
        is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not (is_future or is_text):
            names = ast.Constant(" ".join(_bound_by(statement)))
            tell = ast.Expr(ast.Call(ast.Name(HOOK, ast.Load()), [names], []))
            handler = ast.ExceptHandler(None, None, [tell])
            ast.fix_missing_locations(ast.copy_location(handler, statement))
            module.body[index] = ast.copy_location(
                ast.Try([statement], [handler], [], []), statement
            )


def _bound_by(statement: ast.stmt) -> Iterator[str]:
    for node in [statement] if isinstance(statement, _DEFINITIONS) else ast.walk(statement):
        if isinstance(node, _DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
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
