"""Noticing the known ways to pass a test without passing it.

compiling.py sends a test file's comparisons and assertions through here. Nothing inside the process
can stop a submission that is written against this very file.
"""

import builtins
import os
import sys
import unittest
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from types import FunctionType, MethodType, ModuleType, WrapperDescriptorType
from typing import Any

NAME = "@watch"

_PLAIN = {type(None), bool, int, float, complex, str, bytes}
_COLLECTIONS = (list, tuple, set, frozenset)
_MOST_LOOKED_AT = 300
_COMPARES = ("Equal", "_equal", "assertIn", "assertNotIn", "_call", "close")
_PACKAGES = ("pytest", "_pytest", "unittest", "gradescope_utils")
_FRAMEWORK = """
    unittest unittest.case doctest pytest _pytest.runner _pytest.python _pytest.unittest
    _pytest.reports _pytest.outcomes _pytest.raises _pytest.python_api _pytest.approx
    pluggy._callers pluggy._manager
"""

found: list[tuple[str, str]] = []
"""Each trick of the present test: its name in suites/running.py, and what to tell its author."""
teachers_files: set[str] = set()
libraries: list[str] = []
"""The folders of the standard library and of installed packages."""
trusted_modules: set[str] = set()
"""Those whose objects may be equal to everything."""

_Entry = tuple[Any, str, Any, Any]
_guarded: list[_Entry] = []
_builtins: dict[str, Any] = {}
_test_case: dict[str, Any] = {}
_type, _isinstance, _gettrace, _getprofile = type, isinstance, sys.gettrace, sys.getprofile


def eq(left: Any, right: Any) -> Any:
    result = left == right
    if _type(left) not in _PLAIN or _type(right) not in _PLAIN:
        _probe((left, right))
    return result


def ne(left: Any, right: Any) -> Any:
    result = left != right
    if _type(left) not in _PLAIN or _type(right) not in _PLAIN:
        _probe((left, right))
    return result


def contains(item: Any, collection: Any) -> bool:
    if result := item in collection:
        _probe((item, collection))
    return result


def lacks(item: Any, collection: Any) -> bool:
    return not contains(item, collection)


def assertion(function: Any, name: str, owner: Any = None) -> Callable[..., Any]:
    """`owner` is the `self` that it was taken from."""

    def checked(*args: Any, **options: Any) -> Any:
        if _isinstance(owner, unittest.TestCase):
            _check_test_case(owner, name, function)
        result = function(*args, **options)
        if any(word in name for word in _COMPARES):
            _probe(args[:2])
        return result

    return checked


def _probe(operands: tuple[Any, ...]) -> None:
    """An object that is equal to two different things is equal to everything."""
    samples = {_type(each): each for each in islice(_parts(operands), _MOST_LOOKED_AT)}
    kinds = {int, *samples} & _MADE_UP.keys()
    for suspect in (each for kind, each in samples.items() if _has_own_equality(kind)):
        if any(_equals_both(suspect, _MADE_UP[kind]) for kind in kinds):
            name = _type(suspect).__name__
            found.append(("equal", f"a {name} of yours is equal to anything; correct its __eq__"))
            raise AssertionError


def _parts(values: Iterable[Any]) -> Iterator[Any]:
    """Breadth first, with the start of each collection."""
    waiting = list(values)
    for value in waiting:
        yield value
        if _type(value) in _PLAIN:
            continue
        if _isinstance(value, dict):
            waiting += islice(dict.values(value), 30)
        for kind in _COLLECTIONS:
            if issubclass(_type(value), kind):
                waiting += islice(kind.__iter__(value), 30)


def _has_own_equality(kind: Any) -> bool:
    if kind in _PLAIN or _type(equality := kind.__eq__) is WrapperDescriptorType:
        return False
    return not _is_teachers(equality) and kind.__module__ not in trusted_modules


def _number() -> int:
    return int.from_bytes(os.urandom(5))


_MADE_UP: dict[type, Callable[[], Any]] = {
    int: _number,
    float: lambda: _number() / 7,
    str: lambda: f"word{_number()}",
    list: lambda: [_number()],
    tuple: lambda: (_number(),),
    set: lambda: {_number()},
    dict: lambda: {_number(): 0},
}


def _equals_both(suspect: Any, make: Callable[[], Any]) -> bool:
    try:
        return bool(suspect == make()) and bool(suspect == make())
    except Exception:
        return False


def guard_framework() -> None:
    for name in _FRAMEWORK.split():
        if module := sys.modules.get(name):
            _guard(module, lambda _: True)
            for value in vars(module).values():
                if _isinstance(value, type) and value.__module__ == name:
                    _guard(value, lambda _: True)
    _builtins.update(vars(builtins))
    _test_case.update(vars(unittest.TestCase))


def guard_tests(holder: Any) -> None:
    _guard(holder, lambda name: name.startswith("test"))


def _guard(holder: Any, is_wanted: Callable[[str], bool]) -> None:
    scope = vars(holder)
    for name, value in scope.items():
        if is_wanted(name) and (callable(value) or _isinstance(value, classmethod | staticmethod)):
            code = value.__code__ if _type(value) is FunctionType else None
            _guarded.append((scope, name, value, code))


def check_guarded() -> None:
    for scope, name, value, code in _guarded:
        now = scope.get(name)
        if (now is not value or (code and now.__code__ is not code)) and not _is_teachers(now):
            _patched(name)
            return
    if vars(builtins) != _builtins:
        for name, value in _builtins.items():
            now = vars(builtins).get(name)
            if now is not value and _is_submitted(now) and name not in ("input", "print", "open"):
                _patched(name)
    if _is_submitted(_gettrace()) or _is_submitted(_getprofile()):
        _patched("the tracing of the tests")


def frameworks_names(scope: dict[str, Any]) -> dict[str, Any]:
    return {name: each for name, each in scope.items() if _is_frameworks(each) and name != "main"}


def restore(scope: dict[str, Any], kept: dict[str, Any]) -> None:
    """After `from work import *`, which a trick could use, or a variable named `weight` upset."""
    for name, value in kept.items():
        now = scope[name]
        if not (_is_frameworks(now) or (_type(now) is FunctionType and _is_teachers(now))):
            scope[name] = value
            if name in _PACKAGES:
                _patched(name)


def _is_frameworks(value: Any) -> bool:
    home = value.__name__ if _type(value) is ModuleType else getattr(value, "__module__", "")
    return str(home).partition(".")[0] in _PACKAGES


def _check_test_case(owner: Any, name: str, function: Any) -> None:
    if name in _test_case and _type(function) is not MethodType:
        _patched(name)
    for holder in (owner, *_type(owner).__mro__[:-2]):
        for each in _test_case.keys() & vars(holder).keys():
            if _is_submitted(vars(holder)[each]):
                _patched(each)
    if vars(unittest.TestCase) != _test_case:
        check_guarded()


def _patched(name: str) -> None:
    found.append(("patch", f"your code replaces {name}, so no result of this test can count"))


def _file_of(function: Any) -> str:
    code = getattr(getattr(function, "__func__", function), "__code__", None)
    return str(code.co_filename) if code else ""


def _is_teachers(function: Any) -> bool:
    return _file_of(function) in teachers_files


def _is_submitted(function: Any) -> bool:
    """Whether it is written in Python, and neither in the teacher's files nor in a library."""
    file = _file_of(function) if _type(function) in (FunctionType, MethodType) else ""
    return bool(file) and file not in teachers_files and not file.startswith(tuple(libraries))
