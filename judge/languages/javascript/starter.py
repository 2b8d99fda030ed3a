"""Starter code in JavaScript."""

from judge.model.signature import NODES, Method, Signature, Type

_NAMES = {"int": "number", "double": "number", "long": "number|bigint", "bool": "boolean"}
_NAMES |= {"char": "string"}
_NOTES = {
    "ListNode": "// A ListNode has val and next; the judge defines the class.\n",
    "TreeNode": "// A TreeNode has val, left and right; the judge defines the class.\n",
    "bigint": "// A long is a bigint only if a number cannot hold it. BigInt(x) takes either.\n",
}
_SCRIPT = 'const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);\n'


def type_name(type: Type) -> str:
    name = _NAMES.get(type.kind, type.kind)
    if type.element:
        inner = type_name(type.element)
        name = f"({inner})[]" if "|" in inner else f"{inner}[]"
    return f"{name}|null" if type.nullable or type.kind in NODES else name


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    if signature.constructor is None:
        (method,) = signature.methods
        body = f"    // Change {signature.changes} in place." if signature.changes else ""
        code = f"{_comment(method)}var {method.name} = function {_params(method)} {{\n{body}\n}};\n"
    else:
        methods = (Method("constructor", signature.constructor, Type("void")), *signature.methods)
        members = "\n".join(f"{_comment(m)}{m.name}{_params(m)} {{\n\n}}\n" for m in methods)
        indented = "".join(f"    {line}".rstrip() + "\n" for line in members.splitlines())
        code = f"class {signature.class_name} {{\n{indented}}}\n"
    return "".join(note for name, note in _NOTES.items() if name in code) + code


def _params(method: Method) -> str:
    return f"({', '.join(param.name for param in method.params)})"


def _comment(method: Method) -> str:
    tags = [f"@param {{{type_name(param.type)}}} {param.name}" for param in method.params]
    if method.returns.kind != "void":
        tags.append(f"@return {{{type_name(method.returns)}}}")
    return "/**\n" + "".join(f" * {tag}\n" for tag in tags) + " */\n" if tags else ""
