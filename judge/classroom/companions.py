"""The other files of a student's that a solution needs."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from judge.classroom.attempts import CodeFile
from judge.languages.diagnostics import code_only

IMPORT = re.compile(r"^\s*+(?:import|from|mod|# *include)\b|\brequire\(")
_FAMILY = {"c": "cpp"}


def needed(main: CodeFile, code: Sequence[CodeFile]) -> list[CodeFile]:
    """The files under its root that `main` mentions, or that those do: a test or an old draft
    that does not compile must not cost the marks."""
    folder = root_of(main, code)
    waiting = [
        file
        for file in code
        if as_written(file) != as_written(main)
        and _FAMILY.get(file.language, file.language) == _FAMILY.get(main.language, main.language)
        and folder in PurePosixPath(file.path).parents
    ]
    taken, mentioned = [], _mentions(main)
    handles = {file: _handles(file, main) for file in waiting}
    while found := [file for file in waiting if handles[file] & mentioned]:
        taken += found
        waiting = [file for file in waiting if file not in found]
        mentioned.update(*map(_mentions, found))
    return taken


def imported(main: CodeFile, code: Sequence[CodeFile]) -> list[CodeFile]:
    """Those of the needed files that `main` cannot do without."""
    named = _mentions(main) if main.language == "java" else _in_imports(main)
    return [file for file in needed(main, code) if _handles(file, main) & named]


def root_of(main: CodeFile, code: Sequence[CodeFile]) -> PurePosixPath:
    """The folder from which its imports start: its own, or the one above its package."""
    folder = PurePosixPath(main.path).parent
    packages = []
    if main.language == "java":
        packages = re.findall(r"\bpackage\s+([\w.]+)", code_only(main.text))[:1]
    elif main.language == "python" and not any(
        as_written(file) == f"{folder}/{folder.name}.py" for file in code
    ):
        packages = re.findall(r"(?m)^[ \t]*(?:from (?=\w)|import (?=\w+\.))(\w+)", main.text)
    for name in packages:
        parts = tuple(name.split("."))
        if folder.parts[-len(parts) :] == parts:
            return folder.parents[len(parts) - 1]
    return folder


def as_written(file: CodeFile) -> str:
    """Canvas adds `-1`, `-2` to a name that was uploaded before."""
    return re.sub(r"-\d+(?=\.\w+$|/)", "", file.path, count=1) if file.serial else file.path


def _mentions(file: CodeFile) -> set[str]:
    # Where a file is compiled just for being there, a comment or a string must not bring it in.
    is_compiled = file.language in ("java", "c", "cpp")
    text = code_only(file.text) if is_compiled else file.text
    return set(re.findall(r"\w+", text)) | _in_imports(file)


def _in_imports(file: CodeFile) -> set[str]:
    return set(re.findall(r"\w+", " ".join(filter(IMPORT.search, file.text.split("\n")))))


def _handles(file: CodeFile, main: CodeFile) -> set[str]:
    """The words by which another file would refer to this one."""
    path = PurePosixPath(as_written(file))
    handles = {path.parent.name if path.stem in ("__init__", "mod", "index") else path.stem}
    if file.language == "java":
        handles = (handles | _declared(file)) - _declared(main)
    return {re.findall(r"\w+|$", handle)[0] for handle in handles}


def _declared(file: CodeFile) -> set[str]:
    return set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code_only(file.text)))
