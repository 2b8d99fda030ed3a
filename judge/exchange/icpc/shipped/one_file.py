"""Runs a program of several Python files from this one, which holds their texts."""

from __future__ import annotations

import importlib.util
import sys
from typing import Any

FILES: dict[str, str] = {}


class Held:
    @staticmethod
    def file_of(name: str) -> str | None:
        stem = name.replace(".", "/")
        return next(filter(FILES.__contains__, (f"{stem}.py", f"{stem}/__init__.py")), None)

    def find_spec(self, name: str, *_: Any, **__: Any) -> Any:
        is_package = any(file.startswith(name.replace(".", "/") + "/") for file in FILES)
        if is_package or self.file_of(name):
            loader: Any = self
            return importlib.util.spec_from_loader(name, loader, is_package=is_package)
        return None

    def create_module(self, _: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        if file := self.file_of(module.__name__):
            exec(compile(FILES[file], file, "exec"), vars(module))


if __name__ == "__main__":
    sys.meta_path.insert(0, Held())
    exec(compile(FILES["__main__.py"], "__main__.py", "exec"), {"__name__": "__main__"})
