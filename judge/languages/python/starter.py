"""Starter code in Python."""

from judge.languages.starters import node_notes, own_exceptions, reply_notes
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.keyed import Map, Set
from judge.values.types.nodes import Nodes
from judge.values.types.records import Tuple
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array
from judge.values.types.variables import TypeVariable

_NAMES = {"long": "int", "double": "float", "char": "str", "string": "str", "void": "None"}
_NAMES |= {"bigint": "int"}
_SCRIPT = """import sys


def main() -> None:
    words = sys.stdin.read().split()


if __name__ == "__main__":
    main()
"""


def annotation(type: Type, as_key: bool = False) -> str:
    name = _NAMES.get(type.name, type.name)
    if isinstance(type, TypeVariable):
        name = type.letter
    elif isinstance(type, Map):
        name = f"dict[{annotation(type.key, True)}, {annotation(type.value)}]"
    elif isinstance(type, Set):
        name = f"{'frozen' * as_key}set[{annotation(type.item, True)}]"
    elif isinstance(type, Tuple):
        name = f"tuple[{', '.join(annotation(part, as_key) for part in type.parts)}]"
    elif isinstance(type, Array):
        item = annotation(type.item, as_key)
        name = f"tuple[{item}, ...]" if as_key else f"list[{item}]"
    return f"{name} | None" if type.nullable or isinstance(type, Nodes) else name


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    written = signature.as_written
    methods = list(written.methods)
    if written.constructor is not None:
        methods.insert(0, Method("__init__", written.constructor, Void(), raises=written.raises))
    head = node_notes(signature, "#", dot=".") + _own_exceptions(signature)
    if not signature.class_name:
        return head + "\n\n".join(_definition(method, "") for method in methods)
    base = ""
    if signature.template:
        letters = signature.template.letters
        variables = "".join(f'{letter} = TypeVar("{letter}")\n' for letter in letters)
        head = f"from typing import Generic, TypeVar\n\n{variables}\n\n{head}"
        base = f"(Generic[{', '.join(letters)}])"
    bodies = (_definition(method, "    ") for method in methods)
    return f"{head}class {signature.class_name}{base}:\n" + "\n".join(bodies)


def _own_exceptions(signature: Signature) -> str:
    names = own_exceptions(signature, "python")
    return "".join(f"class {name}(Exception):\n    pass\n\n\n" for name in names)


def _definition(method: Method, indent: str) -> str:
    params = ["self"] * bool(indent) + [_param(param) for param in method.params]
    lines = {"call": [], "get": ["@property"], "set": [f"@{method.member}.setter"]}[method.access]
    lines += [f"def {method.member}({', '.join(params)}) -> {annotation(method.returns)}:"]
    if method.changes:
        lines.append(f"    # Change {method.changes} in place, and return nothing.")
    lines += [f"    # {note}" for note in reply_notes(method, "python", "raise")]
    return "".join(f"{indent}{line}\n" for line in [*lines, "    pass"])


def _param(param: Param) -> str:
    return f"{param.name}: {annotation(param.type)}"
