"""One problem's folder in a handout, built up from what is safe, so that a new key is left out."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from judge.engine.workbench import Workbench
from judge.exchange.handout import cases
from judge.exchange.handout.yaml_text import kept_keys
from judge.files.text import read_bytes
from judge.files.yaml import Node, flow_text, read_yaml
from judge.model.case import Blob
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.problem.problem import JuryProgram, Problem
from judge.problem.spec import FORMAT

SPEC = "problem.yaml"
_PUBLIC_KEYS = (
    *("signature", "constraints", "limits", "display", "isolation", "packages", "prompts"),
    *("strict", "sanitize", "forbid", "require"),
)
_PICTURE = re.compile(r"""(?i)[^\s()"'<>\[\]]{1,200}\.(?:png|jpe?g|gif|svg|webp)\b""")
_LARGEST_PICTURE = 8 * MIB


def problem_files(bench: Workbench, problem: Problem, with_checker: bool) -> dict[str, Blob]:
    """By name. With no visible test there is no problem.yaml, as there is nothing to run."""
    files: dict[str, Blob] = {}
    is_yaml = problem.path.lower().endswith((".yaml", ".yml"))
    root = read_yaml(Path(problem.path)) if is_yaml else Node(problem.path, 1, {})
    lines = [
        f"format: {FORMAT}",
        f"title: {flow_text(problem.title)}",
        f"kind: {problem.kind.name}",
    ]
    lines += [f"aliases: {flow_text(problem.aliases)}"] * bool(problem.aliases)
    lines += kept_keys(root, _PUBLIC_KEYS).splitlines()
    given = list(problem.provided)
    if suite := problem.suite:
        texts = suite.texts(hidden=False)
        tests = list(dict.fromkeys(test.file for test in suite.tests if not test.hidden))
        unused = {file.name for file in suite.files if file.has_tests} - set(tests)
        files |= {name: text.encode() for name, text in texts.items() if name not in unused}
        files |= {file.name: file.content for file in suite.data}
        listing = [f"tests: {flow_text(tests)}"] * bool(tests)
    else:
        visible = [case for case in bench.test_set(problem).cases if not case.hidden]
        listing = cases.listed(problem, visible, files)
        lines += _referee(problem, root, files, with_checker) if visible else []
    if given:
        lines.append(f"provide: {flow_text([file.name for file in given])}")
    if listing:
        files[SPEC] = "\n".join([*lines, *listing, ""]).encode()
    if problem.statement:
        files |= {"statement.md": problem.statement.encode(), **_pictures(problem)}
    for file in given:
        if files.setdefault(file.name, file.content) != file.content and file.name == SPEC:
            raise InputError(f"{problem.path}: a handout cannot provide a {SPEC}; rename that file")
    return files


def _referee(problem: Problem, root: Node, files: dict[str, Blob], is_allowed: bool) -> list[str]:
    role, program = (
        ("interactor", problem.interactor) if problem.interactor else ("checker", problem.checker)
    )
    if program is None:
        return kept_keys(root, ["checker"]).splitlines()
    if not is_allowed:
        raise InputError(
            f"{problem.path}: its tests need the {role} {program.source.file_name}; "
            "if that gives no solution away, add --with-checker"
        )
    _require_no_reference(problem, program, role)
    files |= {f"{role}/{name}": text.encode() for name, text in program.source.files.items()}
    path = f"{role}/{program.source.file_name}"
    spec = {"program": path, "arguments": program.arguments} if program.standalone else path
    return [f"{role}: {flow_text(spec)}"]


def _require_no_reference(problem: Problem, program: JuryProgram, role: str) -> None:
    secrets = {source.content for source in (*problem.references, problem.generator) if source}
    for name, text in program.source.files.items():
        if text in secrets:
            raise InputError(
                f"{problem.path}: the {role} uses {name}, which must stay hidden; "
                "move what it needs to a file of its own"
            )


def _pictures(problem: Problem) -> dict[str, bytes]:
    folder, found = Path(problem.statement_folder).resolve(), {}
    for name in map(unquote, _PICTURE.findall(problem.statement)):
        with suppress(InputError, OSError, ValueError):
            if (path := (folder / name).resolve()).is_relative_to(folder):
                found[os.path.relpath(path, folder)] = read_bytes(path, _LARGEST_PICTURE)
    return found
