"""Arguments as people write and read them: in YAML, in a box on a page, and in files."""

import json
import re
from collections.abc import Sequence
from typing import Any

from judge.files import shape
from judge.files.yaml import Node, flow_text, parse_yaml
from judge.model.errors import InputError, did_you_mean
from judge.model.limits import KIB
from judge.values.reading import read_reply, read_value
from judge.values.signature import FUNCTION, Args, has_map, standard_args
from judge.values.types.base import Type
from judge.values.types.calls import Param, Results
from judge.values.types.replies import PRINTS, RAISES, CallReply
from judge.values.types.scalars import Char, Void
from judge.values.types.sequences import Array

_TYPED = "your input"
_MOST_TYPED = 64 * KIB
"""Values, once every alias is written out."""
_LONGEST_KEY = 1000
"""YAML takes no key of over 1,024 characters, so such a map is written as a list of entries."""


def read_listed(case: Node, params: Sequence[Param]) -> Args:
    if case.gives("input") or case.gives("file") or (params and not case.gives("args")):
        raise case.error("a case of a function problem needs 'args', and no 'input' or 'file'")
    names = [param.name for param in params]
    given = shape.mapping(case.at("args"), "'args'", names) if case.gives("args") else {}
    if missing := [name for name in names if name not in given]:
        raise case.at("args").key_error(f"'args' lacks a value for '{missing[0]}'; add it")
    return {name: read_value(given[name], type, name) for name, type in params}


def read_answer(case: Node, type: Type) -> Any:
    """From a case's `expected`, `raises` and `prints`."""
    reply = type if isinstance(type, CallReply) else CallReply(type, (), prints=False)
    for key, is_declared in ((PRINTS, reply.prints), (RAISES, reply.raises)):
        if key in case and not is_declared:
            declaration = "true" if key == PRINTS else f"[{str(case.at(key).value)[:60]}]"
            fix = f"add '{key}: {declaration}' to the signature"
            if isinstance(reply.returns, Results):
                fix = f"write {{{key}: …}} for the call in 'expected'"
            raise case.at(key).key_error(f"this case cannot have '{key}'; {fix}")
    if reply.prints and reply.returns == Void() and PRINTS not in case and case.gives("expected"):
        raise case.at("expected").key_error(
            "the function returns nothing, so it has no 'expected'; write 'prints' in its place"
        )
    if reply is type:
        return read_reply(case, reply)
    return read_value(case.at("expected"), type, "expected")


def write_listed(args: Args, params: Sequence[Param]) -> list[str]:
    if not params:
        return ["args: {}"]
    return ["args:", *(f"  {name}: {flow_text(_compact(args[name], t))}" for name, t in params)]


def _compact(value: Any, type: Type) -> Any:
    """With a row of characters as one string."""
    if has_map(type) and _has_long_key(value):
        return type.conform(value)
    if value is None or not isinstance(type, Array):
        return value
    return "".join(value) if type.item == Char() else [_compact(v, type.item) for v in value]


def _has_long_key(value: Any) -> bool:
    if isinstance(value, dict):
        is_long = any(len(flow_text(key)) > _LONGEST_KEY for key in value)
        return is_long or _has_long_key(list(value.values()))
    return isinstance(value, list) and any(map(_has_long_key, value))


def read_typed(text: str, params: Sequence[Param]) -> Args:
    """A line `name: value` for each."""
    try:
        return _arguments(text, params) if params else {}
    except InputError as error:
        message = re.sub(rf"^{_TYPED}:(\d+):", rf"line \1 of {_TYPED}:", str(error))
        raise InputError(message) from None


def read_function_name(text: str, names: Sequence[str]) -> tuple[str, str]:
    """The one that a line `function: name` gives, and the text with that line left empty."""
    line = re.search(rf"""(?m)^{FUNCTION} *[:=] *["']?(\w*)["']? *\r?$""", text)
    if line is None or line[1] not in names:
        raise InputError(
            f"{_TYPED} must say what to call; add a line '{FUNCTION}: NAME', with one of "
            + ", ".join(names)
        )
    return line[1], text[: line.start()] + text[line.end() :]


def _arguments(text: str, params: Sequence[Param]) -> Args:
    names = [param.name for param in params]
    # Also as statements write them: `k = 2`, or `k:2`.
    text = re.sub(rf"(?m)^({'|'.join(map(re.escape, names))}) *[:=] *", r"\1: ", text)
    try:
        root = parse_yaml(text, _TYPED)
    except InputError as error:
        # The reader's own advice is for the author of a YAML file.
        line = re.match(rf"{_TYPED}:\d+", str(error))
        raise InputError(f"{line[0] if line else _TYPED}: {_advice(names)}") from None
    if root.size > _MOST_TYPED or not isinstance(root.value, dict):
        raise root.error(_advice(names))
    for name, value in root.value.items():
        if name not in names:
            known = did_you_mean(name, names) or f"; it takes {', '.join(names)}"
            raise value.key_error(f"there is no argument {name[:40]!r}{known}")
    if lacking := [name for name in names if name not in root.value]:
        raise InputError(f"{_TYPED} lacks '{lacking[0]}'; add a line '{lacking[0]}: …'")
    return {each.name: read_value(root.value[each.name], each.type, each.name) for each in params}


def _advice(names: Sequence[str]) -> str:
    return (
        f"this cannot be read; give each argument once, on a line of its own, as '{names[0]}: …', "
        "with text in quotes and every bracket closed"
    )


def write_typed(args: Args, params: Sequence[Param]) -> str:
    args = standard_args(params, args) if _has_long_key(list(args.values())) else args
    return "".join(f"{name}: {flow_text(value)}\n" for name, value in args.items())


def as_files(args: Args, answer: Any) -> tuple[bytes, bytes]:
    """JSON, with a table's rows in lines."""
    entries = (f"  {json.dumps(name)}: {_laid_out(value, '  ')}" for name, value in args.items())
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode(), f"{_laid_out(answer, '')}\n".encode()


def _laid_out(value: Any, indent: str) -> str:
    if not (isinstance(value, list) and len(value) > 1 and isinstance(value[0], list | str)):
        return json.dumps(value, ensure_ascii=False)
    if all(isinstance(item, str) and len(item) == 1 for item in value):
        return json.dumps(value, ensure_ascii=False)
    rows = (f"{indent}  {_laid_out(item, indent + '  ')}" for item in value)
    return "[\n" + ",\n".join(rows) + f"\n{indent}]"
