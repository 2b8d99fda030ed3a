"""A submission's files, compiled once and run anew for each case."""

import ast
import binascii
import builtins
import marshal
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from judge.languages.python.inside import nodes, prelude, shadowing, state, statements

# The package that the main file is in, so that `from .grid import …` works.
_PACKAGE = "__submission__"
_NOTEBOOK = ".ipynb.py"
_CO_COROUTINE = 0x80


def compile_files(files: dict[str, str], main: str, entry: str) -> tuple[str, bool]:
    """The files' code and the names that they use, as text; and whether they may leak state.

    `entry` is the class or the functions that are called, in words. A whole program has none.
    """
    compiled: dict[str, tuple[CodeType | str, set[str]]] = {}
    leaks = False
    for name, text in files.items():
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if name.endswith(_NOTEBOOK) else 0
        try:
            build = partial(compile, filename=name, mode="exec", flags=flags, dont_inherit=True)
            code = None
            if entry:
                tree = ast.parse(text, name)
                leaks = leaks or state.may_leak(tree)
                if name == main:
                    shadowing.watch(tree, set(entry.split()))
                statements.make_skippable(tree)
                # What we add can pass a limit on nesting that the source itself keeps.
                with suppress(SyntaxError, RecursionError):
                    code = build(tree)
            code = code or build(text)
        except SyntaxError:
            if name == main:
                raise
            # A broken file that is never imported does no harm.
            compiled[name] = text, set()
        else:
            compiled[name] = code, prelude.names_in(code)
    return binascii.b2a_base64(marshal.dumps(compiled), newline=False).decode(), leaks


class Modules:
    """Also a finder for the import system, through which its files import each other."""

    def __init__(
        self, compiled: str, main: str, strict: bool = False, entries: Collection[str] = ()
    ) -> None:
        """`entries` are what the main file must define itself, even if the prelude has them."""
        self.files: dict[str, tuple[CodeType | str, set[str]]]
        self.files = marshal.loads(binascii.a2b_base64(compiled))
        self._main = main
        self.names = names = set[str]().union(*(names for _, names in self.files.values()))
        self.skipped, self.shadowed = statements.Skipped(), shadowing.Shadowed()
        vars(builtins).update({statements.HOOK: self.skipped, shadowing.HOOK: self.shadowed})
        self._prelude = {} if strict else prelude.provide(names)
        self._withheld = self._prelude.keys() & entries
        self._uses_nodes = "ListNode" in names or "TreeNode" in names
        self._given: dict[str, Any] = {}
        self._imported: list[str] = []
        if len(self.files) > 1:
            # As in any folder, a file of its own named `queue.py` hides the library's.
            sys.meta_path.insert(0, self)
            self._loaded = set(sys.modules)
            for name in filter(self._hides, list(sys.modules)):
                del sys.modules[name]

    def new_module(self, name: str) -> ModuleType:
        for stale in self._imported:
            sys.modules.pop(stale, None)
        self._imported.clear()
        self._given = self._prelude | nodes.new_classes() if self._uses_nodes else self._prelude
        module = sys.modules[name] = ModuleType(name)
        module.__package__ = _PACKAGE if len(self.files) > 1 else None
        return module

    def run(self, module: ModuleType, file: str | None = None) -> None:
        file = file or self._main
        code = self.files[file][0]
        vars(module).update(self._given, __file__=file)
        for name in self._withheld if file == self._main else ():
            del vars(module)[name]
        code = compile(code, file, "exec") if isinstance(code, str) else code
        if code.co_flags & _CO_COROUTINE:
            __import__("asyncio").run(eval(code, vars(module)))
        else:
            exec(code, vars(module))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name == _PACKAGE:
            self._imported.append(name)
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        top = name.partition(".")[0]
        if (top in sys.stdlib_module_names or top in self._loaded) and not self._hides(top):
            return None
        stem = name.removeprefix(f"{_PACKAGE}.").replace(".", "/")
        is_package = any(file.startswith(f"{stem}/") for file in self.files)
        file = f"{stem}/__init__.py" if is_package else f"{stem}.py"
        if not is_package and file not in self.files:
            return None
        self._imported.append(name)
        return ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]

    def _hides(self, name: str) -> bool:
        is_own = f"{name}.py" in self.files and f"{name}.py" != self._main
        return is_own and name not in sys.builtin_module_names and name != "__main__"

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.origin in self.files:
            self.run(module, module.__spec__.origin)
