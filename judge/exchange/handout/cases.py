"""The visible cases, written out with their answers, so that they need no reference."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from judge.files.yaml import flow_text
from judge.kinds.function.kind import Function
from judge.kinds.function.listed_answers import write_answer
from judge.kinds.text.kind import Stdin
from judge.languages.running.invocation import Invocation, Transcript
from judge.model.case import EXAMPLES, Blob, Case
from judge.problem.problem import Problem, tidy_points

_USABLE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,79}")


def indented(lines: Iterable[str], first: str = "  ") -> list[str]:
    return [("  " if number else first) + line for number, line in enumerate(lines)]


def listed(
    problem: Problem, cases: Sequence[Case], files: dict[str, Blob], function: str = ""
) -> list[str]:
    """The lines of `examples` and `groups`. What they refer to is added to `files`."""
    examples, groups = [], []
    shown = {case.group for case in cases}
    for name, members in groupby(cases, key=lambda case: case.group):
        group, lines = problem.group(name), []
        notes = {f"{name}/{each.name}": each.note for each in group.cases}
        for number, case in enumerate(members, 1):
            own = case.name.partition("/")[2]
            own = own if _USABLE_NAME.fullmatch(own) else f"case.{number}"
            entry = [f"name: {flow_text(own)}", *_case(problem, case, f"cases/{name}/{own}", files)]
            entry += [f"note: {flow_text(note)}" for note in [notes.get(case.name)] if note]
            lines += indented(entry, "- ")
        if name == EXAMPLES:
            examples = ["examples:", *indented(lines)]
            continue
        about = {
            "name": name.removeprefix(f"{function}."),
            "points": tidy_points(group.points),
            "hidden": False,
            "scoring": group.scoring,
            "requires": [each for each in group.requires if each in shown] or "",
            "checker_arguments": "" if group.checker_arguments is None else group.checker_arguments,
            "description": group.description,
            "hint": group.hint,
        }
        heading = [f"{key}: {flow_text(value)}" for key, value in about.items() if value != ""]
        groups += indented([*heading, "cases:", *indented(lines)], "- ")
    return examples + (["groups:", *indented(groups)] if groups else [])


def _case(problem: Problem, case: Case, stem: str, files: dict[str, Blob]) -> list[str]:
    kind = problem.kind
    if isinstance(kind, Function):
        return kind.write_case(case.input) + write_answer(kind, case.input, case.expected)
    assert isinstance(kind, Stdin)
    lines = [f"file: {flow_text(f'{stem}.in')}"]
    if not kind.has_commands:
        files |= {f"{stem}.in": case.input, f"{stem}.ans": case.expected}
        return lines
    given, wanted = Invocation.of(case.input), Transcript.of(case.expected)
    files[f"{stem}.in"] = given.input
    if wanted.output is not None:
        files[f"{stem}.ans"] = wanted.output
    lines += [f"arguments: {flow_text(given.arguments)}", f"status: {wanted.status}"]
    written = {name: content for name, content in wanted.writes.items() if content is not None}
    for key, contents in (("reads", given.reads), ("writes", written)):
        files |= {f"{stem}-{key}/{name}": content for name, content in contents.items()}
        places = {name: {"file": f"{stem}-{key}/{name}"} for name in contents}
        lines += [f"{key}: {flow_text(places)}"] * bool(places)
    return lines
