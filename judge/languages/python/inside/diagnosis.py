"""Saying how a source falls short of its signature: what was expected, and what was found."""

from types import FunctionType
from typing import Any

_VARARGS = 0x04


def shortfalls(scope: dict[str, Any], signature: dict[str, Any]) -> list[str | None]:
    """One for each of several functions, or else one for the whole."""
    methods = signature["methods"]
    parts = [[method] for method in methods] if signature["several"] else [methods]
    return [shortfall(scope, signature, part) for part in parts]


def shortfall(
    scope: dict[str, Any], signature: dict[str, Any], methods: list[dict[str, Any]]
) -> str | None:
    class_name, first = signature["class_name"], methods[0]
    if class_name is None and callable(scope.get(first["name"])):
        return _arity(scope[first["name"]], first["name"], _names(first), bound=False)
    classes, functions = _defined(scope, type), _defined(scope, FunctionType)
    # Those are not this one under a wrong name.
    others = {each["name"] for each in signature["methods"] if each not in methods}
    nothing = "no such " if others else "no "
    if class_name is None:
        functions = [name for name in functions if name not in others]
        expected = f"expected a function {_header(first['name'], _names(first))}"
        for name in classes:
            if hasattr(scope[name], first["name"]):
                return f"{expected}, but found it inside class {name}; move it out of the class"
        return f"{expected}, but {_found(first['name'], functions, nothing + 'function')}"

    found = scope.get(class_name)
    if not isinstance(found, type):
        expected = f"expected a class {class_name}"
        if first["name"] in functions:
            header = _header(first["name"], ["self", *_names(first)])
            return (
                f"{expected} with a method {header}, but found a plain function {first['name']} "
                "and no such class; put the function inside the class"
            )
        return f"{expected}, but {_found(class_name, classes, 'no class')}"

    wanted = [param["name"] for param in signature["constructor"] or ()]
    if fault := _arity(found.__init__, "__init__", wanted, bound=True):  # type: ignore[misc]
        return fault
    for method in methods:
        name = method["member"]
        if method["access"] != "call":
            if fault := _property_fault(found, name, method["access"]):
                return fault
            continue
        if not callable(getattr(found, name, None)):
            expected = f"expected a method {_header(name, ['self', *_names(method)])}"
            if name in functions:
                return f"{expected} in class {class_name}, but found it outside; indent it"
            defined = [
                key
                for key in vars(found)
                if callable(getattr(found, key)) and key[:2] != "__" and key not in others
            ]
            return (
                f"{expected} in class {class_name}, but {_found(name, defined, nothing + 'method')}"
            )
        member = next((vars(base)[name] for base in found.__mro__ if name in vars(base)), None)
        if fault := _arity(member, name, _names(method), bound=True):
            return fault
    return None


def _property_fault(owner: type, name: str, access: str) -> str | None:
    """An attribute that `__init__` sets will do, so only a case can tell that there is none."""
    member = getattr(owner, name, None)
    if isinstance(member, FunctionType):
        return f"expected {name} to be a property, but found a method; write @property above it"
    if access == "set" and isinstance(member, property) and member.fset is None:
        return f"expected the property {name} to have a setter; add one with @{name}.setter"
    return None


def _defined(scope: dict[str, Any], kind: type) -> list[str]:
    return [
        name
        for name, value in scope.items()
        if isinstance(value, kind) and value.__module__ == scope.get("__name__")
    ]


def _names(method: dict[str, Any]) -> list[str]:
    return [param["name"] for param in method["params"]]


def _header(name: str, params: list[str] | tuple[str, ...]) -> str:
    return f"{name}({', '.join(params)})"


def _found(wanted: str, names: list[str], nothing: str) -> str:
    import difflib

    plain = {name.replace("_", "").lower(): name for name in names}
    if close := difflib.get_close_matches(wanted.replace("_", "").lower(), plain, 1, 0.75):
        return f"found {plain[close[0]]}; rename it to {wanted}"
    return f"found only {', '.join(names[:6])}" if names else f"found {nothing}"


def _arity(function: Any, name: str, wanted: list[str], bound: bool) -> str | None:
    # Of anything but a plain function we can't be sure, and the call itself will tell.
    if type(function) is not FunctionType:
        return None
    code = function.__code__
    params = code.co_varnames[: code.co_argcount]
    given = len(wanted) + bound
    fewest = len(params) - len(function.__defaults__ or ())
    if fewest <= given and (given <= len(params) or code.co_flags & _VARARGS):
        return None
    expected = _header(name, ["self"] * bound + wanted)
    fault = f"expected {expected}, but found {_header(name, params)}"
    lacks_self = bound and len(params) == len(wanted) and "self" not in params
    return f"{fault}; a method needs self as its first parameter" if lacks_self else fault
