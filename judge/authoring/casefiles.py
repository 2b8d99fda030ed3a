"""Cases as JSON lines, and as files that a person can read and another judge can use."""

from pathlib import Path
from typing import Any

from judge.files.blobs import write_blob
from judge.model.case import Case
from judge.model.errors import InputError
from judge.problem.problem import Problem


def case_line(problem: Problem, case: Case) -> dict[str, Any]:
    return {
        "name": case.name,
        "group": case.group,
        "args": problem.kind.args_of(case.input),
        "expected": problem.kind.answer_of(case.expected),
    }


def write_case(problem: Problem, case: Case, folder: Path) -> None:
    """`GROUP/NAME.in` and `.ans`."""
    input, answer = problem.kind.as_files(case.input, case.expected)
    try:
        write_blob(input, folder / f"{case.name}.in")
        write_blob(answer, folder / f"{case.name}.ans")
    except (PermissionError, NotADirectoryError, FileExistsError, IsADirectoryError) as error:
        raise InputError(
            f"{folder}: cannot write there ({error.strerror}); choose another"
        ) from None
