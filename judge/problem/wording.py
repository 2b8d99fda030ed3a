"""A problem's constraints and limits as Markdown sentences, for its statement."""

from judge.model.limits import format_seconds, format_size
from judge.problem.problem import Group, Problem
from judge.values.layout.wording import input_section
from judge.values.types.calls import Param
from judge.values.types.sequences import String
from judge.values.wording import sentences_on


def constraint_sentences(problem: Problem) -> list[str]:
    layout, params = problem.kind.layout, problem.kind.params
    if layout:
        labels = dict.fromkeys((*layout.variables, *problem.constraints))
        params = tuple(Param(label, String()) for label in labels)
    return sentences_on(params, problem.constraints) + [
        f"in `{part.name}`, {sentence}"
        for part in problem.parts
        for sentence in constraint_sentences(problem.only(part))
    ]


def input_lines(problem: Problem) -> str:
    """A Markdown list, or nothing if the input is not declared."""
    return input_section(problem.kind.layout) if problem.kind.layout else ""


def limits_sentence(problem: Problem) -> str:
    time, memory = format_seconds(problem.limits.time), format_size(problem.limits.memory)
    sentences = [f"{time} of CPU time and {memory} of memory for each case."]
    if problem.input_file:
        sentences.append(f"Read the input from `{problem.input_file}`.")
    if problem.output_file:
        sentences.append(f"Write the answer to `{problem.output_file}`.")
    return " ".join(sentences)


def group_sentence(group: Group) -> str:
    """Its description, and what else its points depend on."""
    sentences = [group.description.strip()]
    if group.requires:
        sentences.append(f"Needs {', '.join(group.requires)} to pass.")
    if group.until_failure:
        sentences.append("Its cases score up to the first that fails.")
    return " ".join(sentences).strip()
