"""Cases as JSON lines, and as files that a person can read and another judge can use."""

import json
from pathlib import Path
from typing import Any

from judge.files.blobs import write_blob
from judge.model.case import Case
from judge.model.errors import InputError
from judge.problem.inputs import decode_answer, decode_args
from judge.problem.problem import Problem


def case_line(problem: Problem, case: Case) -> dict[str, Any]:
    return {
        "name": case.name,
        "group": case.group,
        "args": decode_args(problem.signature, case.input),
        "expected": decode_answer(problem.signature, case.expected),
    }


def write_case(problem: Problem, case: Case, folder: Path) -> None:
    """`GROUP/NAME.in` and `.ans`. For a function they hold JSON, with a table's rows in lines."""
    input, answer = case.input, case.expected
    if problem.signature:
        line = case_line(problem, case)
        args = (f"  {json.dumps(name)}: {_laid_out(v, '  ')}" for name, v in line["args"].items())
        input = ("{\n" + ",\n".join(args) + "\n}\n").encode()
        answer = f"{_laid_out(line['expected'], '')}\n".encode()
    try:
        write_blob(input, folder / f"{case.name}.in")
        write_blob(answer, folder / f"{case.name}.ans")
    except (PermissionError, NotADirectoryError, FileExistsError, IsADirectoryError) as error:
        raise InputError(
            f"{folder}: cannot write there ({error.strerror}); choose another"
        ) from None


def _laid_out(value: Any, indent: str) -> str:
    if not (isinstance(value, list) and len(value) > 1 and isinstance(value[0], list | str)):
        return json.dumps(value, ensure_ascii=False)
    if all(isinstance(item, str) and len(item) == 1 for item in value):
        return json.dumps(value, ensure_ascii=False)
    rows = (f"{indent}  {_laid_out(item, indent + '  ')}" for item in value)
    return "[\n" + ",\n".join(rows) + f"\n{indent}]"
