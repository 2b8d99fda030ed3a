"""The visible cases, written out with their answers, so that they need no reference."""

import re
from collections.abc import Sequence
from itertools import groupby

from judge.files.yaml import flow_text
from judge.kinds.function.kind import Function
from judge.kinds.text.kind import Stdin
from judge.languages.running.invocation import Invocation, Transcript
from judge.model.case import EXAMPLES, Blob, Case
from judge.problem.problem import Problem, tidy_points

_LONGEST_NAME = 80


def listed(problem: Problem, cases: Sequence[Case], files: dict[str, Blob]) -> list[str]:
    """The lines of `examples` and `groups`. What they refer to is added to `files`."""
    lines: list[str] = []
    for name, members in groupby(cases, key=lambda case: case.group):
        group, indent = problem.group(name), "  "
        if name == EXAMPLES:
            lines.append("examples:")
        else:
            lines += ["groups:"] * ("groups:" not in lines)
            about = {
                "points": tidy_points(group.points),
                "hidden": False,
                "scoring": "each" if group.by_case else "all",
                "description": group.description,
                "hint": group.hint,
            }
            lines.append(f"  - name: {flow_text(name)}")
            lines += [f"    {key}: {flow_text(each)}" for key, each in about.items() if each != ""]
            lines.append("    cases:")
            indent = "      "
        notes = {f"{name}/{each.name}": each.note for each in group.cases}
        for number, case in enumerate(members, 1):
            own = case.name.partition("/")[2]
            is_usable = re.fullmatch(r"[A-Za-z0-9][\w.-]*", own, re.ASCII) and not case.repeats
            own = own if is_usable and len(own) <= _LONGEST_NAME else f"case.{number}"
            rest = _case(problem, case, f"cases/{name}/{own}", files)
            rest += [f"note: {flow_text(note)}" for note in [notes.get(case.name)] if note]
            lines += [f"{indent}- name: {flow_text(own)}", *(f"{indent}  {each}" for each in rest)]
    return lines


def _case(problem: Problem, case: Case, stem: str, files: dict[str, Blob]) -> list[str]:
    kind = problem.kind
    if isinstance(kind, Function):
        return [
            *kind.write_case(case.input),
            f"expected: {flow_text(kind.answer_of(case.expected))}",
        ]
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
