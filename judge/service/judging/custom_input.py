"""A user's own input, as it is typed."""

from judge.model.errors import InputError
from judge.model.limits import KIB, format_size
from judge.problem.problem import Problem

INPUT_LIMIT = 64 * KIB


def read_input(problem: Problem, text: str) -> bytes:
    text = text.replace("\r\n", "\n")
    if len(text.encode()) > INPUT_LIMIT:
        raise InputError(f"your input is larger than the limit of {format_size(INPUT_LIMIT)}")
    return problem.kind.read_typed(text)


def example_input(problem: Problem) -> str:
    """The first example, in the form that `read_input` takes."""
    if not problem.examples:
        return ""
    return problem.kind.write_typed(problem.examples[0].input, INPUT_LIMIT // 2)
