"""The `signature` key."""

import keyword
from collections.abc import Callable

from judge.files.yaml import Node
from judge.model.errors import did_you_mean
from judge.problem.spec import SignatureSpec
from judge.values.notation import parse_type, type_named
from judge.values.signature import CALLS, Signature
from judge.values.types.base import Type
from judge.values.types.calls import Method, Param
from judge.values.types.scalars import Void
from judge.values.types.sequences import Container


def read_signature(spec: SignatureSpec, node: Node) -> Signature:
    for key, name in (("class", spec.class_name), ("method", spec.method)):
        if name:
            _check_name(name, node.at(key))
    if spec.methods:
        return _class_signature(spec, node)
    if spec.constructor:
        raise node.at("constructor").key_error("'constructor' goes with 'methods'; add those")
    for key, given in (("method", spec.method), ("returns", spec.returns or spec.changes)):
        if not given:
            raise node.key_error(f"'signature' lacks the key '{key}'; add it")
    params = _params(spec.params, node.at("params"))
    returns = _type(spec.returns or "void", node.at("returns"), type_named)
    mutable = [param.name for param in params if isinstance(param.type, Container)]
    if spec.changes and (spec.changes not in mutable or returns != Void()):
        raise node.at("changes").error(
            "'changes' names the array, list or tree parameter that holds the answer, "
            f"and goes with 'returns: void'{did_you_mean(spec.changes, mutable)}"
        )
    if returns == Void() and not spec.changes:
        raise node.at("returns").error(
            "a method that returns nothing needs 'changes: NAME', the parameter that it changes"
        )
    return Signature(
        spec.class_name, (Method(spec.method or "", params, returns),), None, spec.changes
    )


def _class_signature(spec: SignatureSpec, node: Node) -> Signature:
    if not spec.class_name:
        raise node.key_error("a signature with 'methods' needs the key 'class'; add it")
    if spec.method or spec.params or spec.returns or spec.changes:
        raise node.at("methods").key_error(
            "give either 'methods' or one 'method' with its 'params' and 'returns', not both"
        )
    if CALLS in spec.constructor:
        raise node.at("constructor", CALLS).key_error(f"'{CALLS}' is taken; use another name")
    methods = []
    for name, method in spec.methods.items():
        place = node.at("methods", name)
        _check_name(name, place)
        params = _params(method.params, place.at("params"))
        methods.append(Method(name, params, _type(method.returns, place.at("returns"), type_named)))
    constructor = _params(spec.constructor, node.at("constructor"))
    return Signature(spec.class_name, tuple(methods), constructor)


def _params(written: dict[str, str], node: Node) -> tuple[Param, ...]:
    for name in written:
        _check_name(name, node.at(name))
    return tuple(Param(name, _type(text, node.at(name))) for name, text in written.items())


def _type(text: str, node: Node, parse: Callable[[str], Type] = parse_type) -> Type:
    try:
        return parse(text)
    except ValueError as error:
        raise node.error(str(error)) from None


def _check_name(name: str, node: Node) -> None:
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name) or name == "self":
        raise node.key_error(f"'{name}' cannot be a name in a program; use another")
