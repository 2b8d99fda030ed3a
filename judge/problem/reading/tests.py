"""A problem of `kind: tests`, from its YAML or from test files alone."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.files import shape
from judge.files.paths import beside
from judge.files.provided import files_under
from judge.files.yaml import Node
from judge.kinds.tests.kind import Tests
from judge.model.case import EXAMPLES, ListedCase
from judge.model.errors import InputError
from judge.model.suite import Suite
from judge.problem.fingerprint import own_code
from judge.problem.problem import Group, Problem
from judge.problem.reading.provided import listed as listed_at
from judge.submission.picking import read_solution
from judge.suites.framework import Brought, is_named_as_test, subject_of
from judge.suites.listing import listed
from judge.suites.registry import framework_for
from judge.values.comparison import Comparison

KEYS = {
    *("format", "title", "kind", "tests", "hidden_tests", "reference", "provide", "limits"),
    *("aliases", "statement", "submissions", "isolation", "packages", "strict", "forbid"),
    "require",
}
_FULL_MARKS = 100
_PLAIN_FOLDERS = ("test", "tests", "src", "java")
UNREAD = Tests(Suite("", (), ()))


def test_files_in(folder: Path) -> list[Path]:
    """Those that are named as test files: directly in it, or else where a project keeps them."""
    for pattern in ("*", "tests/*", "test/*", "src/test/java/**/*"):
        named = (path for path in sorted(folder.glob(pattern)) if is_named_as_test(path.stem))
        if files := [p for p in named if (found := framework_for(p.name)) and found.has_tests(p)]:
            return files
    return []


def from_test_files(path: Path, beside_is_reference: bool, unsafe: bool) -> Problem:
    """`path` is a test file, or a folder of them."""
    files = test_files_in(path) if path.is_dir() else [path]
    whole = Path(os.path.abspath(path))
    names = (each.stem for each in (whole, *whole.parents))
    name = next((name for name in names if name.lower() not in _PLAIN_FOLDERS), "") or whole.stem
    aliases = tuple(dict.fromkeys(filter(None, map(subject_of, files))))
    problem = Problem(name, str(path), name, UNREAD, UNREAD.traits.default_limits, (), Comparison())
    problem = replace(problem, aliases=aliases if len(files) == 1 else ())
    return _completed(problem, files, [], None, [], unsafe, beside_is_reference)


def from_spec(problem: Problem, root: Node, unsafe: bool) -> Problem:
    """`problem` has all that is read in the same way for every kind."""
    for key in shape.mapping(root, "the file").keys() - KEYS:
        raise root.at(key).key_error(f"'kind: tests' takes no '{key}'; remove it")
    visible, hidden = (_files_at(root, key) for key in ("tests", "hidden_tests"))
    if not visible and not hidden:
        raise root.at("kind").error("'kind: tests' needs the key 'tests'; list the test files")
    references = []
    for node in listed_at(root, "reference"):
        if not os.path.exists(path := beside(node, shape.text(node, "'reference'"))):
            raise node.error(f"{path}: no such file or folder; check the path")
        references.append(path)
    visible = [path for path in visible if path not in hidden]
    return _completed(problem, visible, hidden, Path(root.file).parent, references, unsafe)


def _files_at(root: Node, key: str) -> list[Path]:
    files = []
    for node in listed_at(root, key):
        path = beside(node, shape.text(node, f"'{key}'"))
        if not os.path.exists(path):
            raise node.error(f"{path}: no such file; check the name and the folder")
        if not (found := test_files_in(path) if path.is_dir() else [path]):
            raise node.error(f"{path}: this folder has no test file; name the files themselves")
        files += found
    return list(dict.fromkeys(files))


def _completed(
    problem: Problem,
    visible: Sequence[Path],
    hidden: Sequence[Path],
    home: Path | None,
    references: Sequence[Path],
    unsafe: bool,
    beside_is_reference: bool = False,
) -> Problem:
    files = [*visible, *hidden]
    for file in files:
        if framework_for(file.name) is None or file.suffix.lower() != files[0].suffix.lower():
            raise InputError(f"{file}: test files must be all Python, or all Java")
    framework = framework_for(files[0].name)
    assert framework
    # A test file may lie in a folder that is provided, and must not be given out with it.
    whole = {os.path.relpath(file, home or ".") for file in files}
    provided = tuple(file for file in problem.provided if file.name not in whole)
    names = _names_in(references[0]) if references else None
    survey = framework.survey(visible, hidden, Brought(home, provided, names))
    packages = tuple(dict.fromkeys((*problem.packages, *survey.packages)))
    problem = replace(problem, kind=Tests(survey.suite), packages=packages, provided=provided)
    if beside_is_reference:
        references = survey.solutions[:1]
    target = problem.target
    sources = tuple(read_solution(str(path), target) for path in references)
    suite = listed(problem.task, next(iter(sources), None), problem.path, own_code(), unsafe)
    if sources:
        suite = replace(suite, units=tuple(replace(u, is_doubtful=False) for u in suite.units))
    return replace(problem, kind=Tests(suite), groups=_groups(suite), references=sources)


def _names_in(reference: Path) -> list[str]:
    """A file may use others beside it, which only reading it would show."""
    folder = reference if reference.is_dir() else reference.parent
    return [os.path.relpath(path, folder) for path in files_under(reference)]


def _groups(suite: Suite) -> tuple[Group, ...]:
    """A group for each test. That of a hidden one does not give its name away."""
    has_weights = any(test.weight for test in suite.tests)
    groups, hidden = [Group(EXAMPLES, 0, hidden=False)], 0
    for test in suite.tests:
        hidden += test.hidden
        name = f"hidden test {hidden}" if test.hidden else test.name
        groups.append(
            Group(
                f"{name}()" if name == EXAMPLES else name,
                (test.weight or 0) if has_weights else _FULL_MARKS / len(suite.tests),
                test.hidden,
                description="" if test.hidden else test.title,
                cases=(ListedCase(test.name, test.name.encode(), b"", f"{test.file}:{test.line}"),),
            )
        )
    return tuple(groups)
