"""Types as a signature writes them."""

import re

from judge.model.errors import did_you_mean
from judge.values.types.base import Type
from judge.values.types.nodes import BinaryTree, LinkedList
from judge.values.types.scalars import Bool, Char, Double, Int, Long, Void
from judge.values.types.sequences import Array, String

_NAMED = {
    each.name: each
    for each in (Int(), Long(), Double(), Bool(), Char(), String(), LinkedList(), BinaryTree())
}
_SPELLINGS = {name.lower(): name for name in _NAMED} | {
    "str": "string",
    "boolean": "bool",
    "float": "double",
    "integer": "int",
    "character": "char",
    "long long": "long",
}
_DEPTH_LIMIT = 32

FORMS = (*_NAMED, "T[]", "List<T>", "T?")


def parse_type(text: str) -> Type:
    """Raises ValueError with what to fix."""
    text = text.strip()
    if len(re.findall(r"[\[<?]", text)) > _DEPTH_LIMIT:
        raise ValueError(f"a type nests at most {_DEPTH_LIMIT} deep")
    if text.endswith("?"):
        return parse_type(text[:-1]).or_null()
    if array := re.fullmatch(r"(.+)\[\s*\]", text):
        return Array(parse_type(array[1]))
    if listed := re.fullmatch(r"List\s*<(.+)>", text):
        return Array(parse_type(listed[1]), as_list=True)
    if text.lower() in _SPELLINGS:
        return _NAMED[_SPELLINGS[text.lower()]]
    raise ValueError(
        f"unknown type '{text}'{did_you_mean(text, _NAMED)}; "
        f"the types are {', '.join(FORMS[:-1])} and {FORMS[-1]}"
    )


def type_named(text: str) -> Type:
    """Also `void`, which only a method's result may be."""
    return Void() if text.lower() == "void" else parse_type(text)
