"""Starter code in Python."""

from judge.model.signature import Method, Param, Signature, Type

_NAMES = {"long": "int", "double": "float", "char": "str", "string": "str", "void": "None"}
_NODES = {
    "ListNode": "# A ListNode has .val and .next; the judge defines the class.",
    "TreeNode": "# A TreeNode has .val, .left and .right; the judge defines the class.",
}
_SCRIPT = """import sys


def main() -> None:
    words = sys.stdin.read().split()


if __name__ == "__main__":
    main()
"""


def annotation(type: Type) -> str:
    name = _NAMES.get(type.kind, type.kind)
    if type.element:
        name = f"list[{annotation(type.element)}]"
    return f"{name} | None" if type.nullable or type.kind in _NODES else name


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    methods = list(signature.methods)
    if signature.constructor is not None:
        methods.insert(0, Method("__init__", signature.constructor, Type("void")))
    if signature.class_name:
        bodies = (_definition(method, signature, "    ") for method in methods)
        code = f"class {signature.class_name}:\n" + "\n".join(bodies)
    else:
        code = _definition(methods[0], signature, "")
    notes = "".join(f"{note}\n" for name, note in _NODES.items() if name in code)
    return notes + code


def _definition(method: Method, signature: Signature, indent: str) -> str:
    params = ["self"] * bool(indent) + [_param(param) for param in method.params]
    lines = [f"def {method.name}({', '.join(params)}) -> {annotation(method.returns)}:"]
    if signature.changes:
        lines.append(f"    # Change {signature.changes} in place, and return nothing.")
    return "".join(f"{indent}{line}\n" for line in [*lines, "    pass"])


def _param(param: Param) -> str:
    return f"{param.name}: {annotation(param.type)}"
