"""The few lines that join a submission to harness.hpp, and what it means when they fail."""

import re

from judge.languages.c.syntax import CPP
from judge.languages.compiling.diagnostics import error_lines
from judge.languages.cpp.starter import declaration, parameters, type_name
from judge.model.source import Source
from judge.values.signature import Signature
from judge.values.types.calls import Method, Param
from judge.values.types.scalars import Void

CALLER = "judge-call.cpp"
HEADERS = {"judge-harness.hpp": "harness.hpp", "judge-nodes.hpp": "nodes.hpp"}
# What the call uses, and a submission's macros may have redefined.
_OUR_NAMES = "serve construct invoke second put put_comma open_list next_item next_call_is"
_OUR_NAMES += " RETURNED NOTHING for if else auto void class static return"
_KEYWORDS = {"if", "for", "while", "switch", "catch", "main"}


def caller(signature: Signature, source: Source, included: str, with_library: bool) -> str:
    """`with_library` gives the submission every standard header, as LeetCode does."""
    params = [method.params for method in signature.methods] + [signature.constructor or ()]
    aliases = [f"using Wanted{index} = {_wanted(each)};" for index, each in enumerate(params)]
    used = [node.name for node in signature.node_types]
    outline = _outline("\n".join(source.files.values()), depth=0)
    redefined = [
        name
        for name in used
        if re.search(rf"\b(struct|class)\s+{name}\b[^;(){{]{{0,200}}{{", outline)
    ]
    lines = [
        "#include <bits/stdc++.h>" * with_library,
        *(f"#define JUDGE_GIVES_{name}" for name in used if name not in redefined),
        *(f'#include "{name}"' for name in HEADERS),
        *(f"struct {name};" for name in redefined),
        f"namespace judge_ {{ {' '.join(aliases)} }}",
        "using namespace std;" * with_library,
        f'#include "{included}"',
        *(f"#undef {name}" for name in _OUR_NAMES.split()),
        "static auto judge_served = ::judge_::serve([] {",
        *_calls(signature),
        f"}}, {int(signature.constructor is None)});",
    ]
    return "\n".join(lines) + "\n"


def _wanted(params: tuple[Param, ...]) -> str:
    return f"Params<{', '.join(type_name(param.type, 'std::') for param in params)}>"


def _calls(signature: Signature) -> list[str]:
    def call(index: int, method: Method) -> str:
        names = [param.name for param in method.params]
        answer = "::judge_::" + ("NOTHING" if method.returns == Void() else "RETURNED")
        answer = str(names.index(signature.changes)) if signature.changes else answer
        macro = "JUDGE_METHOD" if signature.class_name else "JUDGE_FUNCTION"
        return f"{macro}({method.name}, ::judge_::Wanted{index}, {answer});"

    if signature.class_name is None:
        return [call(0, signature.methods[0])]
    arguments = f"::judge_::Wanted{len(signature.methods)}"
    made = f"auto judge_target = ::judge_::construct<{arguments}, ::{signature.class_name}>();"
    if signature.constructor is None:
        return [made, call(0, signature.methods[0])]
    choices = (
        f'if (::judge_::next_call_is("{method.name}")) {call(index, method)}'
        for index, method in enumerate(signature.methods)
    )
    return [
        made,
        '::judge_::next_item(); ::judge_::open_list(); ::judge_::put("[");',
        "for (; ::judge_::next_item(); ::judge_::next_item()) {",
        "::judge_::open_list(); ::judge_::put_comma();",
        "\nelse ".join(choices),
        '} ::judge_::put("]");',
    ]


def mismatch(said: str, signature: Signature, source: Source) -> str | None:
    """What was expected and what was found, if the first error lies in calling the submission."""
    errors = error_lines(said)
    if not errors or not re.match(r"(\./)?judge-\w+\.[ch]pp:", errors[0]):
        return None
    outline = _outline(source.content, depth=bool(signature.class_name))
    if outline.count("{") != outline.count("}"):
        return f"{source.file_name}: a '{{' is never closed"
    name = signature.class_name
    classes = re.findall(r"\b(?:class|struct)\s+(\w+)\b[^;(){]{0,200}{", outline)
    if name and name not in classes:
        return f"expected a class named {name}, but found {_listed(classes)}"
    headed = re.findall(r"\b(\w+)\s*\([^(){};]*\)[\w\s]*{", outline)
    found = [each for each in headed if each not in _KEYWORDS and each not in classes]
    kind = f"class {name} to have the method" if name else "the function"
    for method in signature.methods:
        if not re.search(rf"\b{method.name}\s*\(", outline):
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


def _outline(text: str, depth: int) -> str:
    """The code that lies within at most `depth` pairs of braces."""
    kept, level = [], 0
    for piece in re.split("([{}])", CPP.blanked(text)):
        level -= piece == "}"
        if level <= depth:
            kept.append(piece)
        level += piece == "{"
    return "".join(kept)
