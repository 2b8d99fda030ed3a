"""A signature as C++ writes it."""

from judge.languages.starters import node_notes
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.nodes import Nodes
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array

_NAMES = {"long": "long long"}
_HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n\n"
_SCRIPT = "int main() {\n    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n}\n"


def type_name(type: Type, std: str = "") -> str:
    name = f"{std}string" if type.name == "string" else _NAMES.get(type.name, type.name)
    if isinstance(type, Nodes):
        name += "*"
    if isinstance(type, Array):
        name = f"{std}vector<{type_name(type.item, std)}>"
    return f"{std}optional<{name}>" if type.nullable else name


def declaration(method: Method) -> str:
    return f"{type_name(method.returns)} {method.name}({parameters(method.params)})"


def parameters(params: tuple[Param, ...]) -> str:
    return ", ".join(
        f"{type_name(p.type)}{'&' * isinstance(p.type, Array)} {p.name}" for p in params
    )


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
    return _HEAD + node_notes(signature, "//", "struct") + code


def _body(method: Method, signature: Signature) -> str:
    if signature.changes:
        return f"// Change {signature.changes} in place."
    return "" if method.returns == Void() else "return {};"
