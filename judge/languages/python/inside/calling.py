"""Calling what a signature names, and making JSON's values of what it gives."""

import json
from collections.abc import Callable, Container
from functools import partial
from typing import Any

from judge.languages.python.inside.nodes import Unrepresentable, has_nodes
from judge.languages.python.inside.structures import Plainer, built, from_numpy, is_structured

_encode, _decode = json.JSONEncoder(default=from_numpy).encode, json.JSONDecoder().raw_decode

Method = dict[str, Any]
Later = Callable[[], Any]
"""Gives the answer, which is no longer the solution's work."""

_MOST_DETAILS = 100
"""In one run of calls. More could take a right answer over the limit on output."""
_MUTABLE = (list, tuple, dict)
_ACCIDENTS = (MemoryError, RecursionError, SyntaxError, Unrepresentable)
"""Unless they are named, these count as none of the classes that they extend."""


class Calling:
    """`judge/languages/description.py` gives the signature."""

    def __init__(
        self,
        signature: dict[str, Any],
        files: Container[str],
        recorder: Any = None,
        thread_errors: list[BaseException] | None = None,
    ) -> None:
        self._signature, self._files, self._recorder = signature, files, recorder
        self._thread_errors = [] if thread_errors is None else thread_errors
        self._methods = {method["name"]: method for method in signature["methods"]}
        self._raised = 0
        self._plain = Plainer(signature["strict"]).plain
        params = [param for method in signature["methods"] for param in method["params"]]
        types = (param["type"] for param in (*params, *(signature["constructor"] or ())))
        self._builds = any(has_nodes(type) or is_structured(type) for type in types)
        self._simple = {
            name: method["returns"]["kind"]
            for name, method in self._methods.items()
            if _is_simple(method) and not signature["strict"]
        }
        """What each method returns whose result can be taken as it is. A run has many calls."""

    def method_of(self, args: list[Any]) -> Method:
        """The one that a case calls, unless it is a run of calls."""
        signature = self._signature
        method: Method = self._methods[args[0]] if signature["several"] else signature["methods"][0]
        return method

    def arguments(self, args: list[Any], scope: dict[str, Any]) -> list[Any]:
        if not self._builds:
            return args
        if (constructor := self._signature["constructor"]) is None:
            skipped = int(self._signature["several"])
            return args[:skipped] + _built(args[skipped:], self.method_of(args)["params"], scope)
        calls = [[n, *_built(rest, self._methods[n]["params"], scope)] for n, *rest in args[-1]]
        return [*_built(args[:-1], constructor, scope), calls]

    def call(self, args: list[Any], scope: dict[str, Any]) -> Later:
        class_name, self._raised = self._signature["class_name"], 0
        if self._signature["constructor"] is None:
            name = (method := self.method_of(args))["name"]
            function = getattr(scope[class_name](), name) if class_name else scope[name]
            return self._invoke(function, method, args[self._signature["several"] :])
        try:
            target = scope[class_name](*args[:-1])
        except BaseException as error:
            if not (raised := self._as_answer(error, self._signature["raises"])):
                raise
            return lambda: raised
        results = []
        for name, *rest in args[-1]:
            method = self._methods[name]
            if name not in self._simple:
                result = self._invoke(_member(target, method), method, rest)()
            elif (result := getattr(target, name)(*rest)) is None and self._thread_errors:
                raise self._thread_errors[0]
            elif self._simple[name] == "void":
                result = None
            # A later call may change the very list that this one returned.
            results.append(_snapshot(result) if isinstance(result, _MUTABLE) else result)
        return lambda: results

    def _invoke(self, function: Any, method: Method, args: list[Any]) -> Later:
        if not (method["raises"] or method["prints"]):
            return self._returned(function, method, args)
        if method["prints"]:
            self._recorder.start()
        try:
            later = self._returned(function, method, args)
            raised = None
        except BaseException as error:
            if not (raised := self._as_answer(error, method["raises"])):
                if method["prints"]:
                    self._recorder.abandon()
                raise
        printed = {"prints": self._recorder.stop()} if method["prints"] else {}
        if raised:
            return lambda: raised | printed
        if method["wraps"]:
            return lambda: {"returns": later(), **printed}
        return lambda: _no_dict(later())

    def _returned(self, function: Any, method: Method, args: list[Any]) -> Later:
        result = function(*args)
        if result is None and self._thread_errors:
            raise self._thread_errors[0]
        if method["returns"]["kind"] != "void":
            return partial(self._plain, result, method["returns"])
        for param, arg in zip(method["params"], args, strict=True):
            if param["name"] == method["changes"]:
                return partial(self._plain, arg, param["type"])
        return lambda: None

    def _as_answer(self, error: BaseException, raises: list[Any]) -> dict[str, Any] | None:
        classes = type(error).__mro__[: 1 if isinstance(error, _ACCIDENTS) else None]
        names = [each.__name__ for each in classes]
        names.insert(0, f"={names[0]}")
        fitting = [answer for name in names for answer, accepted in raises if name in accepted]
        if not fitting:
            return None
        self._raised += 1
        detail = self._detail(error) if self._raised <= _MOST_DETAILS else ""
        return {"raises": fitting[0], "also": fitting[1:], "detail": detail}

    def _detail(self, error: BaseException) -> str:
        link, line = error.__traceback__, 0
        while link:
            line = link.tb_lineno if link.tb_frame.f_code.co_filename in self._files else line
            link = link.tb_next
        try:
            text = str(error)[:200].encode(errors="backslashreplace").decode()
        except Exception:
            text = ""
        return ", ".join(filter(None, [text, f"on line {line}" * bool(line)]))


def _is_simple(method: Method) -> bool:
    is_converted = has_nodes(method["returns"]) or is_structured(method["returns"])
    return method["access"] == "call" and not (method["raises"] or method["prints"] or is_converted)


def _member(target: Any, method: Method) -> Any:
    if method["access"] == "call":
        return getattr(target, method["name"])
    if method["access"] == "set":
        return partial(setattr, target, method["member"])

    def read() -> Any:
        if callable(value := getattr(target, name := method["member"])):
            raise Unrepresentable(f"a method where the value of {name} belongs; add @property")
        return value

    return read


def _snapshot(value: Any) -> Any:
    try:
        return _decode(_encode(value))[0]
    except (TypeError, ValueError, RecursionError):
        # JSON cannot hold it, and that will be said when the answer is written.
        return value


def _no_dict(value: Any) -> Any:
    """It could be taken for an exception."""
    if isinstance(value, dict):
        raise Unrepresentable(f"a dict: {value!r:.60}")
    return value


def _built(args: list[Any], params: list[dict[str, Any]], scope: dict[str, Any]) -> list[Any]:
    return [built(arg, param["type"], scope) for arg, param in zip(args, params, strict=True)]
