"""What a harness is told of its task."""

from typing import Any

from judge.languages.exceptions import Column, counterparts
from judge.languages.program import Task


def described(task: Task, column: Column) -> dict[str, Any]:
    """The signature. Each `raises` is a list of `[name, classes that count as it]`."""
    assert task.signature
    plain: dict[str, Any] = task.signature.described() | {
        "strict": task.strict,
        "output": task.limits.output,
    }
    for owner in (plain, *plain["methods"]):
        owner["raises"] = [[name, counterparts(name, column)] for name in owner["raises"]]
    return plain
