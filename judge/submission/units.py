"""Which file is the solution, when test files say what they import."""

from collections.abc import Callable, Sequence

from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.outline import EntryPoint
from judge.model.suite import Suite
from judge.suites.registry import framework_of


def eligible(files: Sequence[CodeFile], suite: Suite) -> list[CodeFile]:
    """Neither the teacher's own files, nor those in another language."""
    barred = suite.own_names | set(framework_of(suite).intruders)
    return [file for file in files if file.language == suite.language and file.name not in barred]


def why_barred(file: CodeFile, suite: Suite) -> str:
    if file.language != suite.language:
        return f"{file.path} is in {file.language}, not in {suite.language}"
    return f"{file.path} is named as one of the tests' own files"


def fits_a_unit(file: CodeFile, suite: Suite) -> bool:
    framework = framework_of(suite)
    return bool(eligible([file], suite)) and any(
        any(framework.likeness(file, unit)) for unit in suite.units
    )


def names_used(suite: Suite | None) -> EntryPoint | None:
    """All that the tests take from the work, unless they may run it as a program."""
    names = [name for unit in suite.units for name in unit.uses] if suite else []
    if not (suite and names and all(unit.uses for unit in suite.units)):
        return None
    is_run = any(f"{unit.last_name}.py" in f.text for unit in suite.units for f in suite.files)
    return None if is_run else EntryPoint(None, names[0], tuple(names[1:]))


def likeliest(
    files: Sequence[CodeFile], suite: Suite, is_own_work: Callable[[CodeFile], bool]
) -> list[CodeFile]:
    """For the first unit that a file is named for, or else that one defines some of."""
    framework = framework_of(suite)
    files = list(filter(is_own_work, files)) or files
    likenesses = [{f: framework.likeness(f, unit) for f in files} for unit in suite.units]
    for likeness in likenesses:
        if named := [file for file in files if likeness[file][0]]:
            # A package's modules are all one unit, and any of them brings the rest.
            is_package = len({f.folder for f in named}) == 1 < len({f.name.lower() for f in named})
            return [max(named, key=lambda file: len(file.text))] if is_package else named
    for likeness in likenesses:
        if most := max((count for _, count in likeness.values()), default=0):
            return [file for file in files if likeness[file][1] == most]
    return list(files)
