"""Running a test file's statements, so that what the submission lacks costs only its own tests."""

import dis
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from judge.suites.python.inside import watch
from judge.suites.python.inside.absent import Absent, cause_of
from judge.suites.python.inside.compiling import Statement

_TAKES_A_NAME = {dis.opmap.get(name) for name in ("IMPORT_FROM", "LOAD_ATTR", "LOAD_METHOD")}


class Fault(NamedTuple):
    """A statement that failed."""

    error: BaseException
    names: tuple[str, ...]
    syntax: str
    line: int
    used_missing: bool


class Loader:
    """Also a finder, through which the teacher's files import each other."""

    def __init__(
        self, compiled: Mapping[str, list[Statement]], own_files: set[str], units: set[str]
    ) -> None:
        """`own_files` are the submission's, and `units` the modules that it should have."""
        self._compiled, self._own_files = compiled, own_files
        written = {part.removesuffix(".py") for name in own_files for part in name.split("/")}
        # The library's own queue.py must not pass a test of the student's.
        self._unwritten = (units & sys.stdlib_module_names) - written
        self._root = os.getcwd()
        self.faults: dict[str, list[Fault]] = {}
        self._modules: dict[str, ModuleType] = {}

    def load(self, file: str) -> ModuleType:
        if file not in self._modules:
            name = file.removesuffix(".py").replace("/", ".")
            module = sys.modules[name] = ModuleType(name)
            module.__package__ = name.rpartition(".")[0]
            self._run(module, file)
        return self._modules[file]

    def _run(self, module: ModuleType, file: str) -> None:
        self._modules[file] = module
        scope = vars(module)
        scope.update({"__file__": f"{self._root}/{file}", watch.NAME: watch})
        faults = self.faults[file] = []
        for code, names, syntax in self._compiled[file]:
            used = len(Absent.uses)
            kept = watch.frameworks_names(scope) if names == ("*",) else {}
            error = _attempt(code, scope)
            watch.restore(scope, kept)
            if error is None:
                continue
            if isinstance(error, ImportError | AttributeError) and self._own_modules():
                with self._filling_gaps(file):
                    has_recovered = _attempt(code, scope) is None
                if has_recovered:
                    faults.append(Fault(error, (), syntax, _line(code), False))
                    continue
            used_missing = len(Absent.uses) > used
            cause = cause_of(Absent.uses[-1]) if used_missing else _first_cause(error)
            faults.append(Fault(cause, names, syntax, _line(code), used_missing))
            # A statement with several imports may have got some of them.
            scope.update({name: Absent(cause) for name in names if name not in scope})

    def _own_modules(self) -> list[ModuleType]:
        start = len(self._root) + 1
        modules = (each for each in list(sys.modules.values()) if type(each) is ModuleType)
        return [m for m in modules if str(vars(m).get("__file__"))[start:] in self._own_files]

    @contextmanager
    def _filling_gaps(self, file: str) -> Iterator[None]:
        def gap_filler(module: ModuleType) -> Any:
            def filler(name: str) -> Absent:
                asker = sys._getframe(1)
                code = asker.f_code
                # Not for `hasattr`, by which a test file may look for an optional part.
                if code.co_filename != file or code.co_code[asker.f_lasti] not in _TAKES_A_NAME:
                    raise AttributeError(name)
                return Absent(lack_of(name, module))

            return filler

        modules = [module for module in self._own_modules() if "__getattr__" not in vars(module)]
        for module in modules:
            vars(module)["__getattr__"] = gap_filler(module)
        try:
            yield
        finally:
            for module in modules:
                vars(module).pop("__getattr__", None)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name in self._unwritten:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        for folder in path or sys.path:
            file = os.path.relpath(f"{folder or '.'}/{name.rpartition('.')[2]}.py", self._root)
            if file in self._compiled:
                return ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._modules.get(spec.origin or "")

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (file := module.__spec__.origin) and file not in self._modules:
            self._run(module, file)


def lack_of(name: str, module: ModuleType) -> ImportError:
    import difflib

    own = {each.lower(): each for each in vars(module) if not each.startswith("_")}
    close = difflib.get_close_matches(name.lower(), own, n=1, cutoff=0.8)
    hint = f"; is '{own[close[0]]}' meant to be it?" if close else ""
    return ImportError(f"this test needs '{name}', which your code does not define{hint}")


def _attempt(code: CodeType, scope: dict[str, Any]) -> BaseException | None:
    was_loading, Absent.is_loading = Absent.is_loading, True
    try:
        exec(code, scope)
    except MemoryError:
        raise
    except BaseException as error:
        return error
    finally:
        Absent.is_loading = was_loading
    return None


def _first_cause(error: BaseException) -> BaseException:
    """A test file may catch a failed import, to word it for a runner that we are not."""
    return error.__context__ if isinstance(error.__context__, ImportError) else error


def _line(code: CodeType) -> int:
    return min((line for _, _, line in code.co_lines() if line), default=1)
