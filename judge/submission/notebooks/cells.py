"""Joins a notebook's cells into one program, without what would only get in the solution's way.

A notebook tries its solution out as it goes, and works on other questions too. The program is run
anew for each case, so such statements are commented out, unless the solution depends on them.
"""

import ast
import re
from collections.abc import Sequence

from judge.languages.python.syntax import SYNTAX
from judge.languages.scanning.outline import EntryPoint, defines_function
from judge.submission.notebooks.flow import BUILT_IN, Flow, beside_the_program
from judge.submission.notebooks.notes import note_line
from judge.submission.notebooks.statements import Statement, read_cells

_TOOLS = ("IPython.", "google.colab.", "ipywidgets.", "import_ipynb.", "otter.")
_ALWAYS_THERE = {"display", "get_ipython"}
_STAND_IN = """\
class _Notebook:  # Added by the judge: what speaks to the notebook does nothing here.
    __getattr__ = __getitem__ = __call__ = __enter__ = lambda self, *_, **__: self
    __exit__ = lambda *_: None
    __iter__ = lambda _: iter(())
"""


def runnable(cells: Sequence[str], entry: EntryPoint | None, is_main: bool) -> str:
    """A main file without an entry point is a whole program. Of a helper, all is kept."""
    parsed = read_cells(cells)
    statements = [statement for cell in parsed for statement in cell or ()]
    entry = entry if is_main else None
    flow = Flow(statements, entry) if entry else None
    left_out = flow.in_the_way if flow else beside_the_program(statements) if is_main else ()
    tools = _imports_of(statements, _TOOLS)
    futures = _imports_of(statements, ("__future__.",))
    # Like `from __future__`, this is allowed at the top of a cell, but not further down a file.
    globals_ = (each for each in statements if each.kind is ast.Global)
    commented = {*left_out, *tools, *futures, *globals_}

    lines = [cell.split("\n") for cell in cells]
    head = [
        line for each in futures for line in lines[each.cell][each.lines.start : each.lines.stop]
    ]
    for each in commented:
        for index in each.lines:
            lines[each.cell][index] = f"# {lines[each.cell][index]}"
    kept = [each for each in statements if each not in commented]
    bound = set[str]().union(*(each.binds for each in kept))
    read = set[str]().union(*(each.reads for each in kept))
    if absent := (_ALWAYS_THERE - bound).union(*(each.binds for each in tools)) & read:
        head += [_STAND_IN, f"{' = '.join(sorted(absent))} = _Notebook()"]
    missing = (flow.wanted if flow else read) - bound - BUILT_IN
    for number, cell in enumerate(cells):
        if parsed[number] is None and not _is_needed(cell, missing, kept, entry):
            lines[number] = ["# Not valid Python:", *(f"# {line}" for line in lines[number])]
            if entry and _defines(cell, entry):
                name = "one of the functions" if entry.others else entry.method
                what = f"defines {name} but is not valid Python, so it was left out"
                head.append(note_line(f"cell {number + 1} {what}"))
    for name, each in flow.redefinitions() if flow else ():
        what = f"defines {name} again, and the solution was judged with that {name}"
        head.append(note_line(f"cell {each.cell + 1} {what}"))
    for number in () if flow else sorted({each.cell for each in left_out if not each.is_import}):
        head.append(
            note_line(
                f"cell {number + 1} has code that the output does not need, so that was left out"
            )
        )
    parts = [
        [f"# Cell {number}", *cell_lines]
        for number, cell_lines in enumerate(lines, 1)
        if any(cell_lines)
    ]
    return "\n\n".join("\n".join(part) + "\n" for part in (head, *parts) if part)


def _imports_of(statements: Sequence[Statement], packages: tuple[str, ...]) -> list[Statement]:
    return [
        each
        for each in statements
        if each.is_import and all(f"{name}.".startswith(packages) for name in each.imports.values())
    ]


def _is_needed(
    broken: str, missing: set[str], kept: Sequence[Statement], entry: EntryPoint | None
) -> bool:
    """A broken cell stops no other. But if the solution needs it, its error is the verdict."""
    code = SYNTAX.code_of(broken)
    defined = re.findall(r"(?m)^(?:(?:def|class) ++(\w+)|(\w++) *+=)", code)
    if not missing.isdisjoint(name or variable for name, variable in defined):
        return True
    if entry:
        lacking = [n for n in entry.functions if not any(n in each.functions for each in kept)]
        return any(defines_function(code, SYNTAX, name) for name in lacking)
    words = set(re.findall(r"\w+", code))
    return any(
        words & ways and not any(ways & (each.reads | each.attributes) for each in kept)
        for ways in ({"input", "stdin", "read", "readline"}, {"print", "stdout", "write"})
    )


def _defines(cell: str, entry: EntryPoint) -> bool:
    return any(defines_function(SYNTAX.code_of(cell), SYNTAX, name) for name in entry.functions)
