"""A problem's constraints and limits as Markdown sentences, for its statement."""

from judge.model.limits import format_seconds, format_size
from judge.problem.problem import Problem
from judge.values.wording import sentences_on


def constraint_sentences(problem: Problem) -> list[str]:
    return sentences_on(problem.kind.params, problem.constraints) + [
        f"in `{part.name}`, {sentence}"
        for part in problem.parts
        for sentence in constraint_sentences(problem.only(part))
    ]


def limits_sentence(problem: Problem) -> str:
    time, memory = format_seconds(problem.limits.time), format_size(problem.limits.memory)
    return f"{time} of CPU time and {memory} of memory for each case."
