"""Integers that are too narrow, written as someone would who had not seen the overflow coming."""

import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from judge.languages.mutating.edits import Misstep, Replacement, around, swap, swapped
from judge.languages.mutating.parsing import BLOCKS, Parsed, above, below, name_of
from judge.languages.rules.inside.outline import parts, text

NARROWED = "narrowed type"

_WIDE = r"(?:(?:un)?signed\s+)?long(?:\s+long)?(?:\s+int)?|(?:std::)?u?int64_t"
_CPP_TYPES = ("sized_type_specifier", "primitive_type", "type_identifier", "qualified_identifier")
_CPP_DECLARATIONS = ("declaration", "field_declaration", "parameter_declaration")
_CPP_SCOPES = (*BLOCKS, "for_statement", "if_statement", "while_statement", "translation_unit")
_CONVERSION = re.compile(r"%[-+ #\d.]*(ll?|I64)?[a-zA-Z\[%]")
_JAVA_VARIABLES = ("local_variable_declaration", "field_declaration")


def narrowings(parsed: Parsed, nodes: list[Node]) -> Iterator[Misstep]:
    find = {"cpp": _in_cpp, "java": _in_java, "javascript": _in_javascript}[parsed.language]
    return find(parsed, nodes)


def _in_cpp(parsed: Parsed, nodes: list[Node]) -> Iterator[Misstep]:
    code = parsed.code.decode()
    named = rf"typedef\s+(?:{_WIDE})\s+(\w+)\s*;|using\s+(\w+)\s*=\s*(?:{_WIDE})\s*;"
    aliases = [
        "".join(each) for each in re.findall(rf"{named}|define\s+(\w+)\s+(?:{_WIDE})\s", code)
    ]
    wide = re.compile("|".join([_WIDE, *aliases]))
    narrow = "signed" if "int" in aliases else "int"

    def narrowed(written: Node | None) -> Iterator[Replacement]:
        for each in below(written) if written else ():
            if each.type not in _CPP_TYPES or (each.parent and each.parent.type in _CPP_TYPES[::3]):
                continue
            if wide.fullmatch(text(each)):
                yield swap(each, narrow)
            elif text(each) in ("__int128", "__int128_t"):
                yield swap(each, "long long")

    for node in nodes:
        type = node.child_by_field_name("type")
        if node.type == "number_literal" and (number := re.fullmatch(r"(\d+)[lL]+", text(node))):
            if (node.parent and node.parent.type == "binary_expression") or _is_a_seed(node):
                yield swapped(NARROWED, node, number[1])
        elif node.type in ("cast_expression", "call_expression"):
            callee = node.child_by_field_name("function")
            if callee and wide.fullmatch(text(callee)):
                yield Misstep(NARROWED, node, (swap(callee, narrow),))
            elif not callee or text(callee).startswith("static_cast"):
                yield from (Misstep(NARROWED, node, (each,)) for each in narrowed(type or callee))
        elif node.type in (*_CPP_DECLARATIONS, "function_definition", "for_range_loop"):
            if type and type.child_by_field_name("body"):
                continue
            scope = node
            if node.type != "for_range_loop":
                scope = next(each for each in above(node) if each.type in _CPP_SCOPES)
            if node.type == "parameter_declaration" and text(node).count("&"):
                continue
            names = {name_of(each) for each in node.children_by_field_name("declarator")}
            for each in narrowed(type) if not _counts_a_loop(node) else ():
                yield Misstep(NARROWED, scope, (each, *_formats(scope, names)))


def _is_a_seed(number: Node) -> bool:
    """Its type is that of the whole sum, in `accumulate(first, last, 0LL)`."""
    call = number.parent and number.parent.parent
    return bool(re.match(r"(?:std::)?(?:accumulate|reduce|inner_product)\(", text(call)))


def _counts_a_loop(declaration: Node) -> bool:
    """One step at a time, it cannot pass 32 bits within a time limit."""
    loop = declaration.parent
    if not loop or loop.type != "for_statement" or "*" in text(loop):
        return False
    return bool(re.fullmatch(r"\+\+\w+|\w+\+\+", text(loop.child_by_field_name("update"))))


