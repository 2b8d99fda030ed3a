"""Turning a batch task into one of our problems."""

import re
from pathlib import Path

from judge.exchange.cms.subtasks import Subtask, read_subtasks
from judge.exchange.draft import Draft
from judge.exchange.package_folder import PackageFolder
from judge.files import shape
from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, Node, parse_yaml
from judge.languages import registry
from judge.model.errors import InputError
from judge.model.limits import MIB, Limits
from judge.problem.problem import tidy_points

_CHECKERS = ("checker", "correttore")
_SOLUTIONS = ("solution", "soluzione")
_NOT_BATCH = ("output_only_testcases", "output_optional_testcases")
_HEADERS = (".h", ".hpp")


def import_cms(draft: Draft) -> None:
    package, spec = draft.package, draft.spec
    package.holds(path := package.folder / "task.yaml")
    root = parse_yaml(read_text(path, SIZE_LIMIT), f"{package.name}/task.yaml")
    shape.mapping(root, "the file")
    _require_batch(package, root)
    name = _text(root, "name", "nome_breve") or Path(package.name).stem
    draft.origin = "Imported from a CMS task."
    spec["title"] = _text(root, "title", "nome") or name or "Untitled"
    seconds = _amount(package, root, Limits().time, "time_limit", "timeout")
    memory = _amount(package, root, Limits().memory / MIB, "memory_limit", "memlimit")
    draft.set_limits(seconds, memory * MIB)
    for key, ours, usual in (
        ("infile", "input_file", "input"),
        ("outfile", "output_file", "output"),
    ):
        # CMS takes a task that says nothing to use files.
        if file := _text(root, key) if key in root else f"{usual}.txt":
            if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,79}", file, re.ASCII):
                raise root.at(key).error(f"'{key}' must be a plain name, such as {usual}.txt")
            spec[ours] = file
    has_checker = _copy_checker(draft)
    _copy_graders(draft, name)
    _copy_tests(draft, read_subtasks(package, root, has_checker))
    if has_checker or any(group.get("scoring") for group in spec["groups"]):
        package.notes.append("score_precision: scores are not rounded")
    for folder in ("statement", "testo", "att"):
        if package.children(folder):
            package.notes.append(f"{folder}: a statement is statement.md here, with no attachments")
    _copy_solutions(draft, has_checker)


def _text(root: Node, *keys: str) -> str:
    return next((shape.text(root.at(key), f"'{key}'") for key in keys if root.gives(key)), "")


def _amount(package: PackageFolder, root: Node, default: float, *keys: str) -> float:
    for key in filter(root.gives, keys):
        if (amount := shape.number(root.at(key), f"'{key}'")) <= 0:
            raise root.at(key).error(f"'{key}' must be more than 0")
        return amount
    package.notes.append(f"{keys[0]}: the task has none, so it is {default:g}")
    return default


def _require_batch(package: PackageFolder, root: Node) -> None:
    if root.gives("output_only") and shape.boolean(root.at("output_only"), "'output_only'"):
        raise root.at("output_only").error("only batch tasks can be imported, not output-only ones")
    for key in filter(lambda key: _text(root, key), _NOT_BATCH):
        raise root.at(key).key_error(f"a submission here is a program alone; remove '{key}'")
    for file in package.children("check", "cor"):
        if file.stem == "manager":
            raise package.error(
                file, "only batch tasks can be imported; rewrite this as an 'interactor'"
            )


def _copy_checker(draft: Draft) -> bool:
    package = draft.package
    beside = [file for file in package.children("check", "cor") if file.is_file()]
    if not (found := [file for file in beside if file.stem in _CHECKERS]):
        draft.spec["checker"] = "lines"
        return False
    if source := next((file for file in found if registry.by_extension(file.name)), None):
        name = draft.copy(source, f"check/{source.name}")
    else:
        with found[0].open("rb") as file:
            if not re.match(rb"#!.*python(?!2)", file.readline(200)):
                raise package.error(
                    found[0], "a checker is built from its source here; add it, as checker.cpp"
                )
        name = draft.copy(found[0], "check/checker.py")
    for header in beside:
        if header.suffix in _HEADERS:
            draft.copy(header, f"check/{header.name}")
    draft.spec["checker"] = {"program": name, "protocol": "cms"}
    return True


def _copy_graders(draft: Draft, task: str) -> None:
    package, graders = draft.package, {}
    files = [file for file in package.children("sol") if file.is_file()]
    given = [file for file in files if file.stem == "grader" and file.suffix not in _HEADERS]
    for grader in given:
        if not (language := registry.by_extension(grader.name)):
            package.notes.append(
                f"{package.shown(grader)}: it is in no language that is known here"
            )
            continue
        own = [
            grader,
            *(file for file in files if file.suffix in _HEADERS and language.links_units),
        ]
        names = [draft.copy(file, f"graders/{file.name}") for file in own]
        module = {} if language.links_units else {"module": task}
        graders[language.name] = {"files": names, **module}
    if given and not graders:
        raise package.error(given[0], "no grader can be built here; add one in C++")
    draft.spec["graders"] = graders


def _copy_tests(draft: Draft, subtasks: list[Subtask]) -> None:
    package = draft.package
    draft.spec["groups"] = groups = []
    for number, subtask in enumerate(subtasks, 1):
        name = draft.group_name("tests" if subtask.by_case else f"subtask-{number}")
        for test in subtask.tests:
            input, answer = (package.folder / f"{w}/{w}{test}.txt" for w in ("input", "output"))
            for file in (input, answer):
                if not (package.holds(file) and file.is_file()):
                    raise package.error(
                        file, "this is missing; make the tests first, with cmsMake or task-maker"
                    )
            draft.add_case(f"data/{name}/{test:03}", input, answer)
        if subtask.points < 0:
            raise InputError(f"{package.name}: {name} has fewer than no points; correct them")
        group = {"name": name, "points": tidy_points(subtask.points), "files": f"data/{name}"}
        groups.append(group | ({"scoring": "each"} if subtask.by_case else {}))


def _copy_solutions(draft: Draft, has_checker: bool) -> None:
    package, right = draft.package, []
    for file in package.children("sol"):
        if file.stem in _SOLUTIONS and file.suffix:
            right.append((file, "accepted"))
        elif file.stem != "grader" and registry.by_extension(file.name):
            package.notes.append(f"{package.shown(file)}: the task does not say what it should get")
    samples = draft.add_samples(right)
    draft.note_failures(times := draft.time(samples))
    # A checker may want more from an answer file than a solution prints.
    if not has_checker:
        draft.choose_reference(samples, times)
