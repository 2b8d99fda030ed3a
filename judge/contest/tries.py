"""A team's own input, as it is typed."""

import json
import re
from collections.abc import Sequence
from typing import Any

from judge.files.yaml import parse_yaml
from judge.model.case import blob_text
from judge.model.errors import InputError, did_you_mean
from judge.model.limits import KIB, format_size
from judge.model.signature import Param
from judge.problem.inputs import decode_args, encode_args
from judge.problem.problem import Problem
from judge.problem.reading.values import read_value

INPUT_LIMIT = 64 * KIB
_NAME = "your input"


def read_input(problem: Problem, text: str) -> bytes:
    """Standard input as it stands, or a line `name: value` for each of a function's arguments."""
    text = text.replace("\r\n", "\n")
    if problem.interactor:
        raise InputError("an interactive problem can be tried on its examples alone")
    if len(text.encode()) > INPUT_LIMIT:
        raise InputError(f"your input is larger than the limit of {format_size(INPUT_LIMIT)}")
    if problem.signature is None:
        return (text.removesuffix("\n") + "\n").encode()
    params = problem.signature.params
    if not params:
        return encode_args(problem.signature, {})
    try:
        return encode_args(problem.signature, _arguments(text, params))
    except InputError as error:
        raise InputError(re.sub(rf"^{_NAME}:(\d+):", rf"line \1 of {_NAME}:", str(error))) from None


def _arguments(text: str, params: Sequence[Param]) -> dict[str, Any]:
    names = [param.name for param in params]
    # Also as statements write them: `k = 2`, or `k:2`.
    text = re.sub(rf"(?m)^({'|'.join(map(re.escape, names))}) *[:=] *", r"\1: ", text)
    try:
        root = parse_yaml(text, _NAME)
    except InputError as error:
        # The reader's own advice is for the author of a YAML file.
        line = re.match(rf"{_NAME}:\d+", str(error))
        raise InputError(f"{line[0] if line else _NAME}: {_advice(names)}") from None
    if root.size > INPUT_LIMIT or not isinstance(root.value, dict):
        raise root.error(_advice(names))
    for name, value in root.value.items():
        if name not in names:
            known = did_you_mean(name, names) or f"; it takes {', '.join(names)}"
            raise value.key_error(f"there is no argument {name[:40]!r}{known}")
    if lacking := [name for name in names if name not in root.value]:
        raise InputError(f"{_NAME} lacks '{lacking[0]}'; add a line '{lacking[0]}: …'")
    return {each.name: read_value(root.value[each.name], each.type, each.name) for each in params}


def _advice(names: Sequence[str]) -> str:
    return (
        f"this cannot be read; give each argument once, on a line of its own, as '{names[0]}: …', "
        "with text in quotes and every bracket closed"
    )


def example_input(problem: Problem) -> str:
    """The first example, in the form that `read_input` takes."""
    if not problem.examples:
        return ""
    first = problem.examples[0].input
    if problem.signature is None:
        return blob_text(first, INPUT_LIMIT // 2)
    args = decode_args(problem.signature, first).items()
    return "".join(f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in args)
