"""Finding a problem by its path, its name or an alias."""

import os
from contextlib import suppress
from pathlib import Path

from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, parse_yaml
from judge.model.errors import InputError, did_you_mean
from judge.problem.load import load_file
from judge.problem.problem import Problem
from judge.suites.registry import framework_for

_FILE_NAMES = ("problem.yaml", "problem.yml")


def bundled_folder() -> Path:
    """A wheel carries the problems inside the package; a checkout has them beside it."""
    package = Path(__file__).parents[1]
    return (
        package / "bundled" / "problems"
        if (package / "bundled").is_dir()
        else package.parent / "problems"
    )


def _file_in(folder: Path) -> Path | None:
    with suppress(OSError):
        return next((p for p in sorted(folder.iterdir()) if p.name.lower() in _FILE_NAMES), None)
    return None


def known_problems() -> dict[str, Path]:
    """Each problem's file by its name. One under ./problems hides a bundled one of that name."""
    found: dict[str, Path] = {}
    for parent in (Path("problems"), bundled_folder()):
        with suppress(OSError):
            for folder in sorted(parent.iterdir()):
                if file := _file_in(folder):
                    found.setdefault(folder.name.casefold(), file)
    return found


def problems_here() -> list[Path]:
    """The problem in this folder, or else those under ./problems, or else the bundled ones."""
    if file := _file_in(Path()):
        return [file]
    known = list(known_problems().values())
    return [file for file in known if not file.is_absolute()] or known


def _has_alias(file: Path, wanted: str) -> bool:
    # Someone else's broken problem must not stand in the way of this one.
    with suppress(InputError):
        text = read_text(file, SIZE_LIMIT)
        # Parsing is slow, and only an escape could spell the name in another way.
        if wanted in text.casefold() or "\\" in text or "''" in text:
            aliases = parse_yaml(text, str(file)).at("aliases").value
            names = (alias.value for alias in aliases) if isinstance(aliases, list) else ()
            return any(isinstance(name, str) and name.casefold() == wanted for name in names)
    return False


def locate(name: str | os.PathLike[str]) -> Path:
    path, wanted = Path(name), os.fspath(name).casefold()
    if os.path.isdir(path) and (file := _file_in(path)):
        return file
    if os.path.isfile(path) and path.suffix.lower() in (".yaml", ".yml"):
        return path
    if os.path.isfile(path) and framework_for(path.name):
        return path
    known = known_problems()
    if wanted in known:
        return known[wanted]
    for file in known.values():
        if _has_alias(file, wanted):
            return file
    if os.path.isdir(path):
        from judge.problem.reading.tests import test_files_in

        with suppress(OSError):
            if test_files_in(path):
                return path
        raise InputError(
            f"{name}: this folder has no problem.yaml or test file; name a problem's own folder"
        )
    if os.path.isfile(path):
        raise InputError(f"{name}: not a problem; name the problem first, then the sources")
    hint = did_you_mean(wanted, known)
    raise InputError(f"{name}: no such problem{hint}; give a path, or a name from 'judge list'")


def load_problem(name: str | os.PathLike[str], *, unsafe: bool = False) -> Problem:
    """Test files are listed by running them: with `unsafe`, outside the sandbox."""
    return _load(locate(name), False, unsafe)


def load_to_prove(name: str, *, unsafe: bool = False) -> Problem:
    """For whoever wrote it: the solution that lies beside a bare test file is its reference."""
    return _load(locate(name), True, unsafe)


def load_with_inputs(name: str, *, unsafe: bool = False) -> Problem:
    """For a command that makes inputs."""
    problem = load_problem(name, unsafe=unsafe)
    if problem.suite:
        raise InputError(
            f"{name}: no input can be made for test files; 'judge mutate' shows what they miss"
        )
    return problem


def _load(path: Path, beside_is_reference: bool, unsafe: bool) -> Problem:
    if path.suffix.lower() in (".yaml", ".yml") and not path.is_dir():
        return load_file(path, unsafe)
    from judge.problem.reading.tests import from_test_files

    return from_test_files(path, beside_is_reference, unsafe)
