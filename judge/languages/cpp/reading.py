"""What the glue must know of a source before it is compiled."""

import re

from judge.languages.c.syntax import CPP
from judge.model.source import Source
from judge.values.signature import Signature
from judge.values.types.base import Type
from judge.values.types.scalars import Int
from judge.values.types.sequences import Array


def outline_of(text: str, depth: int) -> str:
    """The code that lies within at most `depth` pairs of braces."""
    kept, level = [], 0
    for piece in re.split("([{}])", CPP.blanked(text)):
        level -= piece == "}"
        if level <= depth:
            kept.append(piece)
        level += piece == "{"
    return "".join(kept)


def _where_functions_are(signature: Signature, source: Source) -> str:
    text = "\n".join(source.files.values())
    namespaces = len(re.findall(r'\b(?:namespace|extern)[\s\w:"+]*+\{', text))
    return outline_of(text, depth=bool(signature.class_name) + namespaces)


def names_no_function(signature: Signature, source: Source) -> bool:
    """If a call compiles all the same, it is to the library's function of that name."""
    if signature.class_name:
        return False
    outline = _where_functions_are(signature, source)
    is_named = any(re.search(rf"\b{method.name}\b", outline) for method in signature.methods)
    return not is_named and outline.count("{") == outline.count("}")


def absent(signature: Signature, source: Source) -> set[str]:
    """Those of several functions that it does not define, unless it defines none."""
    if not signature.several:
        return set()
    outline = _where_functions_are(signature, source)

    def is_defined(name: str) -> bool:
        # A declaration ends in a semicolon, and the linker would miss its body.
        body = rf"\b{name}\s*+(?:\([^{{}};]*+\{{|\((?:[^{{}};]*=\s*\{{)|=)"
        return bool(re.search(rf"{body}|#\s*define.*\b{name}\b", outline))

    names = {method.name for method in signature.methods if not is_defined(method.name)}
    return names if len(names) < len(signature.methods) else set()


def template_parameters(signature: Signature, source: Source) -> list[str] | None:
    """Those of its class, as they are written; None if that is no template."""
    head = r"\btemplate\s*+<([^{};]{0,500})>\s*+(?:requires[^{};]{0,200}?)?"
    head += rf"(?:class|struct)\s++{signature.class_name}\b"
    text = "\n".join(source.files.values())
    found = re.search(head, outline_of(text, depth=0)) if "template" in text else None
    if found is None or signature.class_name is None:
        return None
    flat = found[1]
    while (flatter := re.sub(r"<[^<>]*>", "", flat)) != flat:
        flat = flatter
    return [each.strip() for each in flat.split(",")]


def template_arguments(signature: Signature, source: Source) -> tuple[Type, ...]:
    """The problem's; or else, for a class that is a template all the same, those that fit."""
    if signature.template:
        return signature.type_arguments
    if (parameters := template_parameters(signature, source)) is None:
        return ()
    if signature.type_arguments:
        return signature.type_arguments
    outline = outline_of("\n".join(source.files.values()), depth=1)
    arguments: list[Type] = []
    for parameter in parameters:
        letter = (re.findall(r"\w+", parameter.partition("=")[0]) or [""])[-1]
        type = _deduced(letter, signature, outline)
        if type is None and "=" in parameter and arguments:
            break
        arguments.append(type or Int())
    return tuple(arguments)


def _deduced(letter: str, signature: Signature, outline: str) -> Type | None:
    """From the first place where a member has it, alone or as a vector's items."""
    members = [(m.member, m.returns, [p.type for p in m.params]) for m in signature.methods]
    members += [(str(signature.class_name), Int(), [p.type for p in signature.constructor or ()])]
    places: list[tuple[str, Type]] = []
    for name, returns, params in members:
        for head in re.finditer(rf"([\w:<>&* ]{{0,80}})\b{name}\s*+\(([^()]*+)\)", outline):
            places += zip(head[2].split(","), params, strict=False)
            places += [(head[1], returns)] * (name != signature.class_name)
    for written, type in places:
        if re.search(rf"\bvector\s*<\s*{letter}\s*>", written) and isinstance(type, Array):
            return type.item
        if re.search(rf"(?<![\w<]){letter}\b(?!\s*>)", written):
            return type
    return None
