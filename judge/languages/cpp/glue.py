"""The few lines that join a submission to harness.hpp, and what it means when they fail."""

import re

from judge.languages.compiling.diagnostics import error_lines
from judge.languages.cpp.calls import calls
from judge.languages.cpp.reading import (
    absent,
    names_no_function,
    outline_of,
    template_arguments,
    template_parameters,
)
from judge.languages.cpp.starter import declaration, parameters, template_head, type_name
from judge.languages.starters import accessors
from judge.model.source import Source
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.bigint import BigInt
from judge.values.types.calls import Param
from judge.values.types.keyed import Keyed, Map, Set
from judge.values.types.records import Tuple
from judge.values.types.sequences import Array

CALLER = "judge-call.cpp"
HEADERS = {"judge-harness.hpp": "harness.hpp", "judge-nodes.hpp": "nodes.hpp"}
# What the call uses, and a submission's macros may have redefined.
_OUR_NAMES = "serve construct invoke second put put_comma open_list next_item next_call_is"
_OUR_NAMES += " begin_arguments begin_reply end_reply end_raised expect missing"
_OUR_NAMES += " RETURNED NOTHING for if else auto void class static return try catch const"
_KEYWORDS = {"if", "for", "while", "switch", "catch", "main"}


def caller(
    signature: Signature, source: Source, included: str, with_library: bool, strict: bool = False
) -> str:
    """`with_library` gives the submission every standard header, as LeetCode does."""
    arguments = template_arguments(signature, source)
    params = [method.params for method in signature.methods] + [signature.constructor or ()]
    aliases = [f"using Wanted{index} = {_wanted(each)};" for index, each in enumerate(params)]
    aliases += [
        f"using Form{index} = {_form(method.result_type, strict)};"
        for index, method in enumerate(signature.methods)
    ]
    aliases += [f"using Type{i} = {type_name(each, 'std::')};" for i, each in enumerate(arguments)]
    classes = re.findall(r"\b(?:class|struct)\s+(\w+)", "\n".join(source.files.values()))
    used = [node.name for node in signature.node_types]
    outline = outline_of("\n".join(source.files.values()), depth=0)
    redefined = [
        name
        for name in used
        if re.search(rf"\b(struct|class)\s+{name}\b[^;(){{]{{0,200}}{{", outline)
    ]
    lines = [
        "#include <bits/stdc++.h>" * with_library,
        *(f"#include <{name}>" for name in _library_headers(signature)),
        *(f"#define JUDGE_GIVES_{name}" for name in used if name not in redefined),
        *(f'#include "{name}"' for name in HEADERS),
        *(f"struct {name};" for name in redefined),
        f"namespace judge_ {{ {' '.join(aliases)} }}",
        "using namespace std;" * with_library,
        f'#include "{included}"',
        *(f"#undef {name}" for name in _OUR_NAMES.split()),
        "static auto judge_served = ::judge_::serve([] {",
        *calls(signature, len(arguments), absent(signature, source), classes),
        f"}}, {int(signature.constructor is None)});",
    ]
    return "\n".join(lines) + "\n"


def _library_headers(signature: Signature) -> list[str]:
    names = {type.name for type in signature.types() if isinstance(type, Keyed | Tuple)}
    raises = signature.raises or any(method.raises for method in signature.methods)
    return sorted(names) + ["stdexcept", "typeinfo"] * bool(raises)


def _wanted(params: tuple[Param, ...]) -> str:
    return f"Params<{', '.join(type_name(param.type, 'std::') for param in params)}>"


def _form(type: Type, strict: bool) -> str:
    """One of those in harness.hpp."""
    if isinstance(type, BigInt):
        return "Big"
    if isinstance(type, Map):
        key, value = _form(type.key, strict), _form(type.value, strict)
        return f"Entries<{key}, {value}, {int(type.has_text_keys)}>"
    if isinstance(type, Tuple):
        return f"Parts<{int(strict)}, {', '.join(_form(part, strict) for part in type.parts)}>"
    if isinstance(type, Array | Set):
        item, is_set = _form(type.item, strict), isinstance(type, Set)
        if is_set or strict or item != "Plain":
            return f"Items<{item}, {int(is_set)}, {int(strict)}>"
    return "Plain"


def missing_notes(signature: Signature, source: Source) -> tuple[str, ...]:
    lacking = absent(signature, source)
    return tuple(
        f"{source.file_name}: expected the function {declaration(method)}, but found none"
        for method in signature.methods
        if method.name in lacking
    )


def mismatch(said: str, signature: Signature, source: Source) -> str | None:
    """What was expected and what was found, if the fault lies in calling the submission."""
    errors = error_lines(said)
    is_in_call = errors and re.match(r"(\./)?judge-\w+\.[ch]pp:", errors[0])
    if not (is_in_call or (not said and names_no_function(signature, source))):
        return None
    outline = outline_of(source.content, depth=bool(signature.class_name))
    if outline.count("{") != outline.count("}"):
        return f"{source.file_name}: a '{{' is never closed"
    name = signature.class_name
    classes = re.findall(r"\b(?:class|struct)\s++(\w++)\s*+(?:final\b|:|{)", outline)
    if name and name not in classes:
        return f"expected a class named {name}, but found {_listed(classes)}"
    headed = re.findall(r"\b(\w+)\s*\([^(){};]*\)[\w\s]*{", outline)
    found = [each for each in headed if each not in _KEYWORDS and each not in classes]
    kind = f"class {name} to have the method" if name else "the function"
    if signature.template and not template_parameters(signature, source):
        return f"expected a class template; write '{template_head(signature)}' above class {name}"
    signature = signature.as_written
    for method in signature.methods:
        spelling = (
            rf"{method.name}\s*\(" if method.access == "call" else "|".join(accessors(method))
        )
        if not re.search(rf"\b({spelling})", outline):
            return f"expected {kind} {declaration(method)}, but found {_listed(found)}"
    wanted = [declaration(method) for method in signature.methods]
    if signature.constructor is not None:
        wanted.insert(0, f"{name}({parameters(signature.constructor)})")
    reason = errors[0].partition("error: ")[2].removeprefix("static assertion failed: ")
    if "is private" in reason:
        reason = "it is private; write 'public:' above it"
    return f"expected {kind} {'; '.join(wanted)}, but: {reason[:300]}"


def _listed(names: list[str]) -> str:
    return ", ".join(list(dict.fromkeys(names))[:8]) or "none"
