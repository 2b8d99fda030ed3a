"""Which of a student's files is the solution to each problem. In doubt, nothing is chosen."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

from judge.classroom.attempts import Attempt, CodeFile
from judge.classroom.companions import IMPORT, as_written, imported, needed, root_of
from judge.classroom.names import squashed
from judge.languages.units import HEADERS, as_one_unit
from judge.model.source import Source

_TEST = re.compile(r"(^|/)(tests?/|test_|conftest\.|setup\.py)|(_test|Tests?|\.test|\.spec)\.\w+$")


@dataclass(frozen=True)
class Task:
    """What marks a file as the solution to one problem."""

    names: tuple[str, ...]
    """The problem's id, then its other names."""
    method: str | None
    """None if the problem reads standard input."""
    languages: tuple[str, ...] = ()
    """Those allowed; any, if empty."""


@dataclass(frozen=True)
class Solution:
    source: Source | None = None
    doubt: str | None = None
    """Why the work needs a look. With neither this nor a source, the problem was left out."""
    submitted: datetime | None = None
    late: bool = False
    notes: tuple[str, ...] = ()


def choose(
    attempts: Sequence[Attempt],
    tasks: Sequence[Task],
    given: Collection[str] = (),
    named: Collection[str] = (),
) -> list[Solution]:
    """A solution for each task. `given` holds the texts of the teacher's own files, and `named`
    the paths of files that the teacher has picked."""
    return [_for_task(attempts, task, tasks, given, named) for task in tasks]


def _for_task(
    attempts: Sequence[Attempt],
    task: Task,
    tasks: Sequence[Task],
    given: Collection[str],
    named: Collection[str],
) -> Solution:
    for attempt in attempts:
        found = _candidates(attempt, task, tasks, given, named)
        solution = Solution(submitted=attempt.submitted, late=attempt.late)
        if len(found) > 1:
            paths = _listed([file.path for file in found], " and ")
            return replace(solution, doubt=f"more than one file could be the solution: {paths}")
        earlier = [file for each in attempts[attempts.index(attempt) + 1 :] for file in each.code]
        is_open = found and found[0].path not in named
        if is_open and (doubt := _split_over_attempts(found[0], attempt, earlier, task)):
            return replace(solution, doubt=doubt)
        if found:
            return _chosen(found[0], attempt, task, solution)
        # An attempt that holds only other problems' solutions does not withdraw this one's.
        taken = [f for other in tasks for f in _candidates(attempt, other, tasks, given, named)]
        used = {file.path for main in taken for file in (main, *needed(main, attempt.code))}
        spare = [f for f in _own(attempt.code, given) if f.path not in used and f.text.strip()]
        if not taken or spare or attempt.faults or attempt.others:
            cause = _cause(attempt, task, spare)
            if taken and not spare:
                cause = f"no solution to {task.names[0]} was found, and {cause}"
            if earlier:
                cause += " (an earlier attempt does hold code)"
            return replace(solution, doubt=cause)
    return Solution()


def _split_over_attempts(
    main: CodeFile, attempt: Attempt, earlier: Sequence[CodeFile], task: Task
) -> str | None:
    """Some students upload one file at a time, and each upload is an attempt."""
    present = {file.path for file in attempt.code}
    left = [file for file in earlier if file.path not in present]
    for file in left:
        if imported(file, [main]) and not _TEST.search(file.path) and _fits(file, task, ()):
            return f"the latest attempt has {main.path}, but {file.path}, which uses it, is earlier"
    for file in imported(main, left):
        return f"{main.path} uses {file.path}, which is only in an earlier attempt"
    return None


def _chosen(main: CodeFile, attempt: Attempt, task: Task, solution: Solution) -> Solution:
    if task.languages and main.language not in task.languages:
        allowed = " or ".join(task.languages)
        return replace(solution, doubt=f"{main.path} is in {main.language}, not in {allowed}")
    folder = str(root_of(main, attempt.code))
    companions = {
        posixpath.relpath(as_written(file), folder): file.text
        for file in sorted(needed(main, attempt.code), key=lambda file: file.serial)
    }
    name = re.sub(r"(?i)\.ipynb$", ".ipynb.py", main.path)
    source = as_one_unit(Source(name, main.text, main.language, tuple(sorted(companions.items()))))
    return replace(solution, source=source, notes=tuple(f"not read: {f}" for f in attempt.faults))


