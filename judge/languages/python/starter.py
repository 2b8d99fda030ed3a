"""Starter code in Python."""

from judge.languages.starters import node_notes
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.nodes import Nodes
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array

_NAMES = {"long": "int", "double": "float", "char": "str", "string": "str", "void": "None"}
_SCRIPT = """import sys


def main() -> None:
    words = sys.stdin.read().split()


if __name__ == "__main__":
    main()
"""


def annotation(type: Type) -> str:
    name = _NAMES.get(type.name, type.name)
    if isinstance(type, Array):
        name = f"list[{annotation(type.item)}]"
    return f"{name} | None" if type.nullable or isinstance(type, Nodes) else name


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    methods = list(signature.methods)
    if signature.constructor is not None:
        methods.insert(0, Method("__init__", signature.constructor, Void()))
    if signature.class_name:
        bodies = (_definition(method, signature, "    ") for method in methods)
        code = f"class {signature.class_name}:\n" + "\n".join(bodies)
    else:
        code = _definition(methods[0], signature, "")
    return node_notes(signature, "#", dot=".") + code


def _definition(method: Method, signature: Signature, indent: str) -> str:
    params = ["self"] * bool(indent) + [_param(param) for param in method.params]
    lines = [f"def {method.name}({', '.join(params)}) -> {annotation(method.returns)}:"]
    if signature.changes:
        lines.append(f"    # Change {signature.changes} in place, and return nothing.")
    return "".join(f"{indent}{line}\n" for line in [*lines, "    pass"])


def _param(param: Param) -> str:
    return f"{param.name}: {annotation(param.type)}"
