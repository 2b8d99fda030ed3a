"""Adding cases to a problem's file of found cases. The setter's own YAML is never touched."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.engine.generation import broken_constraint
from judge.engine.setter import Setter
from judge.files import atomic
from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, parse_yaml
from judge.model.case import Case, blob_size
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.model.signature import Type
from judge.problem.inputs import decode_args
from judge.problem.reading.groups import found_path

_HEADER = """\
# Cases found by 'judge harden' and 'judge stress --save'. The reference answers them.
# Edit or remove them freely; new ones are added at the end.
format: 1
cases:
"""


def home_of(setter: Setter, case: Case) -> str:
    """The group that a new case joins: the first that is worth points and allows it."""
    problem = setter.problem
    args = decode_args(problem.signature, case.input)
    for group in sorted(problem.groups[1:] or problem.groups, key=lambda g: not g.points):
        allowed = not broken_constraint(problem, group, args)
        if allowed and isinstance(case.input, bytes) and setter.accepted([case.input], group.name):
            return group.name
    raise InputError(
        f"{problem.path}: no group's constraints allow the case {args}; add a group that does"
    )


def add_found(setter: Setter, found: Sequence[tuple[Case, str]]) -> Path:
    """Append cases, each with a note on why. The file is replaced whole or not at all."""
    problem = setter.problem
    path = found_path(Path(problem.path))
    text = read_text(path, SIZE_LIMIT).rstrip("\n") + "\n" if path.exists() else _HEADER
    text = re.sub(r"^cases: *\[\]", "cases:", text, flags=re.MULTILINE)
    indent = listed[1] if (listed := re.search(r"^( *)- ", text, re.MULTILINE)) else "  "
    before = sum(len(group.found) for group in problem.groups)
    for case, note in found:
        lines = [f"- group: {_written(home_of(setter, case))}", f"  note: {_written(note)}"]
        args = decode_args(problem.signature, case.input)
        if problem.signature is None:
            lines.append(f"  input: {_written(args['input'])}")
        else:
            lines.append("  args:")
            lines += [
                f"    {p.name}: {_written(args[p.name], p.type)}" for p in problem.signature.params
            ]
        text += "".join(f"{indent}{line}\n" for line in lines)
    if len(text.encode()) > SIZE_LIMIT:
        size = format_size(sum(blob_size(case.input) for case, _ in found))
        raise InputError(f"{path}: {size} of cases is too much to list; make them in a generator")
    try:
        appended = len(parse_yaml(text, str(path)).at("cases").value) == before + len(found)
    except InputError:
        appended = False
    if not appended:
        raise InputError(f"{path}: cannot add to it; make 'cases' its last key, one '- ' a case")
    try:
        atomic.write(path, text)
    except PermissionError:
        raise InputError(f"{path}: cannot be written; work on a copy of the problem") from None
    return path


def _written(value: Any, type: Type | None = None) -> str:
    """JSON, which is YAML too, with a row of characters as one string."""
    if isinstance(value, list) and type and type.kind == "array":
        if type.inner == Type("char"):
            return _written("".join(value))
        return f"[{', '.join(_written(item, type.inner) for item in value)}]"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)
