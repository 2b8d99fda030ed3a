"""A submission's files, compiled once and run anew for each case."""

import binascii
import marshal
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from judge.languages.python.inside import nodes, prelude


def compile_files(files: dict[str, str], main: str) -> str:
    """The files' code and the names that they use, as text."""
    compiled: dict[str, tuple[CodeType | str, set[str]]] = {}
    for name, text in files.items():
        try:
            code = compile(text, name, "exec", dont_inherit=True)
        except SyntaxError:
            if name == main:
                raise
            # A broken file that is never imported does no harm.
            compiled[name] = text, set()
        else:
            compiled[name] = code, prelude.names_in(code)
    return binascii.b2a_base64(marshal.dumps(compiled), newline=False).decode()


class Submission:
    """Also the import system's last resort, through which its files import each other."""

    def __init__(self, compiled: str, main: str) -> None:
        self.files: dict[str, tuple[CodeType | str, set[str]]]
        self.files = marshal.loads(binascii.a2b_base64(compiled))
        self._main = main
        self.names = names = set[str]().union(*(names for _, names in self.files.values()))
        self._prelude = prelude.provide(names)
        self._uses_nodes = "ListNode" in names or "TreeNode" in names
        self._given: dict[str, Any] = {}
        self._imported: list[str] = []
        if len(self.files) > 1:
            sys.meta_path.append(self)

    def new_module(self, name: str) -> ModuleType:
        for stale in self._imported:
            sys.modules.pop(stale, None)
        self._imported.clear()
        self._given = self._prelude | nodes.new_classes() if self._uses_nodes else self._prelude
        module = sys.modules[name] = ModuleType(name)
        return module

    def run(self, module: ModuleType, file: str | None = None) -> None:
        file = file or self._main
        code = self.files[file][0]
        vars(module).update(self._given, __file__=file)
        exec(compile(code, file, "exec") if isinstance(code, str) else code, vars(module))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = any(file.startswith(f"{stem}/") for file in self.files)
        file = f"{stem}/__init__.py" if is_package else f"{stem}.py"
        if not is_package and file not in self.files:
            return None
        self._imported.append(name)
        return ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.origin in self.files:
            self.run(module, module.__spec__.origin)
