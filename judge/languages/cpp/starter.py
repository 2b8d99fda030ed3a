"""A signature as C++ writes it."""

from judge.model.signature import NODES, Method, Param, Signature, Type

_NAMES = {"long": "long long", "ListNode": "ListNode*", "TreeNode": "TreeNode*"}
_NODES = {
    "ListNode": "// A ListNode has val and next; the judge defines the struct.\n",
    "TreeNode": "// A TreeNode has val, left and right; the judge defines the struct.\n",
}
_HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n\n"
_SCRIPT = "int main() {\n    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n}\n"


def type_name(type: Type, std: str = "") -> str:
    name = f"{std}string" if type.kind == "string" else _NAMES.get(type.kind, type.kind)
    if type.element:
        name = f"{std}vector<{type_name(type.element, std)}>"
    return f"{std}optional<{name}>" if type.nullable and type.kind not in NODES else name


def declaration(method: Method) -> str:
    return f"{type_name(method.returns)} {method.name}({parameters(method.params)})"


def parameters(params: tuple[Param, ...]) -> str:
    return ", ".join(f"{type_name(p.type)}{'&' * bool(p.type.element)} {p.name}" for p in params)


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _HEAD + _SCRIPT
    indent = "    " if signature.class_name else ""
    parts = [(declaration(method), _body(method, signature)) for method in signature.methods]
    if signature.constructor is not None:
        parts.insert(0, (f"{signature.class_name}({parameters(signature.constructor)})", ""))
    code = "\n".join(
        f"{indent}{head} {{\n{body and f'{indent}    {body}'}\n{indent}}}\n" for head, body in parts
    )
    if signature.class_name:
        code = f"class {signature.class_name} {{\npublic:\n{code}}};\n"
    return _HEAD + "".join(note for name, note in _NODES.items() if name in code) + code


def _body(method: Method, signature: Signature) -> str:
    if signature.changes:
        return f"// Change {signature.changes} in place."
    return "" if method.returns.kind == "void" else "return {};"
