"""What the starter code of every language shares."""

import builtins
import re

from judge.languages.exceptions import Column, is_standard, usual_name
from judge.values.signature import Signature
from judge.values.types.calls import Method

_BUILT_IN: dict[Column, str] = {
    "python": f"({'|'.join(dir(builtins))})$",
    "java": "(NullPointer|ConcurrentModification|InputMismatch|NegativeArraySize)Exception$",
    "cpp": "std::|bad_",
    "javascript": "(Syntax|Reference|URI)Error$",
}
"""Exceptions with no counterpart, which a definition of the same name would hide."""


def node_notes(signature: Signature, comment: str, noun: str = "class", dot: str = "") -> str:
    """A line of comment on each class of node that the solution meets."""
    notes = ""
    for node in signature.node_types:
        *first, last = (f"{dot}{field}" for field in ("val", *node.links))
        fields = f"{', '.join(first)} and {last}"
        notes += f"{comment} A {node} has {fields}; the judge defines the {noun}.\n"
    return notes


def reply_notes(method: Method, column: Column, verb: str = "throw") -> list[str]:
    """Sentences on what else than its result counts."""
    names = " or ".join(dict.fromkeys(usual_name(name, column) for name in method.raises))
    notes = [f"It may {verb} {names}."] if names else []
    return notes + ["What it prints is part of the answer."] * method.prints


def own_exceptions(signature: Signature, column: Column) -> list[str]:
    """Those that the solution must define, as they are in no language's table."""
    names = [*signature.raises, *(name for method in signature.methods for name in method.raises)]
    own = [name for name in dict.fromkeys(names) if not is_standard(name)]
    return [name.removeprefix("std::") for name in own if not re.match(_BUILT_IN[column], name)]


def accessors(method: Method) -> list[str]:
    """The names by which Java and C++ read or set a property, the usual one first."""
    name = method.member
    words = [word for word in name.split("_") if word] or [name]
    capital = "".join(word[0].upper() + word[1:] for word in words)
    camel = capital[0].lower() + capital[1:]
    verbs = ("set",) if method.access == "set" else ("get", "is")
    names = [each for verb in verbs for each in (f"{verb}{capital}", f"{verb}_{name}")]
    return list(dict.fromkeys([*names, name, camel]))


def usual_member(method: Method) -> str:
    return method.name if method.access == "call" else accessors(method)[0]
