"""An output validator: the problem's own checker, or else a comparison in any order."""

import importlib
import sys
from pathlib import Path
from typing import Any

from judge.engine.programs.driver import check
from judge.values.answers import compare_answers
from judge.values.comparison import Check
from judge.values.lines import compare_lines, without_ending
from judge.values.types.base import Mismatch
from judge.values.types.replies import raised

FACTS = importlib.import_module("judge_facts")


def checked(input: str, expected: bytes, got: bytes) -> Check:
    if not (FACTS.form or FACTS.has_module):
        wanted, found = (map(without_ending, text.split(b"\n")) for text in (expected, got))
        return compare_lines(wanted, found, FACTS.comparison)
    args, types = {"input": input}, None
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
        type = FACTS.form.signature.answer_type(args)
        if not FACTS.has_module or any(raised(type, answer) for answer in answers):
            return compare_answers(type, answers[0], answers[1], FACTS.comparison)
        types = FACTS.form.signature.described_types(args) if FACTS.has_structures else None
    module = importlib.import_module("jury_module")
    return Check(*check(module, args, answers[0], answers[1], types))


if __name__ == "__main__":
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])
    output = sys.stdin.buffer.read()
    earned, why = checked(input_file.read_text("utf-8"), answer_file.read_bytes(), output)
    message = why or ("right" if earned else "wrong")
    (feedback / "judgemessage.txt").write_text(message, "utf-8", "replace")
    is_partial = 0 < earned < 1 and "partial" in sys.argv[4:]
    if is_partial:
        (feedback / "score_multiplier.txt").write_text(f"{earned:.10f}\n")
    sys.exit(42 if earned == 1 or is_partial else 43)