def _formats(scope: Node, names: Collection[str]) -> Iterator[Replacement]:
    """`%lld` becomes `%d` along with its variable, or every case would show the fault."""
    for call in below(scope):
        if call.type != "call_expression" or not re.match(r"(std::)?(print|scan)f\b", text(call)):
            continue
        format, *values = parts(parts(call)[-1]) or [call]
        conversions = (each for each in _CONVERSION.finditer(text(format)) if each[0] != "%%")
        for conversion, value in zip(conversions, values, strict=False):
            if conversion[1] and _is_one_of(value, names):
                start = format.start_byte + len(text(format)[: conversion.start(1)].encode())
                yield Replacement(start, start + len(conversion[1]), "")


def _is_one_of(value: Node, names: Collection[str]) -> bool:
    """Whether it is such a variable, an item or a result of one, or a choice that has one."""
    if value.type in ("conditional_expression", "parenthesized_expression"):
        return any(_is_one_of(each, names) for each in parts(value)[-2:])
    if value.type == "field_expression":
        return text(parts(value)[-1]) in names
    if value.type in ("pointer_expression", "subscript_expression", "call_expression"):
        return _is_one_of(parts(value)[0], names)
    return text(value) in names


def _in_java(parsed: Parsed, nodes: list[Node]) -> Iterator[Misstep]:
    for node in nodes:
        type = node.child_by_field_name("type")
        if node.type == "decimal_integer_literal" and text(node)[-1] in "lL":
            if node.parent and node.parent.type == "binary_expression":
                yield swapped(NARROWED, node, text(node)[:-1])
        elif not type or not re.fullmatch(r"long(\[\])*", text(type)):
            continue
        elif node.type == "cast_expression":
            yield Misstep(NARROWED, node, (swap(type, "int"),))
        elif node.type == "method_declaration" and text(type) == "long":
            values = (parts(each)[0] for each in below(node) if _returns_from(each, node))
            casts = (each for value in values for each in _as_int(value))
            yield Misstep(NARROWED, node, (swap(type, "int"), *casts))
        elif node.type in _JAVA_VARIABLES and node.parent and not _counts_a_loop(node):
            if re.match(r"[\w\s]*\bfinal\b", text(node)) and "new" not in text(node):
                continue
            casts = (each for value in _stored(node, node.parent) for each in _as_int(value))
            narrow = swap(type, text(type).replace("long", "int"))
            yield Misstep(NARROWED, node.parent, (narrow, *casts))


def _returns_from(node: Node, method: Node) -> bool:
    owners = (e for e in above(node) if e.type in ("method_declaration", "lambda_expression"))
    return node.type == "return_statement" and next(owners) == method and bool(parts(node))


def _stored(declaration: Node, scope: Node) -> Iterator[Node]:
    """The values that are given to its variables, which Java will not narrow unasked."""
    declarators = declaration.children_by_field_name("declarator")
    names = "|".join(re.escape(name_of(each)) for each in declarators)
    yield from filter(None, (each.child_by_field_name("value") for each in declarators))
    for each in below(scope):
        if each.type == "assignment_expression" and each.children[1].type == "=":
            target, value = parts(each)
            if re.fullmatch(rf"(?s)(?:this\.)?(?:{names})(?:\[.*\])?", text(target)):
                yield value


def _as_int(value: Node) -> tuple[Replacement, ...]:
    if value.type == "array_creation_expression":
        return (swap(parts(value)[0], "int"),)
    if value.type == "array_initializer" or re.fullmatch(r"-?\d+", text(value)):
        return ()
    if text(value) in ("Long.MAX_VALUE", "Long.MIN_VALUE"):
        return (swap(parts(value)[0], "Integer"),)
    return around(value, "(int) (", ")")


def _in_javascript(parsed: Parsed, nodes: list[Node]) -> Iterator[Misstep]:
    plain: list[Replacement] = []
    for node in nodes:
        if node.type == "identifier" and text(node) == "Float64Array":
            yield swapped(NARROWED, node, "Int32Array")
        elif node.type == "call_expression" and re.match(r"Math\.(floor|trunc)\(", text(node)):
            if text(parts(node)[0]) in ("Math.floor", "Math.trunc"):
                yield swapped(NARROWED, node, f"({parsed.written(parts(node)[-1])} | 0)")
        elif node.type == "identifier" and text(node) == "BigInt":
            plain.append(swap(node, "Number"))
        elif node.type == "number" and text(node).endswith("n"):
            plain.append(swap(node, text(node)[:-1]))
    if plain:
        # The two sorts of number do not mix, so all change together.
        yield Misstep(NARROWED, parsed.root, tuple(plain))
