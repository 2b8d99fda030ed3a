"""A task's subtasks, from its task.yaml or from gen/GEN, as CMS's own loader reads them."""

import re
from typing import NamedTuple

from judge.exchange.package_folder import PackageFolder
from judge.files import shape
from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, Node
from judge.model.errors import InputError

_MOST_TESTS = 50_000


class Subtask(NamedTuple):
    points: float
    tests: list[int]
    by_case: bool = False


def read_subtasks(package: PackageFolder, root: Node, has_checker: bool) -> list[Subtask]:
    count = shape.integer(root.at("n_input"), "'n_input'") if root.gives("n_input") else None
    if count is not None and not 0 < count <= _MOST_TESTS:
        raise root.at("n_input").error(f"'n_input' must be from 1 to {_MOST_TESTS:,}")
    stated = [key for key in ("score_type", "score_type_parameters") if root.gives(key)]
    if len(stated) == 2 and count:
        return _stated(root, count, has_checker)
    if stated:
        package.notes.append(
            f"{stated[0]}: as in CMS, it counts only with all of score_type, "
            "score_type_parameters and n_input"
        )
    subtasks, listed = _in_gen(package)
    if listed and count not in (None, listed):
        raise root.at("n_input").error(f"gen/GEN has {listed} tests, not {count}; correct one")
    if not (count := listed or count):
        raise root.error("nothing says how many tests there are; add 'n_input'")
    total = shape.number(root.at("total_value"), "it") if root.gives("total_value") else 100
    return subtasks or [Subtask(total, list(range(count)), by_case=True)]


def _in_gen(package: PackageFolder) -> tuple[list[Subtask], int]:
    """With the number of tests."""
    path = package.folder / "gen" / "GEN"
    lines = read_text(path, SIZE_LIMIT).split("\n") if package.holds(path) else []
    subtasks: list[Subtask] = []
    count, place = 0, ""
    for number, line in enumerate(lines, 1):
        test, _, comment = (part.strip() for part in line.partition("#"))
        if comment.startswith("ST:"):
            _require_tests(subtasks, place)
            place = f"{package.name}/gen/GEN:{number}"
            if test or not re.fullmatch(r"[0-9]{1,9}", points := comment[3:].strip()):
                raise InputError(f"{place}: write a subtask alone on its line, as in '#ST: 30'")
            if count and not subtasks:
                raise InputError(f"{place}: tests come before the first subtask; add '#ST: 0'")
            subtasks.append(Subtask(int(points), []))
        elif test or comment.startswith("COPY:"):
            for subtask in subtasks[-1:]:
                subtask.tests.append(count)
            count += 1
    _require_tests(subtasks, place)
    return subtasks, count


def _require_tests(subtasks: list[Subtask], place: str) -> None:
    if subtasks and not subtasks[-1].tests:
        raise InputError(f"{place}: this subtask has no test; add one, or remove it")


def _stated(root: Node, count: int, has_checker: bool) -> list[Subtask]:
    kind, node = shape.text(root.at("score_type"), "it"), root.at("score_type_parameters")
    if kind == "Sum":
        each = shape.number(node, "for Sum, 'score_type_parameters'")
        return [Subtask(each * count, list(range(count)), by_case=True)]
    # With outcomes of 0 and 1 alone, their product is their least.
    if kind != "GroupMin" and (kind != "GroupMul" or has_checker):
        raise root.at("score_type").error(
            f"{kind} cannot be scored here; use Sum or GroupMin, or GroupMul with no checker"
        )
    # CMS orders its tests by their names, in which 1000 comes before 101.
    names = dict(sorted((f"{number:03}", number) for number in range(count)))
    subtasks, taken = [], 0
    for entry in shape.sequence(node, "'score_type_parameters'"):
        points, which = entry.at("max_score"), entry.at("testcases")
        if isinstance(entry.value, list) and len(entry.value) > 1:
            points, which = entry.value[:2]
        elif not (entry.gives("max_score") and entry.gives("testcases")):
            raise entry.error("a subtask is [points, tests], as in [30, 5]")
        chosen = _chosen(which, list(names), taken)
        taken += len(chosen)
        subtasks.append(Subtask(shape.number(points, "the points"), [names[n] for n in chosen]))
    return subtasks


def _chosen(which: Node, names: list[str], taken: int) -> list[str]:
    """By their names, by how many come next, or by a pattern."""
    if isinstance(which.value, list):
        chosen = [shape.text(each, "a test's name") for each in which.value]
    elif not which.quoted and re.fullmatch(r"[0-9]{1,9}", shape.text(which, "the tests")):
        wanted = shape.integer(which, "it")
        chosen = names[taken : taken + wanted] if taken + wanted <= len(names) else []
    else:
        try:
            chosen = list(filter(re.compile(shape.text(which, "the tests")).match, names))
        except re.error as error:
            raise which.error(f"this is no regular expression: {error}; correct it") from None
    if not chosen or not set(chosen) <= set(names):
        raise which.error(f"the tests are {names[0]} to {len(names) - 1:03}; choose among them")
    return chosen
