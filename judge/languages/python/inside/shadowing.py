"""Names that the top level takes for something else once the solution is defined.

After `total = total([1, 2])` or `sum = 0`, a function that worked for its author could no longer be
called. So a name that is only ever called gets back what it last meant as a function.
"""

import ast
import builtins
import sys
from typing import Any

from judge.languages.python.inside.statements import DEFINITIONS, bound_by, hook_call, walk

HOOK = "__shadowed__"


def watch(module: ast.Module, entries: set[str]) -> None:
    """Tell the hook before each statement that may hide the solution, or a function it calls."""
    functions, is_defined = {*entries, *vars(builtins)}, False
    takers: list[tuple[int, set[str]]] = []
    for index, statement in enumerate(module.body):
        names = set(bound_by(statement))
        if isinstance(statement, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
            functions |= names
        elif is_defined and (taken := names & functions) and not _wraps(statement, taken):
            takers.append((index, taken))
        is_defined = is_defined or bool(entries & names)
    called = _only_called(module) | entries if takers else set()
    for index, names in reversed(takers):
        if names & called:
            call = hook_call(HOOK, " ".join(sorted(names & called)), module.body[index])
            module.body.insert(index, call)


def _wraps(statement: ast.stmt, names: set[str]) -> bool:
    """`f = decorate(f)` is meant to replace the function, whatever it gives."""
    if not (isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call)):
        return False
    return any(isinstance(each, ast.Name) and each.id in names for each in statement.value.args)


def _only_called(module: ast.Module) -> set[str]:
    """The global names that functions call, and use in no other way."""
    called, used = set[str](), set[str]()
    for function in walk(module):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            nodes = list(walk(function))
            callees = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
            for node in nodes:
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                    (called if id(node) in callees else used).add(node.id)
    return called - used


class Shadowed:
    """The hook."""

    def __init__(self) -> None:
        self._before: dict[str, tuple[Any, str, int]] = {}

    def __call__(self, names: str) -> None:
        frame = sys._getframe(1)
        for name in names.split():
            if callable(value := frame.f_globals.get(name, vars(builtins).get(name))):
                self._before[name] = value, frame.f_code.co_filename, frame.f_lineno

    def restore(self, scope: dict[str, Any]) -> list[dict[str, Any]]:
        """Gives a report on each name that it puts back."""
        reports = []
        while self._before:
            name, (value, file, line) = self._before.popitem()
            if not callable(scope.get(name, vars(builtins).get(name))):
                scope[name] = value
                message = f"takes away the name {name}; the solution was judged with it put back"
                reports.append({"message": message, "frames": [[file, line, "", 1]]})
        return reports
