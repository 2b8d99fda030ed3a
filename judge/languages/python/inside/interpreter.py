"""Readying the interpreter, once, in the fork server."""

import _sitebuiltins
import _thread
import builtins
import ctypes
import io
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

from judge.languages.python.inside import shims

RECURSION_LIMIT = 250_000
_THREAD_STACK = 64 << 20

set_recursion_limit = sys.setrecursionlimit
search_path: list[str] = []


def prepare(given: str, packages: list[str], package_folders: tuple[str, ...]) -> None:
    """`given` is the folder of the one package that every solution may import."""
    sys.meta_path.append(_OnePackage(given))
    sys.path += package_folders
    for package in packages:
        __import__(package)
    if package_folders:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Withheld())
    search_path[:] = sys.path
    _freeze_path_listings()
    sys.dont_write_bytecode = True
    if hasattr(sys, "set_int_max_str_digits"):  # Not in Ubuntu 22.04's 3.11.0rc1.
        sys.set_int_max_str_digits(0)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for name in ("exit", "quit"):
        setattr(builtins, name, _sitebuiltins.Quitter(name, "EOF"))
    _allow_deep_recursion()
    shims.install()


class _OnePackage:
    """A finder for it, since its neighbours may not even be listed."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != os.path.basename(self._folder):
            return None
        file = os.path.join(self._folder, "__init__.py")
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.submodule_search_locations = [self._folder]
        return spec


class _Withheld:
    """A package beside an allowed one is found, but may not be read. It should seem absent."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        is_foreign = path is None and name not in sys.stdlib_module_names
        if is_foreign and (spec := PathFinder.find_spec(name)) and spec.origin:
            try:
                os.close(os.open(spec.origin, os.O_RDONLY))
            except PermissionError:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name) from None


def _freeze_path_listings() -> None:
    """List the folders on the path now: to let a child list them would open site-packages too."""
    for folder in sys.path:
        try:
            finder: Any = sys.path_hooks[-1](folder)
        except ImportError:
            continue
        finder._fill_cache()
        finder._fill_cache = lambda: None
        sys.path_importer_cache[folder] = finder


def _allow_deep_recursion() -> None:
    set_recursion_limit(RECURSION_LIMIT)
    _thread.stack_size(_THREAD_STACK)

    def setrecursionlimit(limit: int, /) -> None:
        # A solution that asks for 2,000 means "at least 2,000".
        set_recursion_limit(max(limit, RECURSION_LIMIT))

    sys.setrecursionlimit = setrecursionlimit
    if (3, 12) <= sys.version_info < (3, 14):
        _lift_c_recursion_limit()
        for name in ("start_new_thread", "start_joinable_thread"):
            if hasattr(_thread, name):
                setattr(_thread, name, _lifting(getattr(_thread, name)))


def _lift_c_recursion_limit() -> None:
    """Python 3.12 and 3.13 stop recursion through C, such as `functools.cache`, at a fixed depth.

    No call changes it. In `PyThreadState` the count left follows `py_recursion_limit`.
    """
    thread_state = ctypes.pythonapi.PyThreadState_Get
    thread_state.restype = ctypes.POINTER(ctypes.c_int)
    words = thread_state()
    limit = sys.getrecursionlimit()
    for index in range(6, 20):
        if words[index] == limit and 0 < limit - words[index - 1] < 1000:
            words[index + 1] = 1 << 30
            return


def _lifting(start_thread: Any) -> Any:
    def start(function: Any, *args: Any, **options: Any) -> Any:
        def run(*its_args: Any, **its_options: Any) -> None:
            _lift_c_recursion_limit()
            function(*its_args, **its_options)

        return start_thread(run, *args, **options)

    return start
