"""What the text of a Python test file says, without running it."""

import ast
import doctest
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.files.text import read_bytes
from judge.languages.scanning.pasted import paste_hint
from judge.languages.sources import SOURCE_LIMIT, decode_source
from judge.model.errors import InputError
from judge.suites.framework import is_named_as_test

_Definition = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
_Import = ast.Import | ast.ImportFrom
_IMPORTERS = ("import_module", "__import__", "importorskip", "run_module")
_PATH = re.compile(r"(?:\S*/)?([\w-]+)\.py")
_COMMAND = re.compile(r"\S*python[\d.]* +(?:-\w +)*" + _PATH.pattern)


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]
    line: int
    level: int = 0
    is_optional: bool = False


class PythonFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = decode_source(read_bytes(path, SOURCE_LIMIT), str(path))
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self.text, str(path))
                compile(self.tree, str(path), "exec", dont_inherit=True)
        except SyntaxError as error:
            hint = paste_hint(error.text or "")
            raise InputError(
                f"{path}:{error.lineno or 1}: this test file does not parse: {error.msg}{hint}; "
                "correct that line"
            ) from None
        except (ValueError, RecursionError, MemoryError):
            raise InputError(f"{path}: this test file is nested too deeply to compile") from None

    @property
    def has_test_functions(self) -> bool:
        """A function that has doctests is what they test, whatever it is called."""
        for node in ast.walk(self.tree):
            match node:
                case ast.ClassDef() if any("TestCase" in ast.unparse(b) for b in node.bases):
                    return True
                case ast.FunctionDef() | ast.AsyncFunctionDef() if node.name.startswith("test"):
                    if ">>>" not in (ast.get_docstring(node) or ""):
                        return True
        return False

    @property
    def is_doctest(self) -> bool:
        if ">>>" not in self.text or not self.examples():
            return False
        # A module with doctests may end with a `test()` that runs them.
        return not self.has_test_functions or (
            "doctest" in self.text and not is_named_as_test(self.path.stem)
        )

    @property
    def tests_another(self) -> bool:
        """Whether its doctests may be on a module that it imports, and not on itself."""
        has_no_code = all(isinstance(each, _Import | ast.Expr | ast.If) for each in self.tree.body)
        return has_no_code or is_named_as_test(self.path.stem)

    @property
    def imports(self) -> list[ast.stmt]:
        return [each for each in self.tree.body if isinstance(each, _Import)]

    def examples(self) -> ast.Module | None:
        """The code in its doctests, as far as that parses."""
        body: list[ast.stmt] = []
        for node in _documented(self.tree):
            start = node.body[0].lineno
            try:
                examples = doctest.DocTestParser().get_examples(
                    ast.get_docstring(node, False) or ""
                )
            except ValueError as error:
                reason = re.sub(r"^line \d+ of the \w+ for \S+", "this doctest", str(error))
                raise InputError(f"{self.path}:{start}: {reason}; correct it") from None
            for example in examples:
                with suppress(SyntaxError, ValueError):
                    tree = ast.parse(example.source)
                    body += ast.increment_lineno(tree, start + example.lineno - 1).body
        return ast.Module(body, []) if body else None

    def outline(self) -> str:
        """Its headings and docstrings alone, each on its own line: the rest may be the solution."""
        lines = self.text.split("\n")
        kept = [""] * len(lines)
        for node in _definitions(self.tree):
            first = node.body[0]
            is_documented = ast.get_docstring(node) is not None
            if not isinstance(node, ast.Module):
                heading = _heading(node)
                is_one_line = first.lineno == node.lineno
                has_body = is_documented or (any(map(_is_kept, node.body)) and _is_class(node))
                tail = f" {ast.get_docstring(node, False)!r}" if is_one_line else ""
                kept[node.lineno - 1] = heading + (tail if has_body else " ...")
                if is_one_line:
                    continue
            if is_documented:
                assert first.end_lineno
                kept[first.lineno - 1 : first.end_lineno] = lines[
                    first.lineno - 1 : first.end_lineno
                ]
        for each in self.imports if self.tests_another else ():
            kept[each.lineno - 1] = "; ".join(
                filter(None, [kept[each.lineno - 1], ast.unparse(each)])
            )
        flags = [
            f"+{name}" for name in doctest.OPTIONFLAGS_BY_NAME if f"doctest.{name}" in self.text
        ]
        noted = re.findall(r"(?m)^# doctest: (.*)", self.text)
        return (
            "\n".join(kept).rstrip()
            + "\n"
            + f"# doctest: {' '.join(flags + noted)}\n" * bool(flags or noted)
        )

    @property
    def defined(self) -> tuple[str, ...]:
        return tuple(node.name for node in self.tree.body if isinstance(node, _Definition))