def _candidates(
    attempt: Attempt,
    task: Task,
    tasks: Sequence[Task],
    given: Collection[str],
    named: Collection[str],
) -> list[CodeFile]:
    files = [f for f in attempt.code if f.text.strip() and not f.path.lower().endswith(HEADERS)]
    if not files and task.method:
        files = [header for header in attempt.code if _defines(header, task.method)]
    others = [other for other in tasks if other is not task]
    fitting = [file for file in files if _fits(file, task, others)]
    if not fitting and not others and not attempt.faults:
        # The only file is the solution, even if it lacks the method: the judge will say so.
        fitting = [f for f in files if f.path in named] or _own(files, given)
        fitting = fitting or [file for file in files if not _TEST.search(file.path)] or files
    # The teacher's own file is not the work, if the work may be what could not be read.
    fitting = [file for file in fitting if not (attempt.faults and file.text in given)]
    for keep in (
        lambda file: file.path in named,
        lambda file: not _TEST.search(file.path),
        lambda file: file.text not in given,
        lambda file: file.language in task.languages,
        lambda file: _is_named_for(file, task) and bool(others),
    ):
        fitting = list(filter(keep, fitting)) or fitting
    fitting = _not_imported(fitting) or fitting
    latest = {as_written(file): file.serial for file in sorted(fitting, key=lambda f: f.serial)}
    current = [file for file in fitting if file.serial == latest[as_written(file)]]
    return list({file.text: file for file in reversed(current)}.values())[::-1]


def _fits(file: CodeFile, task: Task, others: Sequence[Task]) -> bool:
    if task.method is None:
        has_main = file.language in ("python", "javascript") or re.search(r"\bmain\s*\(", file.text)
        return bool(has_main) and (not others or _is_named_for(file, task))
    if _defines(file, task.method):
        return _is_named_for(file, task) or all(other.method != task.method for other in others)
    claimed = any(other.method and _defines(file, other.method) for other in others)
    is_alone = squashed(PurePosixPath(file.path).stem) in map(squashed, task.names)
    return bool(others) and is_alone and not claimed


def _defines(file: CodeFile, method: str) -> bool:
    name = "_?".join(map(re.escape, re.findall(r"[A-Z]?[^A-Z_]+|[A-Z]", method)))
    pattern = rf"\b(?:def|fn|function|class)\s+{name}\b|(?<![.\w]){name}\s*=[^=]"
    if file.language != "python":
        pattern += rf"|(?<![.\w]){name}\s*\([^;{{}}()]{{0,500}}\)[\w\s,]{{0,100}}\{{"
    return bool(re.search(pattern, file.text, re.IGNORECASE))


def _is_named_for(file: CodeFile, task: Task) -> bool:
    path = posixpath.splitext(file.path)[0]
    for name in task.names:
        letters = r"[\W_]*".join(map(re.escape, squashed(name)))
        if letters and re.search(rf"(?<![^\W_]){letters}(?![^\W_])", path, re.IGNORECASE):
            return True
    return False


def _not_imported(files: Sequence[CodeFile]) -> list[CodeFile]:
    importers: dict[tuple[str, str], set[str]] = defaultdict(set)
    for file in files:
        for line in filter(IMPORT.search, file.text.split("\n")):
            for word in re.findall(r"\w+", line):
                importers[file.language, word].add(file.path)
    stems = {file.path: PurePosixPath(as_written(file)).stem for file in files}
    return [file for file in files if importers[file.language, stems[file.path]] <= {file.path}]


def _own(files: Sequence[CodeFile], given: Collection[str]) -> list[CodeFile]:
    return [file for file in files if file.text not in given and not _TEST.search(file.path)]


def _cause(attempt: Attempt, task: Task, spare: Sequence[CodeFile]) -> str:
    if attempt.faults:
        return _listed(attempt.faults, "; ")
    if spare:
        paths = _listed([file.path for file in spare], ", ")
        return f"no file is clearly the solution to {task.names[0]}: {paths}"
    empty = [f"{file.path} is empty" for file in attempt.code if not file.text.strip()]
    return _listed(empty + attempt.others, "; ") or "no file was handed in"


def _listed(phrases: Sequence[str], joint: str) -> str:
    more = [f"{len(phrases) - 4} more"] if len(phrases) > 4 else []
    return joint.join([*phrases[:4], *more])
