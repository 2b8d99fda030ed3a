"""Drawing a problem's cases, as its kind and its `display` say."""

from typing import Any

from judge.kinds.drawing import Cell, Display, Drawing
from judge.model.case import Blob
from judge.model.judgement import Failure, Verdict
from judge.problem.problem import Problem
from judge.values.signature import Args

_WINDOW = (12, 10)


def draw_failure(problem: Problem, failure: Failure) -> Drawing:
    answers = {"expected": failure.expected} if failure.verdict is Verdict.WA else {}
    if failure.answered:
        answers["got"] = failure.got
    return _draw(problem, failure.args, answers, _WINDOW)


def draw_case(
    problem: Problem, input: Blob, answer: Blob, window: Cell = _WINDOW, text_limit: int = -1
) -> Drawing:
    args = problem.kind.args_of(input, text_limit)
    return _draw(problem, args, {"answer": problem.kind.answer_of(answer, text_limit)}, window)


def _draw(problem: Problem, args: Args, answers: dict[str, Any], window: Cell) -> Drawing:
    own = problem.part_for(args)
    display = Display(window, own.grids, own.point, own.comparison, own.checker is not None)
    return problem.kind.draw(args, answers, display)
