"""One problem's folder in a handout, built up from what is safe, so that a new key is left out."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from judge.engine.workbench import Workbench
from judge.exchange.handout import cases
from judge.exchange.handout.yaml_text import kept_keys
from judge.files.text import read_bytes
from judge.files.yaml import Node, flow_text, read_yaml
from judge.kinds.function.kind import function_of
from judge.model.case import Blob, Case
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.model.source import ProvidedFile
from judge.model.suite import Suite
from judge.problem.problem import JuryProgram, Problem, tidy_points
from judge.problem.spec import FORMAT

SPEC = "problem.yaml"
_PUBLIC_KEYS = (
    *("signature", "constraints", "limits", "display", "isolation", "packages", "prompts"),
    *("strict", "sanitize", "forbid", "require", "input_file", "output_file"),
)
_FUNCTION_KEYS = ("params", "returns", "changes", "raises", "prints", "constraints", "display")
_PICTURE = re.compile(r"""(?i)[^\s()"'<>\[\]]{1,200}\.(?:png|jpe?g|gif|svg|webp)\b""")
_FOUND_BY_NAME = ("conftest", "__init__")
_LIKE_A_SOLUTION = re.compile(
    r"(?i:solution|reference|oracle|answer|staff)|(?:^|_|(?=[A-Z]))(?i:ref|soln?|model)(?![a-z])"
)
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
    lines += _kept(root, _PUBLIC_KEYS)
    given = list(problem.provided)
    if suite := problem.suite:
        given += _helpers(problem, suite, with_checker)
        listing = _tests(suite, files)
    else:
        visible = [case for case in bench.test_set(problem).cases if not case.hidden]
        listing = (_functions if problem.parts else _cases)(
            problem, root, visible, files, with_checker
        )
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


def _tests(suite: Suite, files: dict[str, Blob]) -> list[str]:
    tests = list(dict.fromkeys(test.file for test in suite.tests if not test.hidden))
    unused = {file.name for file in suite.files if file.has_tests} - set(tests)
    texts = suite.texts(hidden=False)
    files |= {name: text.encode() for name, text in texts.items() if name not in unused}
    files |= {file.name: file.content for file in suite.data}
    return [f"tests: {flow_text(tests)}"] * bool(tests)


def _helpers(problem: Problem, suite: Suite, is_allowed: bool) -> list[ProvidedFile]:
    """They are provided: with no reference to go by, they would seem the student's to write."""
    helpers, answers = [], {source.content for source in problem.references}
    for file in suite.files:
        if file.has_tests or file.visible_text is None or Path(file.name).stem in _FOUND_BY_NAME:
            continue
        if (
            file.text in answers or _LIKE_A_SOLUTION.search(Path(file.name).stem)
        ) and not is_allowed:
            raise InputError(
                f"{problem.path}: its visible tests need {file.name}, which may be a solution; "
                "if it gives none away, add --with-checker"
            )
        helpers.append(ProvidedFile(file.name, file.visible_text.encode()))
    return helpers


def _cases(
    problem: Problem, root: Node, visible: list[Case], files: dict[str, Blob], with_checker: bool
) -> list[str]:
    if not visible:
        return []
    lines = _referee(problem, "interactor", problem.interactor, files, with_checker)
    checker = _referee(problem, "checker", problem.checker, files, with_checker)
    lines += checker or _kept(root, ["checker"])
    return lines + _graders(problem, files, with_checker) + cases.listed(problem, visible, files)


def _graders(problem: Problem, files: dict[str, Blob], is_allowed: bool) -> list[str]:
    if problem.graders and not is_allowed:
        raise InputError(
            f"{problem.path}: its tests need its graders; if they give no solution away, "
            "add --with-checker"
        )
    graders = {}
    for grader in problem.graders:
        folder = f"graders/{grader.language}"
        files |= {f"{folder}/{file.name}": file.content for file in grader.files}
        graders[grader.language] = {"files": folder, "module": grader.module}
    return [f"graders: {flow_text(graders)}"] * bool(graders)


def _functions(
    problem: Problem, root: Node, visible: list[Case], files: dict[str, Blob], with_checker: bool
) -> list[str]:
    """One that has no visible case is left out, as a problem cannot have it."""
    lines = []
    for part in problem.parts:
        node = root.at("functions", part.name)
        if not (own := [case for case in visible if function_of(case.input) == part.name]):
            continue
        referee = _referee(problem, "checker", part.checker, files, with_checker)
        entry = _kept(node, _FUNCTION_KEYS)
        entry += referee or _kept(node, ["checker"]) or _kept(root, ["checker"])
        entry += cases.listed(problem, own, files, part.name)
        if "groups:" not in entry:
            entry.append(
                f"points: {tidy_points(sum(problem.group(g).points for g in part.groups))}"
            )
        lines += [f"{part.name}:", *cases.indented(entry)]
    return ["functions:", *cases.indented(lines)] if lines else []


def _kept(node: Node, keys: Sequence[str]) -> list[str]:
    return kept_keys(node, keys).split("\n")[:-1]


def _referee(
    problem: Problem,
    role: str,
    program: JuryProgram | None,
    files: dict[str, Blob],
    is_allowed: bool,
) -> list[str]:
    if program is None:
        return []
    if not is_allowed:
        raise InputError(
            f"{problem.path}: its tests need the {role} {program.source.file_name}; "
            "if that gives no solution away, add --with-checker"
        )
    _require_no_reference(problem, program, role)
    folder = f"{role}-{program.source.digest[:6]}"
    files |= {f"{folder}/{name}": text.encode() for name, text in program.source.files.items()}
    path = f"{folder}/{program.source.file_name}"
    spec = {"program": path, "arguments": program.arguments, "protocol": program.protocol}
    scale = {"out_of": program.out_of} if program.out_of else {}
    return [f"{role}: {flow_text(spec | scale if program.standalone else path)}"]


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