def _is_class(node: ast.AST) -> bool:
    return isinstance(node, ast.ClassDef)


def _is_kept(node: ast.AST) -> bool:
    return isinstance(node, _Definition)


def _heading(node: _Definition) -> str:
    indent = " " * node.col_offset
    if isinstance(node, ast.ClassDef):
        return f"{indent}class {node.name}:"
    word = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
    return f"{indent}{word} {node.name}({ast.unparse(node.args)}):"


def _definitions(node: ast.Module | _Definition) -> Iterator[ast.Module | _Definition]:
    if node.body:
        yield node
    for child in node.body if isinstance(node, ast.Module | ast.ClassDef) else ():
        if isinstance(child, _Definition):
            yield from _definitions(child)


def _documented(tree: ast.Module) -> Iterator[ast.Module | _Definition]:
    return (node for node in _definitions(tree) if ast.get_docstring(node))


def imports_in(tree: ast.Module) -> Iterator[Import]:
    """Those under `if __name__ == "__main__":` are left out, as they are never run."""
    nodes = list(_walk(tree))
    optional = {
        inner
        for node in nodes
        if isinstance(node, ast.Try) and not any(map(_raises, node.handlers)) and node.handlers
        for statement in node.body
        for inner in ast.walk(statement)
    }
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                used = _attributes(nodes, alias.asname or alias.name)
                yield Import(alias.name, used, node.lineno, 0, node in optional)
        elif isinstance(node, ast.ImportFrom):
            names = tuple(alias.name for alias in node.names)
            if names == ("*",):
                names = _unbound(nodes)
            yield Import(node.module or "", names, node.lineno, node.level, node in optional)
        elif isinstance(node, ast.Call) and node.args:
            function = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
            module = getattr(node.args[0], "value", None)
            if function in _IMPORTERS and isinstance(module, str) and module.isidentifier():
                yield Import(module, (), node.lineno)


def scripts_in(tree: ast.Module) -> Iterator[Import]:
    """The Python files that its strings name, as a command or a path would."""
    for node in _walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found = _PATH.fullmatch(node.value[:200]) or _COMMAND.match(node.value[:200])
            if found:
                yield Import(found[1], (), node.lineno)


def strings_in(tree: ast.Module) -> Iterator[str]:
    constants = (node.value for node in _walk(tree) if isinstance(node, ast.Constant))
    return (value for value in constants if isinstance(value, str))


def _walk(tree: ast.Module) -> Iterator[ast.AST]:
    for statement in tree.body:
        if not (isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)):
            yield from ast.walk(statement)


def _raises(handler: ast.ExceptHandler) -> bool:
    return any(isinstance(node, ast.Raise) for node in ast.walk(handler))


def _attributes(nodes: list[ast.AST], name: str) -> tuple[str, ...]:
    taken = (node for node in nodes if isinstance(node, ast.Attribute))
    return tuple(dict.fromkeys(n.attr for n in taken if getattr(n.value, "id", "") == name))


def _unbound(nodes: list[ast.AST]) -> tuple[str, ...]:
    import builtins

    bound = {*dir(builtins), *(node.arg for node in nodes if isinstance(node, ast.arg))}
    bound |= {node.name for node in nodes if isinstance(node, _Definition)}
    bound |= {(n.asname or n.name).partition(".")[0] for n in nodes if isinstance(n, ast.alias)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound |= {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    return tuple(dict.fromkeys(node.id for node in names if node.id not in bound))
