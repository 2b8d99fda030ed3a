"""Running the teacher's docstrings among the names of the student's module."""

import ast
import builtins
import doctest
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from operator import or_
from typing import Any

from judge.suites.python.inside import watch
from judge.suites.python.inside.compiling import watched
from judge.suites.python.inside.results import Ending

_Documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def install() -> None:
    def compile_example(text: str, name: str, mode: str, flags: int, _: bool) -> Any:
        tree = compile(text, name, mode, flags | ast.PyCF_ONLY_AST, True)
        return compile(watched(tree), name, mode, flags, True)

    vars(doctest)["compile"] = compile_example
    # A test may run doctests by itself, among any names.
    vars(builtins)[watch.NAME] = watch


class Doctests:
    def __init__(self, texts: dict[str, str], modules: dict[str, str], flags: list[str]) -> None:
        """`modules` has, for each file, the one that its examples are run in."""
        self._texts, self._modules, self._flags = texts, modules, flags
        self._found: dict[tuple[str, str], doctest.DocTest] = {}
        self._scopes: dict[str, dict[str, Any] | BaseException] = {}
        self._imported: dict[str, dict[str, Any]] = {}
        self.collection_error: BaseException | None = None

    def collect(self, file: str) -> None:
        self._parse(file)
        try:
            self._scopes[file] = vars(import_module(self._modules[file]))
            self._imported[file] = _imported_by(self._texts[file])
        except MemoryError:
            raise
        except BaseException as error:
            self._scopes[file] = error

    def _parse(self, file: str) -> None:
        parser = doctest.DocTestParser()
        for name, node in _documented(ast.parse(self._texts[file]), ""):
            name = name or self._modules[file]
            text = ast.get_docstring(node, clean=False) or ""
            test = parser.get_doctest(text, {}, name, file, getattr(node, "lineno", 1))
            if (file, name) in self._found:
                # A property's getter and setter.
                self._found[file, name].examples += test.examples
            elif any(not each.options.get(doctest.SKIP) for each in test.examples):
                self._found[file, name] = test

    def listed(self, file: str) -> Iterator[dict[str, Any]]:
        self._parse(file)
        for (its_file, name), test in self._found.items():
            if its_file == file:
                yield {"file": file, "function": name, "name": name, "line": test.lineno}

    def run(self, test: dict[str, Any], following: object) -> Ending:
        file = test["file"]
        if isinstance(scope := self._scopes[file], BaseException):
            return Ending(scope)
        found = self._found[file, test["function"]]
        found.globs = {**scope, **self._imported[file], watch.NAME: watch}
        named = doctest.OPTIONFLAGS_BY_NAME.items()
        comment = self._texts[file].rpartition("\n# doctest:")[2].partition("\n")[0].split()
        comment += [f"+{name}" for name in self._flags]
        flags = reduce(or_, (flag for name, flag in named if f"+{name}" in comment), 0)
        try:
            doctest.DebugRunner(verbose=False, optionflags=flags).run(found)
        except doctest.DocTestFailure as failure:
            wanted, got = _shown(failure.example.want), _shown(failure.got)
            return Ending(
                AssertionError(f"expected {wanted}got {got}".strip()), None, _said(failure)
            )
        except doctest.UnexpectedException as failure:
            return Ending(failure.exc_info[1], None, _said(failure))
        except BaseException as error:
            return Ending(error)
        return Ending()


def _imported_by(text: str) -> dict[str, Any]:
    """A name that the work lacks costs only the examples that use it."""
    names: dict[str, Any] = {}
    for each in ast.parse(text).body:
        if isinstance(each, ast.Import | ast.ImportFrom):
            with suppress(ImportError):
                exec(ast.unparse(each), names)
    return names


def _documented(node: _Documented, name: str) -> Iterator[tuple[str, _Documented]]:
    yield name, node
    for child in node.body if isinstance(node, ast.Module | ast.ClassDef) else ():
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield from _documented(child, f"{name}.{child.name}".lstrip("."))


def _said(failure: doctest.DocTestFailure | doctest.UnexpectedException) -> str:
    first, *rest = failure.example.source.splitlines()
    return "\n".join([f">>> {first}", *(f"... {line}" for line in rest), ""])


def _shown(output: str) -> str:
    lines = output.splitlines() or ["nothing"]
    return "".join(f"\n    {line}" for line in lines) + "\n" if lines[1:] else f"{lines[0]}\n"
