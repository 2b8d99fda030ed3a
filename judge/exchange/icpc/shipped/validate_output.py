"""An output validator: the problem's own checker, or else a comparison in any order."""

import importlib
import sys
from pathlib import Path
from typing import Any

from judge.engine.programs.driver import check
from judge.values.comparison import Check, compare_values
from judge.values.lines import compare_lines, without_endings
from judge.values.types.base import Mismatch

FACTS = importlib.import_module("judge_facts")


def checked(input: str, expected: bytes, got: bytes) -> Check:
    if not (FACTS.form or FACTS.has_module):
        wanted, found = (without_endings(text.split(b"\n")) for text in (expected, got))
        return compare_lines(wanted, found, FACTS.comparison)
    args = {"input": input}
    answers: list[Any] = [text.decode(errors="replace") for text in (expected, got)]
    if FACTS.form:
        args = FACTS.form.read_args(input)
        answers[0] = FACTS.form.read_answer(args, answers[0])
        try:
            answers[1] = FACTS.form.read_answer(args, answers[1])
        except Mismatch as mismatch:
            return Check(0, mismatch.explain("the answer"))
        except (ValueError, RecursionError) as error:
            return Check(0, str(error))
    if FACTS.has_module:
        return Check(*check(importlib.import_module("jury_module"), args, *answers))
    return compare_values(answers[0], answers[1], FACTS.comparison)


if __name__ == "__main__":
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])
    output = sys.stdin.buffer.read()
    earned, why = checked(input_file.read_text("utf-8"), answer_file.read_bytes(), output)
    message = why or ("right" if earned else "wrong")
    (feedback / "judgemessage.txt").write_text(message, "utf-8", "replace")
    sys.exit(42 if earned == 1 else 43)
