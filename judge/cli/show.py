"""`judge show`"""

import os
import re
import shutil
from typing import Any

import click
from rich.console import Console
from rich.markdown import Markdown

from judge.classroom.assignment.assignment import Assignment, load_assignment_or_problem
from judge.cli import options
from judge.cli.pictures import drawing_lines
from judge.cli.terminal import clean, clean_line, say, say_json, style, table
from judge.languages.rules.rule import rule_sentences
from judge.model.case import ListedCase
from judge.problem.drawing import draw_case
from judge.problem.problem import Problem, tidy_points
from judge.problem.wording import constraint_sentences, group_sentence, input_lines, limits_sentence

_PICTURE = re.compile(r"!\[([^\]]*)\]\(([^)\s]*)[^)]*\)")


@click.command("show")
@options.problem
@options.unsafe
@options.as_json
def command(name: str, unsafe: bool, as_json: bool) -> None:
    """Print PROBLEM's statement, examples, constraints and scoring.

    PROBLEM may be an assignment file.
    """
    assignment = load_assignment_or_problem(name, unsafe)
    if assignment.path and not as_json:
        _show_assignment(assignment)
    for exercise in assignment.exercises:
        if as_json:
            terms = {"weight": tidy_points(exercise.points), "languages": exercise.languages}
            say_json(_line(exercise.problem) | (terms if assignment.path else {}))
            continue
        if assignment.path:
            say("")
        _show_problem(exercise.problem)


def _show_assignment(assignment: Assignment) -> None:
    """Nothing of what is arranged for any one student."""
    say(style(clean_line(f"{assignment.title}: {assignment.max_score:g} points"), bold=True))
    if deadline := assignment.deadline:
        late = f" Late work loses {deadline.late.wording}." if deadline.late else ""
        say(f"Due {deadline.due:%Y-%m-%d %H:%M %Z}.{late}")
    rows = [
        [
            each.problem.title,
            f"{each.points:g}",
            f"in {' or '.join(each.languages)}" * bool(each.languages),
        ]
        for each in assignment.exercises
    ]
    rows += [
        [each.name, f"{each.points:g}", f"marked by hand. {each.description}".strip(". ")]
        for each in assignment.rubric
    ]
    say("", *table([list(map(clean_line, row)) for row in rows], right=[1], indent="  "))


def _show_problem(problem: Problem) -> None:
    say(style(clean_line(problem.title), bold=True, underline=True))
    if problem.statement:
        say("")
        _markdown(_PICTURE.sub(lambda found: _picture(problem, found), problem.statement))
    if interface := problem.kind.interface():
        _heading("What the tests use" if problem.suite else "Signature")
        say(*(f"  {clean_line(line)}" for line in interface))
    if lines := input_lines(problem):
        _heading("Input")
        _markdown(lines)
    for number, example in enumerate(problem.examples, 1):
        _heading(f"Example {number}")
        drawing = draw_case(problem, example.input, example.expected or b"", window=(20, 20))
        say(*(f"  {line}" for line in drawing_lines(drawing)))
        if example.note:
            say("")
            _markdown(example.note)
    _heading("Constraints")
    sentences = [
        *constraint_sentences(problem),
        *rule_sentences(problem.rules),
        limits_sentence(problem),
    ]
    _markdown("\n".join(f"- {sentence}" for sentence in sentences))
    if scored := [group for group in problem.groups[1:] if group.points]:
        _heading("Scoring")
        rows = [
            [clean_line(g.name), f"{round(g.points, 2):g}", clean_line(group_sentence(g))]
            for g in scored
        ]
        say(*table(rows, right=[1], indent="  "))


def _heading(text: str) -> None:
    say("", style(text, bold=True))


def _picture(problem: Problem, found: re.Match[str]) -> str:
    return f"*Picture: {found[1]}* (`{os.path.join(problem.statement_folder, found[2])}`)"


def _markdown(text: str) -> None:
    console = Console(width=min(100, shutil.get_terminal_size().columns))
    with console.capture() as captured:
        # Markdown would turn a character reference back into the control character.
        plain = re.sub(r"&#(?=[xX]?0*[0-9a-fA-F]{1,3};)", "&amp;#", clean(text))
        console.print(Markdown(plain, hyperlinks=False))
    say(*captured.get().strip("\n").split("\n"))


def _example(problem: Problem, example: ListedCase) -> dict[str, Any]:
    return {
        "args": problem.kind.args_of(example.input),
        "expected": problem.kind.answer_of(example.expected or b""),
    }


def _line(problem: Problem) -> dict[str, Any]:
    return {
        "problem": problem.id,
        "title": problem.title,
        "statement": problem.statement,
        "signature": "\n".join(problem.kind.interface()) or None,
        "input": input_lines(problem) or None,
        "constraints": constraint_sentences(problem),
        "rules": rule_sentences(problem.rules),
        "limits": {
            "time_ms": problem.limits.time * 1000,
            "memory_kb": problem.limits.memory // 1024,
        },
        "examples": [_example(problem, example) for example in problem.examples],
        "groups": [{"name": g.name, "max_score": tidy_points(g.points)} for g in problem.groups],
    }
