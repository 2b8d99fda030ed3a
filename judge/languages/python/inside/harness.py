"""The loop that answers the judge's requests. `judge/languages/outcomes.py` gives the replies."""

import _thread
import gc
import io
import json
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from judge.languages.python.inside import (
    channel,
    diagnosis,
    free_names,
    interpreter,
    nodes,
    reports,
    salvage,
    state,
    structures,
)
from judge.languages.python.inside.calling import Calling
from judge.languages.python.inside.modules import Modules, compile_files
from judge.languages.python.inside.printing import Recorder
from judge.languages.python.inside.script import run_script
from judge.languages.python.inside.statements import NoInput

# Our own references, so that a solution that rebinds these names does no harm by accident.
_exit = os._exit
_decode = json.JSONDecoder().raw_decode


def _plain(value: Any) -> Any:
    if type(value).__module__ == "numpy":
        return value.tolist()
    if isinstance(value, BaseException):
        raise nodes.Unrepresentable(f"the exception {value!r:.60}; write 'raise', not 'return'")
    shown = f": {value!r:.60}" if isinstance(value, set | frozenset | bytes | range) else ""
    raise nodes.Unrepresentable(f"a value of type {type(value).__name__}{shown}")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def warm(given: str, packages: str, *package_folders: str) -> None:
    channel.listen()
    interpreter.prepare(given, [name for name in packages.split(",") if name], package_folders)


def main() -> NoReturn:
    setup = _decode(channel.request())[0]
    if setup["mode"] == "free names":
        channel.reply("ok", _encode(free_names.free_names(setup["files"])))
        _exit(0)
    signature, greeting = setup.get("signature"), "null"
    entries = _entries(signature) if signature else []
    broken: list[dict[str, Any]] = []
    if "files" in setup:
        files, name = setup["files"], setup["main"]
        try:
            if setup.get("salvages"):
                files[name], broken = salvage.salvaged(
                    files[name], [m["name"] for m in signature["methods"]]
                )
            setup["compiled"], leaks = compile_files(files, name, " ".join(entries))
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            report = reports.describe(error, files)
            if isinstance(error, RecursionError | MemoryError):
                report["message"] = "the source is nested too deeply to compile"
            channel.reply("error", _encode(report))
            _exit(1)
        greeting = _encode([setup["compiled"], leaks])
    recorder = None
    if signature and any(method["prints"] for method in signature["methods"]):
        recorder = Recorder(signature["output"])
        vars(sys).update(stdout=recorder.stream, __stdout__=recorder.stream)
    submission = Modules(setup["compiled"], setup["main"], setup.get("strict", False), entries)
    channel.files.update(submission.files)
    if setup["mode"] == "script" and "files" not in setup:
        run_script(submission, setup)
    sys.argv = [setup["main"]]
    channel.reply("ok", greeting)
    if setup["mode"] == "driven":
        _serve(_driven(submission, setup["modules"]))
    if signature:
        _serve(_Caller(submission, signature, recorder, broken).answer)
    channel.request()
    _exit(0)


def _entries(signature: dict[str, Any]) -> list[str]:
    """The names at the top level by which a solution is called."""
    name = signature["class_name"]
    return [name] if name else [method["name"] for method in signature["methods"]]


def _serve(answer: Callable[[str], tuple[str, str]]) -> NoReturn:
    no_input = NoInput(0, closefd=False)
    stdin, stdout = io.TextIOWrapper(io.BufferedReader(no_input)), sys.stdout
    while True:
        request = channel.request()
        no_input.reads = 0
        # One stream keeps what is printed in order.
        sys.stdin, sys.stdout, sys.stderr = stdin, stdout, channel.STREAMS[1]
        channel.thread_errors.clear()
        try:
            channel.reply(*answer(request))
        except nodes.Unrepresentable as error:
            channel.reply("invalid", _encode(str(error)))
        except BaseException as error:
            channel.report(channel.thread_errors[0] if channel.thread_errors else error)


class _Missing(Exception):
    """One of several functions."""


class _Caller:
    def __init__(
        self,
        submission: Modules,
        signature: dict[str, Any],
        recorder: Recorder | None,
        broken: list[dict[str, Any]],
    ) -> None:
        self._submission, self._signature, self._broken = submission, signature, broken
        self._calling = Calling(signature, channel.files, recorder, channel.thread_errors)
        self._entries = _entries(signature)

    def answer(self, request: str) -> tuple[str, str]:
        state.reset()
        module = self._submission.new_module("solution")
        scope, skipped = vars(module), self._submission.skipped
        try:
            self._submission.run(module)
            restored = self._submission.shadowed.restore(scope)
            if request != "check\n":
                return "ok", self._answer(scope, request)
            faults = diagnosis.shortfalls(scope, self._signature)
            if all(faults):
                skipped.raise_for(self._entries[0])
                return "missing", _encode(faults[0])
            missing = [{"kind": "missing", "message": fault} for fault in faults if fault]
            failures = [reports.describe(error, channel.files) for error in skipped.errors]
            return "ok", _encode(self._broken + missing + failures + restored)
        except _Missing as fault:
            return "missing", _encode(str(fault))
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
        if not self._signature["several"] and (entry := self._entries[0]) not in scope:
            raise NameError(f"name '{entry}' is not defined", name=entry)
        if request != "stages\n":
            return _answer_text(self._calling.call(self._arguments(request, scope), scope)())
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
        answer = self._calling.call(args, scope)
        _next_stage()
        return _answer_text(answer())

    def _arguments(self, request: str, scope: dict[str, Any]) -> list[Any]:
        args: list[Any] = _decode(request)[0]
        if self._signature["several"]:
            method = self._calling.method_of(args)
            if fault := diagnosis.shortfall(scope, self._signature, [method]):
                self._submission.skipped.raise_for(self._signature["class_name"] or method["name"])
                raise _Missing(fault)
        return self._calling.arguments(args, scope)


def _next_stage() -> str:
    channel.reply("next", "null")
    return channel.request()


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
    # The server has forgotten our package, and the driver imports this.
    sys.modules[structures.__name__] = structures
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
