"""The loop that answers the judge's requests. `judge/languages/outcomes.py` gives the replies."""

import _thread
import gc
import io
import json
import os
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any, NoReturn

from judge.languages.python.inside import channel, diagnosis, interpreter, nodes, reports, state
from judge.languages.python.inside.modules import Modules, compile_files
from judge.languages.python.inside.script import run_script
from judge.languages.python.inside.statements import NoInput

# Our own references, so that a solution that rebinds these names does no harm by accident.
_exit = os._exit
_decode = json.JSONDecoder().raw_decode


def _plain(value: Any) -> Any:
    if type(value).__module__ == "numpy":
        return value.tolist()
    shown = f": {value!r:.60}" if isinstance(value, set | frozenset | bytes | range) else ""
    raise nodes.Unrepresentable(f"a value of type {type(value).__name__}{shown}")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def warm(given: str, packages: str, *package_folders: str) -> None:
    channel.listen()
    interpreter.prepare(given, [name for name in packages.split(",") if name], package_folders)


def main() -> NoReturn:
    setup = _decode(channel.request())[0]
    greeting = "null"
    if "files" in setup:
        try:
            entry = _entry_of(setup["signature"]) if setup["mode"] == "call" else ""
            setup["compiled"], leaks = compile_files(setup["files"], setup["main"], entry)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            report = reports.describe(error, setup["files"])
            if isinstance(error, RecursionError | MemoryError):
                report["message"] = "the source is nested too deeply to compile"
            channel.reply("error", _encode(report))
            _exit(1)
        greeting = _encode([setup["compiled"], leaks])
    submission = Modules(setup["compiled"], setup["main"])
    channel.files.update(submission.files)
    if setup["mode"] == "script" and "files" not in setup:
        run_script(submission, setup)
    sys.argv = [setup["main"]]
    channel.reply("ok", greeting)
    if setup["mode"] == "driven":
        _serve(_driven(submission, setup["modules"]))
    _serve(_Caller(submission, setup.get("signature", {})).answer)


def _entry_of(signature: dict[str, Any]) -> str:
    return str(signature["class_name"] or signature["methods"][0]["name"]) if signature else ""


def _serve(answer: Callable[[str], tuple[str, str]]) -> NoReturn:
    no_input = NoInput(0, closefd=False)
    stdin = io.TextIOWrapper(io.BufferedReader(no_input))
    while True:
        request = channel.request()
        no_input.reads = 0
        # One stream keeps what is printed in order.
        sys.stdin, sys.stdout, sys.stderr = stdin, channel.STREAMS[1], channel.STREAMS[1]
        channel.thread_errors.clear()
        try:
            channel.reply(*answer(request))
        except nodes.Unrepresentable as error:
            channel.reply("invalid", _encode(str(error)))
        except BaseException as error:
            channel.report(channel.thread_errors[0] if channel.thread_errors else error)


