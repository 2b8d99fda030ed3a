"""Collecting and running pytest and unittest tests, in a session that is readied before a fork."""

import ast
import asyncio
import dis
import inspect
import os
import shutil
import textwrap
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest import config as configuration
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

from judge.suites.python.inside import watch
from judge.suites.python.inside.absent import Absent, cause_of
from judge.suites.python.inside.loading import Loader
from judge.suites.python.inside.results import Ending

_UNUSED_PLUGINS = """
    terminal debugging pastebin doctest cacheprovider setuponly setupplan stepwise
    unraisableexception threadexception faulthandler
"""
_CONFTEST = "conftest.py"
_SKIPS = ("pytest.skip", "pytest.xfail", "self.skipTest", "unittest.SkipTest", "SkipTest")
_SKIPPING = {name.rpartition(".")[2] for name in _SKIPS}


class _Module(pytest.Module):
    loaded: ModuleType

    def _getobj(self) -> ModuleType:
        return self.loaded


class _Recorder:
    """A plugin that keeps a test's exceptions. pytest's own account of one is slow to make."""

    def __init__(self) -> None:
        self.errors: list[BaseException] = []
        self.collection_errors: list[BaseException] = []
        self.subtest = ""
        self.temporary: Path | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, Any]:
        item.repr_failure = item._repr_failure_py = lambda *_, **__: "failed"
        self.temporary = (item.funcargs or {}).get("tmp_path", self.temporary)
        report = yield
        if call.excinfo:
            self.errors.append(call.excinfo.value)
        return report

    def pytest_runtest_logreport(self, report: Any) -> None:
        if (context := getattr(report, "context", None)) and len(self.errors) == 1:
            parts = [context.msg, *(f"{key}={value}" for key, value in context.kwargs.items())]
            self.subtest = self.subtest or ", ".join(filter(None, parts))[:300]

    def pytest_collectreport(self, report: Any) -> None:
        if (call := getattr(report, "call", None)) and call.excinfo:
            self.collection_errors.append(call.excinfo.value)

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            self.collection_errors.append(call.excinfo.value)

    def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool | None:
        if not inspect.iscoroutinefunction(pyfuncitem.obj):
            return None
        arguments = {name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}
        asyncio.run(pyfuncitem.obj(**arguments))
        return True


