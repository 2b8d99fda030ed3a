"""The `signature` key."""

import keyword
import re
from collections.abc import Callable, Mapping

from judge.files.yaml import Node
from judge.model.errors import did_you_mean
from judge.problem.spec import FunctionSpec, MethodSpec, PropertySpec, SignatureSpec
from judge.values.notation import parse_type, type_arguments, type_named
from judge.values.signature import CALLS, Signature, Template
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.scalars import Void
from judge.values.types.sequences import Container
from judge.values.types.variables import TypeVariable

_Variables = Mapping[str, Type]


def read_signature(spec: SignatureSpec, node: Node) -> Signature:
    name, written = read_class_name(spec.class_name, node.at("class"))
    if not spec.where:
        arguments = tuple(_type(each, node.at("class"), {}, _argument) for each in written)
        return _signature(spec, node, name, {})._replace(type_arguments=arguments)
    if sorted(written) != sorted(spec.where):
        raise node.at("where").key_error(
            f"'where' gives a type for each letter of the class; write "
            f"'class: {name or 'Stack'}<{','.join(spec.where)}>'"
        )
    for letter in written:
        check_name(letter, node.at("where", letter))
    chosen = {each: _type(spec.where[each], node.at("where", each), {}) for each in written}
    open = _signature(spec, node, name, {letter: TypeVariable(letter) for letter in written})
    return _signature(spec, node, name, chosen)._replace(
        type_arguments=tuple(chosen.values()),
        template=Template(tuple(written), open.methods, open.constructor),
    )


def read_class_name(written: str | None, node: Node) -> tuple[str | None, list[str]]:
    """`Stack` and `T`, of `Stack<T>`."""
    if not written:
        return None, []
    name, bracket, rest = written.partition("<")
    check_name(name.strip(), node)
    arguments = type_arguments(bracket + rest)
    if bracket and not arguments:
        raise node.error(f"write a generic class as {name}<T> or {name}<int>, not {written[:60]}")
    return name.strip(), arguments


def _argument(text: str, variables: _Variables) -> Type:
    if re.fullmatch("[A-Z]", text):
        raise ValueError(f"say which type the class is tested with; add 'where: {{{text}: int}}'")
    return parse_type(text, variables)


def _signature(
    spec: SignatureSpec, node: Node, class_name: str | None, variables: _Variables
) -> Signature:
    if spec.methods or spec.properties:
        return _class_signature(spec, node, class_name, variables)
    if spec.constructor:
        raise node.at("constructor").key_error("'constructor' goes with 'methods'; add those")
    if not spec.method:
        raise node.key_error("'signature' lacks the key 'method'; add it")
    check_name(spec.method, node.at("method"))
    return Signature(
        class_name, (read_function(spec.method, spec, node, "'signature'", variables),)
    )


def read_function(
    name: str, spec: SignatureSpec | FunctionSpec, node: Node, what: str, variables: _Variables
) -> Method:
    if not (spec.returns or spec.changes or spec.prints or spec.raises):
        raise node.key_error(f"{what} lacks the key 'returns'; add it")
    params = _params(spec.params, node.at("params"), variables)
    returns = _type(spec.returns or "void", node.at("returns"), variables, type_named)
    mutable = [param.name for param in params if isinstance(param.type, Container | TypeVariable)]
    if spec.changes and (spec.changes not in mutable or returns != Void()):
        raise node.at("changes").error(
            "'changes' names the array, list, set, map or tree parameter that holds the answer, "
            f"and goes with 'returns: void'{did_you_mean(spec.changes, mutable)}"
        )
    if returns == Void() and not (spec.changes or spec.prints or spec.raises):
        raise node.at("returns").error(
            "a method that returns nothing needs 'changes: NAME', the parameter that it changes, "
            "or 'prints: true'"
        )
    return Method(name, params, returns, spec.changes, _raises(spec.raises, node), spec.prints)


def _class_signature(
    spec: SignatureSpec, node: Node, class_name: str | None, variables: _Variables
) -> Signature:
    members = "methods" if spec.methods else "properties"
    if not class_name:
        raise node.key_error(f"a signature with '{members}' needs the key 'class'; add it")
    if spec.method or spec.params or spec.returns or spec.changes:
        raise node.at(members).key_error(
            f"give either '{members}' or one 'method' with its 'params' and 'returns', not both"
        )
    if CALLS in spec.constructor:
        raise node.at("constructor", CALLS).key_error(f"'{CALLS}' is taken; use another name")
    methods = [
        _method(name, each or MethodSpec(), node.at("methods", name), variables)
        for name, each in spec.methods.items()
    ]
    for name, each in spec.properties.items():
        if name in spec.methods:
            raise node.at("properties", name).key_error(f"'{name}' is a method too; keep only one")
        methods += _property(name, each, node.at("properties", name), variables)
    # What is said of the class holds for its constructor and all that can change it.
    shared = _raises(spec.raises, node)
    methods = [
        method._replace(
            raises=tuple(dict.fromkeys(method.raises + shared * (method.access != "get"))),
            prints=method.prints or (spec.prints and method.access == "call"),
        )
        for method in methods
    ]
    constructor = _params(spec.constructor, node.at("constructor"), variables)
    return Signature(class_name, tuple(methods), constructor, shared)


def _method(name: str, spec: MethodSpec, node: Node, variables: _Variables) -> Method:
    check_name(name, node)
    params = _params(spec.params, node.at("params"), variables)
    returns = _type(spec.returns, node.at("returns"), variables, type_named)
    return Method(name, params, returns, None, _raises(spec.raises, node), spec.prints)


def _property(
    name: str, given: str | PropertySpec, node: Node, variables: _Variables
) -> list[Method]:
    check_name(name, node)
    spec = PropertySpec(type=given) if isinstance(given, str) else given
    type, raises = _type(spec.type, node.at("type"), variables), _raises(spec.raises, node)
    getter = Method(name, (), type, raises=raises, access="get")
    setter = Method(f"{name}=", (Param("value", type),), Void(), raises=raises, access="set")
    return [getter, setter] if spec.settable else [getter]


def _raises(written: str | list[str], owner: Node) -> tuple[str, ...]:
    names = [written] if isinstance(written, str) else written
    for index, name in enumerate(names):
        if not re.fullmatch(r"(std::)?[A-Za-z_]\w*", name, re.ASCII) or name.lower() == "true":
            raise owner.at("raises", index).error(
                f"'{name[:60]}' is not the name of an exception; write 'raises: [ValueError]'"
            )
    return tuple(dict.fromkeys(names))


def _params(written: dict[str, str], node: Node, variables: _Variables) -> tuple[Param, ...]:
    params = []
    for name, text in written.items():
        check_name(name, node.at(name))
        params.append(Param(name, _type(text, node.at(name), variables)))
    return tuple(params)


def _type(
    text: str,
    node: Node,
    variables: _Variables,
    parse: Callable[[str, _Variables], Type] = parse_type,
) -> Type:
    try:
        return parse(text, variables)
    except ValueError as error:
        raise node.error(str(error)) from None


def check_name(name: str, node: Node) -> None:
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name) or name == "self":
        raise node.key_error(f"'{name}' cannot be a name in a program; use another")
