"""What a harness is told of its task."""

from typing import TYPE_CHECKING, Any

from judge.languages.program import Task

if TYPE_CHECKING:
    from judge.languages.exceptions import Column


def described(task: Task, column: "Column") -> dict[str, Any]:
    """The signature. Each `raises` is a list of `[name, classes that count as it]`."""
    assert task.signature
    plain: dict[str, Any] = task.signature.described() | {
        "strict": task.strict,
        "output": task.limits.output,
    }
    for owner in (plain, *plain["methods"]):
        if owner["raises"]:
            from judge.languages.exceptions import counterparts

            owner["raises"] = [[name, counterparts(name, column)] for name in owner["raises"]]
    return plain