class PytestSession:
    def __init__(self, plugins: list[str]) -> None:
        self._recorder = _Recorder()
        arguments = ["--capture=no", "--assert=plain", "--noconftest", "--disable-plugin-autoload"]
        arguments += ["-c", os.devnull, "--rootdir=/"]
        arguments += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
        arguments += [f"-p{name}" for name in plugins]
        config = self._config = configuration._prepareconfig(arguments, [self._recorder])
        # The asserts were rewritten as they were compiled.
        config.option.assertmode, config.option.verbose = "rewrite", 0
        config.option.tbstyle, config.option.showcapture = "no", "no"
        config.option.trace = config.option.usepdb = False
        config._do_configure()
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)
        self._items: dict[tuple[str, str], list[Any]] = {}
        self._plugins = len(config.pluginmanager.get_plugins())

    def enter(self, loader: Loader, files: set[str], settings: dict[str, list[str]]) -> None:
        """In a child, which has its own folder."""
        self._loader, self._files = loader, files
        self._config._inicache.update(settings)
        self._root = self._config._rootpath = self._session.path = Path.cwd()
        factory: Any = vars(self._config)["_tmp_path_factory"]
        factory._basetemp = Path(os.environ["TMPDIR"])

    def collect(self, file: str) -> list[Any]:
        self._recorder.collection_errors.clear()
        folders = [parent.as_posix() for parent in reversed(Path(file).parents)]
        for conftest in (os.path.normpath(f"{folder}/{_CONFTEST}") for folder in folders):
            if conftest in self._files:
                self._add_plugin(conftest)
        node = _Module.from_parent(self._session, path=self._root / file)
        node.loaded = self._loader.load(file)
        Absent.is_loading = True
        try:
            items: list[Any] = list(self._session.genitems(node))
        finally:
            Absent.is_loading = False
        for item in items:
            self._items.setdefault((file, function_of(item)), []).append(item)
        for holder in {node.loaded, *(item.cls for item in items if item.cls)}:
            watch.guard_tests(holder)
        hooks = self._config.hook
        hooks.pytest_collection_modifyitems(session=self._session, config=self._config, items=items)
        return items

    def _add_plugin(self, file: str) -> None:
        manager, module = self._config.pluginmanager, self._loader.load(file)
        if not manager.is_registered(module):
            before = len(manager.get_plugins())
            # Under its own name it would wait for its folder to be collected.
            manager.register(module, f"{file} of the teacher")
            self._plugins += len(manager.get_plugins()) - before

    @property
    def collection_error(self) -> BaseException | None:
        return next(iter(self._recorder.collection_errors), None)

    def listed(self, file: str) -> Iterator[dict[str, Any]]:
        Absent.was_unpacked = False
        items = self.collect(file)
        seen: Counter[str] = Counter()
        for item in items:
            function = function_of(item)
            seen[function] += 1
            is_instance = hasattr(item, "callspec") and not Absent.was_unpacked
            if seen[function] > 1 and not is_instance:
                continue
            test = item.function
            yield {
                "file": file,
                "function": function,
                "instance": self._items[file, function].index(item) if is_instance else None,
                "name": function + item.name.removeprefix(item.originalname) * is_instance,
                "title": (inspect.getdoc(test) or "").partition("\n")[0],
                "line": _line_of(test, file),
                "weight": getattr(test, "__weight__", None),
                "visibility": getattr(test, "__visibility__", None)
                or getattr(item.cls, "__visibility__", "visible"),
                "failure_text": getattr(test, "__hide_errors__", None) or "",
                "is_left_out": self._is_left_out(item, file),
                "unknown_fixtures": _unknown_fixtures(item),
            }

    def _is_left_out(self, item: Any, file: str) -> bool:
        if _begins_by_skipping(item.function):
            return True
        marks = ("__unittest_skip__", "__unittest_expecting_failure__", "__leaderboard_column__")
        if any(getattr(each, mark, 0) for each in (item.function, item.cls) for mark in marks):
            is_conditional = self._loader.faults[file] and not _says(item, "skip")
            return not is_conditional or hasattr(item.function, "__leaderboard_column__")
        if self._loader.faults[file]:
            # With no solution at hand, a condition on one means nothing.
            is_unpacked = hasattr(item, "callspec") and Absent.was_unpacked
            marked = any(item.get_closest_marker(name) for name in ("skip", "xfail"))
            return marked and not is_unpacked
        return bool(evaluate_skip_marks(item) or evaluate_xfail_marks(item))

    def run(self, test: dict[str, Any], following: dict[str, Any] | None) -> Ending | None:
        """None if the test was not collected."""
        items, result = self._instances(test), None
        after = [*items[1:], *(self._instances(following) if following else ()), self._session]
        for item, next_item in zip(items, after, strict=False):
            if (result := self._run(item, next_item)).error:
                break
        if len(self._config.pluginmanager.get_plugins()) != self._plugins:
            watch.found.append(("patch", "your code adds a plugin to pytest"))
        return result

    def _instances(self, test: dict[str, Any]) -> list[Any]:
        items = self._items.get((test["file"], test["function"]), [])
        return items if (number := test["instance"]) is None else items[number : number + 1]

    def _run(self, item: Any, next_item: Any) -> Ending:
        recorder = self._recorder
        recorder.errors, recorder.subtest, recorder.temporary = [], "", None
        with suppress(Exception):
            self._session._setupstate.teardown_exact(item)
        vars(item.function).pop("__score__", None)
        Absent.uses[:] = _missing_in(item) if any(self._loader.faults.values()) else ()
        if not Absent.uses:
            try:
                self._config.hook.pytest_runtest_protocol(item=item, nextitem=next_item)
            except BaseException as error:
                # pytest lets KeyboardInterrupt and its own exit through.
                recorder.errors.append(error)
        if recorder.temporary:
            shutil.rmtree(recorder.temporary, ignore_errors=True)
        if Absent.uses:
            return Ending(cause_of(Absent.uses[0]))
        score = getattr(item.function, "__score__", None)
        return Ending(
            _worst(recorder.errors),
            float(score) if isinstance(score, int | float) and abs(score) < 1e18 else None,
            f"with {recorder.subtest}: " if recorder.subtest else "",
        )


def function_of(item: Any) -> str:
    classes = (node.name for node in item.listchain() if isinstance(node, pytest.Class))
    return ".".join([*classes, item.originalname])


def _worst(errors: list[BaseException]) -> BaseException | None:
    failures = (error for error in errors if not isinstance(error, pytest.skip.Exception))
    return next(failures, errors[0] if errors else None)


def _missing_in(item: Any) -> list[Absent]:
    """What its own code names, or it is given, even if it only asks whether that is None."""
    values = list(getattr(getattr(item, "callspec", None), "params", {}).values())
    function = inspect.unwrap(item.function)
    if code := getattr(function, "__code__", None):
        steps = dis.get_instructions(code)
        names = (step.argval for step in steps if step.opname == "LOAD_GLOBAL")
        values += map(function.__globals__.get, names)
    return [value for value in values if type(value) is Absent]


def _unknown_fixtures(item: Any) -> list[str]:
    info = item._fixtureinfo
    known = {"request", *info.name2fixturedefs, *vars(item.module)}
    return [name for name in info.names_closure if name not in known]


def _line_of(test: Any, file: str) -> int:
    code = getattr(inspect.unwrap(test), "__code__", None)
    return code.co_firstlineno if code and code.co_filename == file else 0


def _begins_by_skipping(test: Any) -> bool:
    if _SKIPPING.isdisjoint(getattr(getattr(inspect.unwrap(test), "__code__", 0), "co_names", ())):
        return False
    with suppress(OSError, TypeError, SyntaxError, IndexError):
        function: Any = ast.parse(textwrap.dedent(inspect.getsource(test))).body[0]
        first = function.body[ast.get_docstring(function) is not None]
        called = ast.unparse(first).partition("(")[0]
        is_plain = isinstance(first, ast.Expr | ast.Raise)
        return is_plain and called.removeprefix("raise ") in _SKIPS
    return False


def _says(item: Any, decorator: str) -> bool:
    """Whether the test, or its class, has unittest's decorator of this very name."""
    holders = filter(None, (item.function, item.cls))
    with suppress(OSError, TypeError):
        heads = (inspect.getsource(each).partition("def ")[0] for each in holders)
        return any(f"{decorator}(" in head or "expectedFailure" in head for head in heads)
    return True
