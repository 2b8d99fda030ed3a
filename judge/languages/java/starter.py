"""A signature as Java writes it."""

from judge.languages.starters import node_notes
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array

_PRIMITIVES = {"bool": "boolean", "string": "String"}
_BOXED = {"int": "Integer", "long": "Long", "double": "Double", "bool": "Boolean"}
_BOXED |= {"char": "Character", "string": "String"}
_BLANKS = {"int": "0", "long": "0", "double": "0", "boolean": "false", "char": "' '"}
_SCRIPT = """import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    }
}
"""


def type_name(type: Type, boxed: bool = False) -> str:
    if isinstance(type, Array):
        inner = type_name(type.item, type.as_list)
        return f"List<{inner}>" if type.as_list else f"{inner}[]"
    return (_BOXED if boxed or type.nullable else _PRIMITIVES).get(type.name, type.name)


def parameter(param: Param) -> str:
    return f"{type_name(param.type)} {param.name}"


def declaration(method: Method) -> str:
    return f"{type_name(method.returns)} {method.name}({', '.join(map(parameter, method.params))})"


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    name = signature.class_name or "Solution"
    parts = [(declaration(method), _body(method, signature)) for method in signature.methods]
    if signature.constructor is not None:
        parts.insert(0, (f"{name}({', '.join(map(parameter, signature.constructor))})", ""))
    code = "\n".join(f"    public {head} {{\n{body}\n    }}\n" for head, body in parts)
    notes = node_notes(signature, "//")
    return f"import java.util.*;\n\n{notes}class {name} {{\n{code}}}\n"


def _body(method: Method, signature: Signature) -> str:
    if signature.changes:
        return f"        // Change {signature.changes} in place."
    if method.returns == Void():
        return ""
    return f"        return {_BLANKS.get(type_name(method.returns), 'null')};"
