"""Types as a signature writes them."""

import re
from collections.abc import Mapping

from judge.model.errors import did_you_mean
from judge.values.types.base import Type
from judge.values.types.bigint import BigInt
from judge.values.types.keyed import Map, Set
from judge.values.types.nodes import BinaryTree, LinkedList, Nodes
from judge.values.types.records import Tuple
from judge.values.types.scalars import Bool, Char, Double, Int, Long, Void
from judge.values.types.sequences import Array, String
from judge.values.types.variables import SIGIL, TypeVariable

_NAMED = {
    each.name: each
    for each in (
        *(Int(), Long(), BigInt(), Double(), Bool(), Char(), String()),
        *(LinkedList(), BinaryTree()),
    )
}
_SPELLINGS = {name.lower(): name for name in _NAMED} | {
    "str": "string",
    "boolean": "bool",
    "float": "double",
    "integer": "int",
    "character": "char",
    "long long": "long",
    "biginteger": "bigint",
}
_GENERIC = {"list": "List<T>", "set": "Set<T>", "map": "Map<K,V>", "tuple": "Tuple<A,B,…>"}
_GENERIC |= {"dict": _GENERIC["map"]}
_DEPTH_LIMIT = 32

FORMS = (*_NAMED, "T[]", *dict.fromkeys(_GENERIC.values()), "T?")


def parse_type(text: str, variables: Mapping[str, Type] | None = None) -> Type:
    """`variables` are a class template's. Raises ValueError with what to fix."""
    text = text.strip()
    if len(re.findall(r"[\[<?]", text)) > _DEPTH_LIMIT:
        raise ValueError(f"a type nests at most {_DEPTH_LIMIT} deep")
    if text.endswith("?"):
        return parse_type(text[:-1], variables).or_null()
    if array := re.fullmatch(r"(.+)\[\s*\]", text):
        return Array(parse_type(array[1], variables))
    if variables and text in variables:
        return variables[text]
    if text.lower() in _SPELLINGS:
        return _NAMED[_SPELLINGS[text.lower()]]
    if (generic := re.match(r"(\w+)\s*(.*)", text)) and generic[1].lower() in _GENERIC:
        return _generic(_GENERIC[generic[1].lower()], generic[2], text, variables)
    raise ValueError(
        f"unknown type '{text}'{did_you_mean(text, _NAMED)}; "
        f"the types are {', '.join(FORMS[:-1])} and {FORMS[-1]}"
    )


def _generic(form: str, rest: str, text: str, variables: Mapping[str, Type] | None) -> Type:
    if rest.count("<") > rest.count(">"):
        raise ValueError(
            f"'{text}' lacks a '>'; inside braces, put quotes around a type that has a comma in it"
        )
    written = type_arguments(rest)
    if not written or (len(written) != form.count(",") + 1 and "…" not in form):
        raise ValueError(f"write the type '{text}' as {form}")
    parts = [parse_type(each, variables) for each in written]
    if form.startswith("List"):
        return Array(parts[0], as_list=True)
    if form.startswith("Tuple"):
        return Tuple(parts)
    for part in parts[0].walk():
        if isinstance(part, Map | Nodes):
            role = "an item of a set" if len(parts) == 1 else "a key"
            raise ValueError(f"in '{text}', a {part} cannot be {role}; use a list or a tuple")
    return Set(parts[0]) if len(parts) == 1 else Map(*parts)


def type_arguments(text: str) -> list[str]:
    """`A` and `B<C,D>` of `<A, B<C,D>>`. There are none unless it has that form."""
    if not (text.startswith("<") and text.endswith(">")):
        return []
    parts, depth = [""], 0
    for char in text[1:-1]:
        depth += (char == "<") - (char == ">")
        if char == "," and not depth:
            parts.append("")
        else:
            parts[-1] += char
    parts = [part.strip() for part in parts]
    return parts if all(parts) else []


def type_named(text: str, variables: Mapping[str, Type] | None = None) -> Type:
    """Also `void`, which only a method's result may be; and whatever `str` made of a type."""
    if variables is None:
        variables = {
            SIGIL + name: TypeVariable(name) for name in re.findall(rf"\{SIGIL}(\w+)", text)
        }
    return Void() if text.lower() == "void" else parse_type(text, variables)
