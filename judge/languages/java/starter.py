"""A signature as Java writes it."""

from judge.languages.starters import node_notes, own_exceptions, reply_notes, usual_member
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.keyed import Keyed, Map, Set
from judge.values.types.records import Tuple
from judge.values.types.scalars import Void
from judge.values.types.sequences import Array
from judge.values.types.variables import TypeVariable

_PRIMITIVES = {"bool": "boolean", "string": "String", "bigint": "BigInteger"}
_BOXED = {"int": "Integer", "long": "Long", "double": "Double", "bool": "Boolean"}
_BOXED |= {"char": "Character", "string": "String", "bigint": "BigInteger"}
_BLANKS = {"int": "0", "long": "0", "double": "0", "boolean": "false", "char": "' '"}
_SCRIPT = """import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    }
}
"""


def type_name(type: Type, boxed: bool = False, as_key: bool = False) -> str:
    """An array is no key, as it equals only itself."""
    if isinstance(type, TypeVariable):
        return type.letter
    if isinstance(type, Map):
        return f"Map<{type_name(type.key, True, True)}, {type_name(type.value, True)}>"
    if isinstance(type, Set):
        return f"Set<{type_name(type.item, True, True)}>"
    if isinstance(type, Tuple):
        parts = [type_name(part, True, as_key) for part in type.parts]
        if len(parts) == 2:
            return f"Map.Entry<{', '.join(parts)}>"
        return f"List<{parts[0] if len(set(parts)) == 1 else 'Object'}>"
    if isinstance(type, Array):
        # Nor can an array of a generic type be made.
        is_list = type.as_list or as_key or isinstance(type.item, Keyed | Tuple | TypeVariable)
        inner = type_name(type.item, is_list, as_key)
        return f"List<{inner}>" if is_list else f"{inner}[]"
    return (_BOXED if boxed or type.nullable else _PRIMITIVES).get(type.name, type.name)


def parameter(param: Param) -> str:
    return f"{type_name(param.type)} {param.name}"


def declaration(method: Method) -> str:
    params = ", ".join(map(parameter, method.params))
    return f"{type_name(method.returns)} {usual_member(method)}({params})"


def starter(signature: Signature | None) -> str:
    if signature is None:
        return _SCRIPT
    name, written = signature.class_name or "Solution", signature.as_written
    parts = [(declaration(method), _body(method)) for method in written.methods]
    if written.constructor is not None:
        making = Method(name, written.constructor, Void(), raises=written.raises)
        parts.insert(0, (declaration(making).removeprefix("void "), _body(making)))
    code = "\n".join(f"    public {head} {{\n{body}\n    }}\n" for head, body in parts)
    imports = "import java.math.BigInteger;\n" * ("BigInteger" in code) + "import java.util.*;\n"
    notes = node_notes(signature, "//") + "".join(
        f"class {each} extends RuntimeException {{}}\n\n"
        for each in own_exceptions(signature, "java")
    )
    letters = f"<{', '.join(signature.template.letters)}>" if signature.template else ""
    return f"{imports}\n{notes}class {name}{letters} {{\n{code}}}\n"


def _body(method: Method) -> str:
    lines = [f"// {note}" for note in reply_notes(method, "java")]
    if method.changes:
        lines.append(f"// Change {method.changes} in place.")
    if isinstance(method.returns, Tuple):
        maker = "Map.entry(first, second)" if len(method.returns.parts) == 2 else "List.of(...)"
        lines.append(f"// Make the tuple with {maker}, or return a record of your own.")
    if method.returns != Void():
        lines.append(f"return {_BLANKS.get(type_name(method.returns), 'null')};")
    return "\n".join(f"        {line}" for line in lines)
