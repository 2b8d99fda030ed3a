"""A Jupyter notebook as a Python source."""

import ast
import re
import warnings
from collections.abc import Collection

import msgspec

from judge.model.errors import InputError

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def notebook_source(text: str, name: str, entry_names: Collection[str]) -> str:
    """The code cells in order, with magics commented out.

    A notebook tries its solution out as it goes, and that must not run again for each case. So
    statements that use one of `entry_names`, or the result of one that does, are commented out too.
    """
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.DecodeError, RecursionError):
        raise InputError(f"{name}: not a notebook that can be read; save it again") from None
    trials = {*entry_names, "input", "get_ipython", "display"} if entry_names else set()
    cells = ("".join(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    return "\n\n".join(
        f"# Cell {number}\n{_runnable(cell, trials, set(entry_names))}\n"
        for number, cell in enumerate(cells, 1)
        if cell.strip()
    )


def _runnable(cell: str, trials: set[str], entries: set[str]) -> str:
    lines = re.split(r"\r\n?|\n", cell.rstrip())
    if re.match(r"\s*%%(?!time|capture|writefile|file)", cell):
        return "\n".join(f"# {line}" for line in lines)
    if (tree := _parsed(lines)) is None:
        lines = [re.sub(r"^(\s*)([%!](?!=).*)", r"\1pass  # \2", line) for line in lines]
        tree = _parsed(lines)
    if tree is None:
        # A broken cell stops no other, but a broken definition is the student's to be told of.
        defines = re.search(r"(?m)^(def|class)\b", cell) or not trials
        return "\n".join(lines if defines else (f"# {line}" for line in lines))
    for statement in tree.body if trials else ():
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        is_trial = any(name in trials for name in _used(statement))
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        if isinstance(statement, _DEFINITIONS):
            calls = {node.attr for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
            if isinstance(statement, ast.FunctionDef) and (is_trial or calls & trials):
                trials.add(statement.name)
        elif is_trial and not _extends_class(statement):
            trials |= stored
            for index in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[index] = f"# {lines[index]}"
        elif isinstance(statement, ast.Assign):
            trials -= stored - entries
    return "\n".join(lines)


def _used(statement: ast.stmt) -> set[str]:
    """The names that it takes from earlier statements: not its parameters, locals or counters."""
    read, own = set(), set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            read.add(node.id)
        elif isinstance(node, ast.Name) and isinstance(statement, ast.FunctionDef):
            own.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            read.add(node.target.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.For | ast.comprehension):
            own |= {name.id for name in ast.walk(node.target) if isinstance(name, ast.Name)}
    return read - own


def _extends_class(statement: ast.stmt) -> bool:
    """`Solution.solve = solve`, by which a class is spread over several cells."""
    return isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Name | ast.Lambda)


def _parsed(lines: list[str]) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(lines))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
