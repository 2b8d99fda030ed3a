"""What a source defines, found without compiling it.

A parser would give up at a student's syntax error, and takes five hundred times the size of its
input in memory. These scans take time and memory in proportion to it.
"""

import re
from typing import NamedTuple

from judge.languages.scanning.syntax import Syntax

_TYPE = r"\b(?:class|struct|interface|enum|record|union)\s+(?:class\s+)?(\w+)"
_FUNCTION_NAME = r"(?<![\w~])(?:(\w++)\s*+::\s*+)?(operator\W*|~?\w++)\s*+$"
# What tells `int f(int);` from `vector<int> v(n);`.
_PARAMETERS = (
    r"^[^(]*+\(\s*+(?:\)|(?:bool|char|double|float|int|long|string|unsigned|void)\b"
    r"|[\w:]++(?:<[^()]*>)?(?:[\s*&]++[A-Za-z_]|\s*+[*&]++\s*+[,)]))"
)
_DIRECTIVE_OR_ANNOTATION = r"(?m)^[ \t]*+#(?:\\\n|.)*+|@(?!interface)\w++(?:\([^()]*+\))?"
_LONGEST_HEAD = 1000


class EntryPoint(NamedTuple):
    """What a solution must define."""

    class_name: str | None
    method: str
    others: tuple[str, ...] = ()
    """Where a solution is several functions, the rest. It may lack any of them."""

    @property
    def functions(self) -> tuple[str, ...]:
        return self.method, *self.others


def has_main(code: str) -> bool:
    return bool(re.search(r"(?<![.\w])main\s*+\(", code))


def declares_class(code: str, name: str) -> bool:
    return bool(re.search(rf"\b(?:class|struct|function)\s++{re.escape(name)}\b", code))


def defines_function(code: str, syntax: Syntax, name: str) -> bool:
    """However the name is spelled: the judge will say how it should be."""
    name = _any_spelling(name)
    forms = [
        rf"\b(?:def|fn|function|class)\s++{name}\b",
        rf"\b{name}\s*+[=:]\s*+(?:async\s++)?(?:function\b|lambda\b|(?:\w++|\([^()]*+\))\s*+=>)",
    ]
    if not syntax.is_indented:
        forms.append(rf"(?<![.\w]){name}\s*+\([^;{{}}()]*+\)[\w\s,:<>&*\[\]-]{{0,100}}+\{{")
    return bool(re.search("|".join(forms), code, re.IGNORECASE))


def assigns(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![.\w]){_any_spelling(name)}\s*+=[^=]", code, re.IGNORECASE))


def _any_spelling(name: str) -> str:
    return "_?".join(map(re.escape, re.findall(r"[A-Z]?[^A-Z_]+|[A-Z]", name)))


class Declarations(NamedTuple):
    """Of C, C++ or Java. A member is written `Class::name`, and a variable ends in `=`."""

    types: set[str]
    """Those at the top level."""
    defined: set[str]
    promised: set[str]
    """Functions without a body, and `extern` variables."""


def declarations(code: str) -> Declarations:
    found = Declarations(set(), set(), set())
    scopes: list[str] = []
    depth = 0  # Within a body.
    code = re.sub(_DIRECTIVE_OR_ANNOTATION, "", code)
    for piece in re.finditer(r"([^{};]*+)([{};]|\Z)", code):
        mark = piece[2]
        if depth:
            depth += (mark == "{") - (mark == "}")
            continue
        if mark == "}":
            del scopes[-1:]
            continue
        head, owner = piece[1].strip()[-_LONGEST_HEAD:], scopes[-1] if scopes else ""
        if function := _function(head, owner):
            if mark == "{":
                found.defined.add(function)
            elif owner or re.search(_PARAMETERS, head):
                found.promised.add(function)
        elif mark == "{" and (scope := _scope(head)) is not None:
            scopes.append(scope)
            found.types.update([scope] if scope and not owner else ())
            continue
        else:
            names = re.findall(r"\b(\w++)\s*+(?:[=,\[]|$)", head)
            variables = (f"{owner}::{name}=" if owner else f"{name}=" for name in names)
            (found.promised if head.startswith("extern") else found.defined).update(variables)
        depth = mark == "{"
    return found


def _scope(head: str) -> str | None:
    """The name of the class that a brace opens, or nothing for a namespace."""
    if "=" not in head.rpartition(">")[2] and (types := re.findall(_TYPE, head)):
        return str(types[-1])
    return "" if re.search(r"\b(?:namespace|extern)\b", head) else None


def _function(head: str, owner: str) -> str | None:
    before, bracket, _ = head.partition("(")
    if not bracket or re.search(r"\brecord\s++\w++\s*+$|=", before.partition("operator")[0]):
        return None
    named = re.search(_FUNCTION_NAME, re.sub(r"<[\w\s,]*+>(?=\s*::)", "", before))
    if named is None:
        return None
    owner, name = named[1] or owner, named[2].replace(" ", "")
    return f"{owner}::{name}" if owner else name
