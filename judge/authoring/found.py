"""Adding cases to a problem's file of found cases. The setter's own YAML is never touched."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.engine.programs.jury import Jury
from judge.engine.testset.generation import refusal_in
from judge.files import atomic
from judge.files.blobs import content_of
from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, flow_text, parse_yaml
from judge.model.case import Case, blob_size
from judge.model.errors import InputError, ProblemError
from judge.model.limits import format_size
from judge.problem.reading.groups import found_path
from judge.values.brief import brief

_LONGEST_LISTED = 4096
"""A longer standard input goes in a file of its own."""
_HEADER = """\
# Cases found by 'judge harden' and 'judge stress --save'. The reference answers them.
# Edit or remove them freely; new ones are added at the end.
format: 1
cases:
"""


def home_of(jury: Jury, case: Case) -> str:
    """The group that a new case joins: the first that is worth points and allows it."""
    problem = jury.problem
    args, input = problem.kind.args_of(case.input), content_of(case.input)
    for group in sorted(problem.groups[1:] or problem.groups, key=lambda g: not g.points):
        # A validator that crashes on it has refused it.
        with suppress(ProblemError):
            if not refusal_in(jury, group, args, input):
                return group.name
    raise InputError(
        f"{problem.path}: no group's constraints allow the case {brief(args, 300)}; "
        "add a group that does"
    )


def add_found(jury: Jury, found: Sequence[tuple[Case, str]]) -> Path:
    """Append cases, each with a note on why. The file is replaced whole or not at all."""
    problem = jury.problem
    path = found_path(Path(problem.path))
    text = read_text(path, SIZE_LIMIT).rstrip("\n") + "\n" if path.exists() else _HEADER
    text = re.sub(r"^cases: *\[\]", "cases:", text, flags=re.MULTILINE)
    indent = listed[1] if (listed := re.search(r"^( *)- ", text, re.MULTILINE)) else "  "
    before = sum(len(group.found) for group in problem.groups)
    files = {}
    for case, note in found:
        lines = [f"- group: {flow_text(home_of(jury, case))}", f"  note: {flow_text(note)}"]
        if (
            problem.kind.traits.takes_standalone_programs
            and blob_size(case.input) > _LONGEST_LISTED
        ):
            content = content_of(case.input)
            name = f"{path.stem}/{hashlib.sha256(content).hexdigest()[:12]}.in"
            files[path.parent / name] = content
            lines.append(f"  file: {flow_text(name)}")
        else:
            lines += [f"  {line}" for line in problem.kind.write_case(case.input)]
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
        for file, content in files.items():
            file.parent.mkdir(exist_ok=True)
            atomic.write(file, content)
        atomic.write(path, text)
    except PermissionError:
        raise InputError(f"{path}: cannot be written; work on a copy of the problem") from None
    return path
