"""Answering the judge's requests: see `judge/suites/running.py`."""

import _thread
import binascii
import json
import marshal
import os
import sys
import tempfile
import unittest.mock  # noqa: F401 - imported once, before any fork
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any, NoReturn

import pytest
from gradescope_utils.autograder_utils import decorators, files  # noqa: F401

from judge.languages.python.inside import channel, interpreter, reports, state
from judge.suites.python.inside import children, doctests, results, watch
from judge.suites.python.inside.compiling import compile_tests
from judge.suites.python.inside.loading import Fault, Loader
from judge.suites.python.inside.pytests import PytestSession
from judge.suites.python.inside.results import Ending

# Our own references, so that a solution that rebinds these names does no harm by accident.
_decode, _encode = json.JSONDecoder().raw_decode, json.JSONEncoder().encode
_RECURSION_LIMIT = 1000


class SuiteRunner:
    def __init__(self, packages: list[str]) -> None:
        self._pytest = PytestSession([name for name in packages if name.startswith("pytest_")])
        children.install()
        doctests.install()
        files.check_submitted_files.__defaults__ = (".",)
        watch.libraries += [*sys.path, "<frozen "]
        watch.guard_framework()
        state.reset()
        # Tests may count on the limit that their own runner has.
        sys.setrecursionlimit = interpreter.set_recursion_limit

    def serve(self) -> NoReturn:
        setup = _decode(channel.request())[0]
        if "compile" in setup:
            compiled = {name: compile_tests(name, text) for name, text in setup["compile"].items()}
            _answer(binascii.b2a_base64(marshal.dumps(compiled)).decode())
        else:
            self._enter(setup)
            _answer(None)
        while True:
            request = _decode(channel.request())[0]
            if "list" in request:
                _answer(self._listing(request["list"]))
                continue
            try:
                result = self._load(request["load"]) if "load" in request else self._run(request)
                reply = results.describe(result, self._own_files)
            except BaseException as error:
                reply = results.describe(Ending(error), self._own_files) | {"is_spoiled": True}
            if reply["status"] == "memory" or (reply["status"] != "passed" and _thread._count()):
                reply["is_spoiled"] = True
            _answer(reply | {"secret": setup["secret"]})

    def _enter(self, setup: dict[str, Any]) -> None:
        root = os.getcwd()
        self._own_files, self._waiting = set(setup["own_files"]), setup["tests"]
        compiled = marshal.loads(binascii.a2b_base64(setup["compiled"]))
        channel.files.update(dict.fromkeys([*self._own_files, *compiled, *setup["provided"]]))
        children.own_files.update(f"{root}/{name}" for name in self._own_files)
        watch.teachers_files.update(compiled, setup["provided"])
        watch.trusted_modules.update(setup["trusted"])
        results.units.update(setup["units"])
        results.folder[:] = [root]
        for name in [name for name in sys.modules if name.partition(".")[0] in results.units]:
            del sys.modules[name]
        self._loader = Loader(compiled, self._own_files, results.units)
        sys.meta_path.insert(0, self._loader)
        self._compile_own(setup["main"], root)
        state.reset()
        sys.setrecursionlimit(_RECURSION_LIMIT)
        sys.path[:0] = dict.fromkeys(os.path.normpath(f"{root}/{each}") for each in setup["path"])
        sys.argv, sys.stderr = ["pytest"], sys.stdout
        tempfile.tempdir = os.environ["TMPDIR"] = f"{root}/.tmp"
        os.mkdir(tempfile.tempdir)
        self._pytest.enter(self._loader, set(compiled), setup["settings"])
        self._tests: PytestSession | doctests.Doctests = self._pytest
        if setup["doctests"]:
            texts, modules = setup["doctests"]
            flags = setup["settings"].get("doctest_optionflags", [])
            self._tests = doctests.Doctests(texts, modules, flags)

    def _compile_own(self, main: str | None, root: str) -> None:
        """Files here are compiled under their short names, which is how reports know them."""
        plain = SourceFileLoader.get_code
        ready: dict[str, CodeType] = {}

        def code_of(file: str) -> CodeType:
            if file not in ready:
                with open(f"{root}/{file}", encoding="utf-8") as source:
                    ready[file] = compile(source.read(), file, "exec", dont_inherit=True)
            return ready[file]

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            file = os.path.abspath(loader.path).removeprefix(f"{root}/")
            return code_of(file) if file in channel.files else plain(loader, name)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        try:
            if main:
                code_of(main)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            channel.reply("syntax", _encode(reports.describe(error, channel.files)))
            os._exit(1)

    def _load(self, file: str) -> Ending:
        self._tests.collect(file)
        return Ending()

    def _run(self, request: dict[str, Any]) -> Ending:
        test = request["test"]
        del self._waiting[: self._waiting.index(test) + 1]
        result = self._tests.run(test, next(iter(self._waiting), None))
        faults = self._loader.faults.get(test["file"], [])
        if result is None:
            name = test["function"].partition(".")[0]
            causes = [fault.error for fault in faults if name in fault.names]
            causes += filter(None, [self._tests.collection_error])
            causes += [fault.error for fault in faults]
            return Ending(next(iter(causes), LookupError("this test was not found with your code")))
        star = next((fault for fault in faults if fault.names == ("*",)), None)
        return Ending(star.error) if star and isinstance(result.error, NameError) else result

    def _listing(self, file: str) -> dict[str, Any]:
        try:
            tests, error = list(self._tests.listed(file)), self._tests.collection_error
        except BaseException as raised:
            tests, error = [], raised
        faults = [(name, fault) for name, each in self._loader.faults.items() for fault in each]
        if error:
            faults.append((file, Fault(error, (), "", 0, False)))
        return {"tests": tests, "faults": [_described(*each) for each in faults]}


def _described(file: str, fault: Fault) -> dict[str, Any]:
    return {
        "file": file,
        "line": fault.line,
        "names": fault.names,
        "syntax": fault.syntax,
        "report": reports.describe(fault.error, channel.files),
        "wants_a_solution": _is_for_want_of_a_unit(fault.error) or fault.used_missing,
    }


def _is_for_want_of_a_unit(error: BaseException) -> bool:
    if isinstance(error, FileNotFoundError):
        return os.path.basename(str(error.filename)) in {f"{name}.py" for name in results.units}
    if isinstance(error, pytest.skip.Exception):
        return any(f"No module named {name!r}" in str(error) for name in results.units)
    return isinstance(error, ModuleNotFoundError) and error.name in results.units


def _answer(value: object) -> None:
    channel.reply("ok", _encode(value))
