"""Starter code in JavaScript."""

from judge.languages.starters import node_notes
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method
from judge.values.types.nodes import Nodes
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array

_NAMES = {"int": "number", "double": "number", "long": "number|bigint", "bool": "boolean"}
_NAMES |= {"char": "string"}
_BIGINT = "// A long is a bigint only if a number cannot hold it. BigInt(x) takes either.\n"
_SCRIPT = 'const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);\n'


def type_name(type: Type) -> str:
    name = _NAMES.get(type.name, type.name)
    if isinstance(type, Array):
        inner = type_name(type.item)
        name = f"({inner})[]" if "|" in inner else f"{inner}[]"
    return f"{name}|null" if type.nullable or isinstance(type, Nodes) else name


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    if signature.constructor is None:
        (method,) = signature.methods
        body = f"    // Change {signature.changes} in place." if signature.changes else ""
        code = f"{_comment(method)}var {method.name} = function {_params(method)} {{\n{body}\n}};\n"
    else:
        methods = (Method("constructor", signature.constructor, Void()), *signature.methods)
        members = "\n".join(f"{_comment(m)}{m.name}{_params(m)} {{\n\n}}\n" for m in methods)
        indented = "".join(f"    {line}".rstrip() + "\n" for line in members.splitlines())
        code = f"class {signature.class_name} {{\n{indented}}}\n"
    return node_notes(signature, "//") + _BIGINT * ("bigint" in code) + code


def _params(method: Method) -> str:
    return f"({', '.join(param.name for param in method.params)})"


def _comment(method: Method) -> str:
    tags = [f"@param {{{type_name(param.type)}}} {param.name}" for param in method.params]
    if method.returns != Void():
        tags.append(f"@return {{{type_name(method.returns)}}}")
    return "/**\n" + "".join(f" * {tag}\n" for tag in tags) + " */\n" if tags else ""
