"""A team's own input, as it is typed."""

import json

from judge.files import shape
from judge.files.yaml import parse_yaml
from judge.model.case import blob_text
from judge.model.errors import InputError
from judge.model.limits import KIB, format_size
from judge.problem.inputs import decode_args, encode_args
from judge.problem.problem import Problem
from judge.problem.reading.values import read_value

INPUT_LIMIT = 64 * KIB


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
    root = parse_yaml(text, "your input")
    if root.size > INPUT_LIMIT:
        raise root.error("its aliases repeat too much; write it out")
    given = shape.mapping(root, "the input", [param.name for param in params])
    if lacking := [param.name for param in params if param.name not in given]:
        raise InputError(f"your input lacks '{lacking[0]}'; add a line '{lacking[0]}: …'")
    args = {param.name: read_value(given[param.name], param.type, param.name) for param in params}
    return encode_args(problem.signature, args)


def example_input(problem: Problem) -> str:
    """The first example, in the form that `read_input` takes."""
    if not problem.examples:
        return ""
    first = problem.examples[0].input
    if problem.signature is None:
        return blob_text(first, INPUT_LIMIT // 2)
    args = decode_args(problem.signature, first).items()
    return "".join(f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in args)
