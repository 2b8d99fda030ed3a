"""A signature as C++ writes it."""

from judge.languages.starters import node_notes, own_exceptions, reply_notes, usual_member
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.bigint import BigInt
from judge.values.types.calls import Method, Param
from judge.values.types.keyed import Keyed, Map, Set
from judge.values.types.nodes import Nodes
from judge.values.types.records import Tuple
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array
from judge.values.types.variables import TypeVariable

_NAMES = {"long": "long long"}
_HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n\n"
_BIGINT = "// A bigint is a string of its decimal digits, after a - if it is negative.\n"
_SCRIPT = "int main() {\n    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n}\n"


def type_name(type: Type, std: str = "") -> str:
    name = f"{std}string" if type.name in ("string", "bigint") else _NAMES.get(type.name, type.name)
    if isinstance(type, Nodes):
        name += "*"
    elif isinstance(type, TypeVariable):
        name = type.letter
    elif isinstance(type, Map):
        name = f"{std}map<{type_name(type.key, std)}, {type_name(type.value, std)}>"
    elif isinstance(type, Tuple):
        parts = ", ".join(type_name(part, std) for part in type.parts)
        name = f"{std}{'pair' if len(type.parts) == 2 else 'tuple'}<{parts}>"
    elif isinstance(type, Array | Set):
        name = f"{std}{'set' if isinstance(type, Set) else 'vector'}<{type_name(type.item, std)}>"
    return f"{std}optional<{name}>" if type.nullable else name


def declaration(method: Method) -> str:
    return f"{type_name(method.returns)} {usual_member(method)}({parameters(method.params)})"


def parameters(params: tuple[Param, ...]) -> str:
    return ", ".join(
        f"{type_name(p.type)}{'&' * isinstance(p.type, Array | Keyed)} {p.name}" for p in params
    )


def template_head(signature: Signature) -> str:
    letters = signature.template.letters if signature.template else ()
    return f"template <{', '.join(f'class {each}' for each in letters)}>" if letters else ""


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _HEAD + _SCRIPT
    indent, written = "    " if signature.class_name else "", signature.as_written
    parts = [(declaration(method), _body(method)) for method in written.methods]
    if written.constructor is not None:
        making = Method(str(written.class_name), written.constructor, Void(), raises=written.raises)
        parts.insert(0, (declaration(making).removeprefix("void "), _body(making)))
    code = "\n".join(
        f"{indent}{head} {{\n"
        + "\n".join(f"{indent}    {line}" for line in body)
        + f"\n{indent}}}\n"
        for head, body in parts
    )
    if signature.class_name:
        code = f"{template_head(signature)}\nclass {signature.class_name} {{\npublic:\n{code}}};\n"
    notes = node_notes(signature, "//", "struct") + _BIGINT * (BigInt() in set(signature.types()))
    own = (f"struct {name} : exception {{}};\n\n" for name in own_exceptions(signature, "cpp"))
    return _HEAD + notes + "".join(own) + code.lstrip("\n")


def _body(method: Method) -> list[str]:
    lines = [f"// {note}" for note in reply_notes(method, "cpp")]
    if method.changes:
        lines.append(f"// Change {method.changes} in place.")
    return lines + ["return {};"] * (method.returns != Void())
