"""Starter code in JavaScript."""

from judge.languages.starters import node_notes, own_exceptions, reply_notes
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method
from judge.values.types.keyed import Map, Set
from judge.values.types.nodes import Nodes
from judge.values.types.records import Tuple
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array
from judge.values.types.variables import TypeVariable

_NAMES = {"int": "number", "double": "number", "long": "number|bigint", "bool": "boolean"}
_NAMES |= {"char": "string"}
_KEYWORDS = {"call": "", "get": "get ", "set": "set "}
_BIGINT = "// A long is a bigint only if a number cannot hold it. BigInt(x) takes either.\n"
_SCRIPT = 'const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);\n'


def type_name(type: Type) -> str:
    name = _NAMES.get(type.name, type.name)
    if isinstance(type, TypeVariable):
        name = type.letter
    elif isinstance(type, Map):
        name = f"Map<{type_name(type.key)}, {type_name(type.value)}>"
    elif isinstance(type, Set):
        name = f"Set<{type_name(type.item)}>"
    elif isinstance(type, Tuple):
        name = f"[{', '.join(map(type_name, type.parts))}]"
    elif isinstance(type, Array):
        inner = type_name(type.item)
        name = f"({inner})[]" if "|" in inner else f"{inner}[]"
    return f"{name}|null" if type.nullable or isinstance(type, Nodes) else name


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    written = signature.as_written
    if written.constructor is None:
        code = "\n".join(
            f"{_comment(m)}var {m.name} = function {_params(m)} {{\n{_body(m)}\n}};\n"
            for m in written.methods
        )
    else:
        making = Method("constructor", written.constructor, Void(), raises=written.raises)
        members = "\n".join(
            f"{_comment(m)}{_KEYWORDS[m.access]}{m.member}{_params(m)} {{\n{_body(m)}\n}}\n"
            for m in (making, *written.methods)
        )
        indented = "".join(f"    {line}".rstrip() + "\n" for line in members.splitlines())
        code = f"class {signature.class_name} {{\n{indented}}}\n"
    own = (
        f"class {name} extends Error {{}}\n\n" for name in own_exceptions(signature, "javascript")
    )
    return node_notes(signature, "//") + _BIGINT * (_NAMES["long"] in code) + "".join(own) + code


def _body(method: Method) -> str:
    notes = reply_notes(method, "javascript")
    notes += [f"Change {method.changes} in place."] if method.changes else []
    return "\n".join(f"    // {note}" for note in notes)


def _params(method: Method) -> str:
    return f"({', '.join(param.name for param in method.params)})"


def _comment(method: Method) -> str:
    tags = [f"@param {{{type_name(param.type)}}} {param.name}" for param in method.params]
    if method.returns != Void():
        tags.append(f"@return {{{type_name(method.returns)}}}")
    return "/**\n" + "".join(f" * {tag}\n" for tag in tags) + " */\n" if tags else ""