class _Caller:
    def __init__(self, submission: Modules, signature: dict[str, Any]) -> None:
        self._submission, self._signature = submission, signature
        self._methods = {method["name"]: method for method in signature.get("methods", ())}
        self._entry = _entry_of(signature)
        self._with_nodes = any(
            nodes.has_nodes(type)
            for method in self._methods.values()
            for type in (method["returns"], *(param["type"] for param in method["params"]))
        )

    def answer(self, request: str) -> tuple[str, str]:
        state.reset()
        module = self._submission.new_module("solution")
        scope, skipped = vars(module), self._submission.skipped
        try:
            self._submission.run(module)
            restored = self._submission.shadowed.restore(scope)
            if request != "check\n":
                return "ok", self._answer(scope, request)
            if fault := diagnosis.shortfall(scope, self._signature):
                skipped.raise_for(self._entry)
                return "missing", _encode(fault)
            failures = [reports.describe(error, channel.files) for error in skipped.errors]
            return "ok", _encode(failures + restored)
        except NameError as error:
            skipped.raise_for(error.name)
            raise
        finally:
            # Now, and not when the collector gets to it in some later case.
            skipped.clear()
            if not _thread._count():
                scope.clear()

    def _answer(self, scope: dict[str, Any], request: str) -> str:
        """See `judge/languages/running/stages.py`."""
        if self._entry not in scope:
            raise NameError(f"name '{self._entry}' is not defined", name=self._entry)
        if request != "stages\n":
            return _answer_text(self._call(scope, self._arguments(request, scope))())
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            args = self._arguments(_next_stage(), scope)
            # Or the solution's first collection would go through them all.
            gc.freeze()
        finally:
            if was_collecting:
                gc.enable()
        _next_stage()
        answer = self._call(scope, args)
        _next_stage()
        return _answer_text(answer())

    def _arguments(self, request: str, scope: dict[str, Any]) -> list[Any]:
        args: list[Any] = _decode(request)[0]
        if not self._with_nodes:
            return args
        if (constructor := self._signature["constructor"]) is None:
            return _built(args, next(iter(self._methods.values()))["params"], scope)
        calls = [[n, *_built(rest, self._methods[n]["params"], scope)] for n, *rest in args[-1]]
        return [*_built(args[:-1], constructor, scope), calls]

    def _call(self, scope: dict[str, Any], args: list[Any]) -> Callable[[], Any]:
        """What it gives makes the answer plain, which is no longer the solution's work."""
        class_name = self._signature["class_name"]
        if self._signature["constructor"] is None:
            (name,) = self._methods
            function = getattr(scope[class_name](), name) if class_name else scope[name]
            return partial(nodes.flatten, *self._invoke(function, name, args))
        target, results = scope[class_name](*args[:-1]), []
        for name, *rest in args[-1]:
            result = nodes.flatten(*self._invoke(getattr(target, name), name, rest))
            # A later call may change the very list that this one returned.
            results.append(_decode(_answer_text(result))[0] if isinstance(result, list) else result)
        return lambda: results

    def _invoke(self, function: Any, name: str, args: list[Any]) -> tuple[Any, nodes.Type]:
        method = self._methods[name]
        result = function(*args)
        if result is None and channel.thread_errors:
            raise channel.thread_errors[0]
        if method["returns"]["kind"] != "void":
            return result, method["returns"]
        for param, arg in zip(method["params"], args, strict=True):
            if param["name"] == self._signature["changes"]:
                return arg, param["type"]
        return None, method["returns"]


def _next_stage() -> str:
    channel.reply("next", "null")
    return channel.request()


def _built(args: list[Any], params: list[dict[str, Any]], scope: dict[str, Any]) -> list[Any]:
    return [nodes.build(arg, param["type"], scope) for arg, param in zip(args, params, strict=True)]


def _answer_text(value: Any) -> str:
    try:
        return _encode(value)
    except RecursionError:
        raise nodes.Unrepresentable("a value that is nested too deeply") from None
    except ValueError as error:
        if "ircular" in str(error):
            raise nodes.Unrepresentable("a value that contains itself") from None
        what = repr(value) if isinstance(value, float) else "a value with inf or nan in it"
        raise nodes.Unrepresentable(what) from None
    except TypeError:
        raise nodes.Unrepresentable("a dict") from None


def _driven(submission: Modules, texts: dict[str, str]) -> Callable[[str], tuple[str, str]]:
    for name, text in texts.items():
        driver = sys.modules[name] = ModuleType(name)
        exec(compile(text, f"<{name}>", "exec"), vars(driver))
    loaded: list[ModuleType] = []

    def answer(request: str) -> tuple[str, str]:
        if not loaded:
            state.reset()
            module = submission.new_module("jury")
            submission.run(module)
            loaded.append(module)
        pause = _next_stage if request == "stages\n" else lambda: request
        name, *args = _decode(pause())[0]
        pause()
        result = getattr(driver, name)(loaded[0], *args)
        pause()
        return "ok", _answer_text(result)

    return answer
