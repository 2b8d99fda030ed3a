"""The `signature` key, and the notation for types."""

import keyword
import re

from msgspec.structs import replace

from judge.files.yaml import Node
from judge.model.errors import did_you_mean
from judge.model.signature import CALLS, NODES, SCALARS, Method, Param, Signature, Type
from judge.problem.spec import SignatureSpec

_DEPTH_LIMIT = 32
_OTHER_SPELLINGS = {
    "str": "string",
    "boolean": "bool",
    "float": "double",
    "integer": "int",
    "character": "char",
    "long long": "long",
    **{name.lower(): name for name in (*SCALARS, *NODES)},
}


def parse_type(text: str) -> Type:
    """Raises ValueError with what to fix."""
    text = text.strip()
    if len(re.findall(r"[\[<?]", text)) > _DEPTH_LIMIT:
        raise ValueError(f"a type nests at most {_DEPTH_LIMIT} deep")
    if text.endswith("?"):
        inner = parse_type(text[:-1])
        # An empty list or tree is already null to the solution.
        return inner if inner.kind in NODES else replace(inner, nullable=True)
    if array := re.fullmatch(r"(.+)\[\s*\]", text):
        return Type("array", parse_type(array[1]))
    if listed := re.fullmatch(r"List\s*<(.+)>", text):
        return Type("array", parse_type(listed[1]), as_list=True)
    if text.lower() in _OTHER_SPELLINGS:
        return Type(_OTHER_SPELLINGS[text.lower()])
    hint = did_you_mean(text, (*SCALARS, *NODES))
    raise ValueError(
        f"unknown type '{text}'{hint}; the types are {', '.join(SCALARS + NODES)}, "
        "T[], List<T> and T?"
    )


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
    returns = _returns(spec.returns or "void", node.at("returns"))
    mutable = [param.name for param in params if param.type.is_sequence]
    if spec.changes and (spec.changes not in mutable or returns.kind != "void"):
        raise node.at("changes").error(
            "'changes' names the array, list or tree parameter that holds the answer, "
            f"and goes with 'returns: void'{did_you_mean(spec.changes, mutable)}"
        )
    if returns.kind == "void" and not spec.changes:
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
        methods.append(Method(name, params, _returns(method.returns, place.at("returns"))))
    constructor = _params(spec.constructor, node.at("constructor"))
    return Signature(spec.class_name, tuple(methods), constructor)


def _params(written: dict[str, str], node: Node) -> tuple[Param, ...]:
    for name in written:
        _check_name(name, node.at(name))
    return tuple(Param(name, _type(text, node.at(name))) for name, text in written.items())


def _returns(text: str, node: Node) -> Type:
    return Type("void") if text.lower() == "void" else _type(text, node)


def _type(text: str, node: Node) -> Type:
    try:
        return parse_type(text)
    except ValueError as error:
        raise node.error(str(error)) from None


def _check_name(name: str, node: Node) -> None:
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name) or name == "self":
        raise node.key_error(f"'{name}' cannot be a name in a program; use another")
