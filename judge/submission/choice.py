"""Which of the files is the solution. In doubt, nothing is chosen."""

import posixpath
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.languages import registry
from judge.languages.scanning.files import CodeFile, SourceTree
from judge.languages.scanning.outline import has_main
from judge.model.errors import InputError
from judge.model.source import Source
from judge.submission.files import Files
from judge.submission.imports import project_of, source_of
from judge.submission.target import Target
from judge.submission.units import eligible, fits_a_unit, likeliest, why_barred

_TEST = re.compile(r"(^|/)(tests?/|test_|conftest\.|setup\.py)|(_test|Tests?|\.test|\.spec)\.\w+$")
# Students also give this name to a whole program.
_MAYBE_A_TEST = re.compile(r"(^|/)tests?\.py$")
_READS = re.compile(
    r"\b(?:input\s*+\(|(?:stdin|StdIn|System\.in|cin|scanf|getchar|readFileSync|argv)\b)"
)
_MOST_COMPARED = 20


class Choice(NamedTuple):
    """With neither a source nor a doubt, the files are all solutions to other problems."""

    source: Source | None = None
    doubt: str | None = None
    main: CodeFile | None = None


def choose(
    files: Files,
    target: Target,
    others: Sequence[Target] = (),
    given: Collection[str] = (),
    named: Collection[str] = (),
) -> Choice:
    """`others` are the other problems that the files may solve, `given` holds the texts of the
    teacher's own files, and `named` the paths of files that someone has picked."""
    found = candidates(files, target, others, given, named)
    if len(found) > 1:
        paths = _listed([_described(file) for file in found], " and ")
        return Choice(doubt=f"more than one file could be the solution: {paths}")
    if found:
        return chosen(found[0], files, target)
    used: set[CodeFile] = set()
    twofold: dict[CodeFile, None] = {}
    for other in others:
        rest = [each for each in (target, *others) if each is not other]
        for main in candidates(files, other, rest, given, named)[:_MOST_COMPARED]:
            used |= {main, *needed(main, files, other)}
            if target.is_a_program and not other.is_a_program and _reads_input(main):
                twofold[main] = None
    texts = {file.text for file in used}
    spare = [f for f in _own(files.code, target, given) if f.text.strip() and f.text not in texts]
    # One file may hold the functions for one problem, and be the program for another.
    if len(twofold) == 1 and not (spare or files.faults or any(o.is_a_program for o in others)):
        return chosen(next(iter(twofold)), files, target)
    spare += twofold
    if used and not (spare or files.faults or files.others):
        return Choice()
    cause = _cause(files, target, spare)
    if used and not spare:
        cause = f"no solution to {target.names[0]} was found, and {cause}"
    return Choice(doubt=cause)


def chosen(main: CodeFile, folder: SourceTree, target: Target) -> Choice:
    if target.languages and main.language not in target.languages:
        allowed = " or ".join(target.languages)
        return Choice(doubt=f"{main.path} is in {main.language}, not in {allowed}", main=main)
    try:
        return Choice(source_of(main, folder, target), main=main)
    except InputError as error:
        return Choice(doubt=str(error), main=main)


def candidates(
    files: Files,
    target: Target,
    others: Sequence[Target] = (),
    given: Collection[str] = (),
    named: Collection[str] = (),
) -> list[CodeFile]:
    written = [file for file in files.code if file.text.strip()]
    units = [file for file in written if not file.is_header and not _only_runs_others(file)]
    units = [file for file in units if file.name not in target.provided]
    units = eligible(units, target.suite) if target.suite else units
    fitting = [file for file in units if fits(file, target, others)]
    if target.method:
        headers = [file for file in written if file.is_header and fits(file, target, others)]
        fitting = fitting or headers
        fitting += _heirs(units, fitting, files, target)
    if not others:
        fitting = [file for file in written if file.path in named] or fitting
    if not fitting and not others and not files.faults:
        # The only file is the solution, even if it lacks the method: the judge will say so.
        fitting = _own(units, target, given) or [f for f in units if not is_test(f)] or units
    # The teacher's own file is not the work, if the work may be what could not be read.
    fitting = [file for file in fitting if not (files.faults and _is_given(file, target, given))]
    if target.suite and not any(file.path in named for file in fitting):
        fitting = likeliest(fitting, target.suite, lambda file: bool(_own([file], target, given)))
    fitting = _preferring(
        fitting,
        lambda file: file.path in named,
        lambda file: not is_test(file),
        lambda file: not _is_given(file, target, given),
        lambda file: file.language in target.languages,
        lambda file: _is_named_for(file, target) and bool(others),
    )
    latest = {file.place: file.serial for file in sorted(fitting, key=lambda file: file.serial)}
    current = [file for file in fitting if file.serial == latest[file.place]]
    distinct = list({file.text: file for file in reversed(current)}.values())[::-1]
    return _outermost(distinct, files, target)


def entry_points(files: Files) -> list[CodeFile]:
    """Of a setter's program, whose author knows the convention: a file named main comes first."""
    found = _preferring(
        [file for file in files.code if not file.folder and not file.is_header],
        lambda file: file.name.lower().startswith(("__main__.", "main.")),
        lambda file: has_main(file.code) or "__main__" in file.text,
    )
    return _outermost(found, files, Target())


def needed(main: CodeFile, folder: SourceTree, target: Target) -> list[CodeFile]:
    with suppress(InputError):
        return [file for _, file in project_of(main, folder, target).files if file is not main]
    return []


def fits(file: CodeFile, target: Target, others: Sequence[Target] = ()) -> bool:
    if target.suite:
        return fits_a_unit(file, target.suite) or (bool(others) and _is_named_for(file, target))
    if target.method is None:
        is_program = not file.syntax.needs_main or has_main(file.code)
        return is_program and (not others or _is_named_for(file, target))
    if target.is_defined_in(file):
        return _is_named_for(file, target) or all(other.method != target.method for other in others)
    is_alone = _letters(posixpath.splitext(posixpath.basename(file.path))[0]) in map(
        _letters, target.names
    )
    return bool(others) and is_alone and not any(other.is_defined_in(file) for other in others)


def is_test(file: CodeFile) -> bool:
    if _MAYBE_A_TEST.search(file.path) and not re.search(r"\b(?:input|stdin|open)\b", file.code):
        return True
    return bool(_TEST.search(file.path))


def _reads_input(file: CodeFile) -> bool:
    is_program = not file.syntax.needs_main or has_main(file.code)
    return is_program and bool(_READS.search(file.code))


def _heirs(
    units: list[CodeFile], fitting: list[CodeFile], folder: SourceTree, target: Target
) -> list[CodeFile]:
    """Files with the class but not the method, which it may inherit from a file that they use."""
    bare = [file for file in units if target.closeness(file)[0] and file not in fitting]
    bases = {file for file in fitting if not target.closeness(file)[0]}
    tried = bare[:_MOST_COMPARED] if bases else ()
    return [file for file in tried if bases.intersection(needed(file, folder, target))]


def _preferring(files: list[CodeFile], *tests: Callable[[CodeFile], bool]) -> list[CodeFile]:
    for test in tests:
        files = (list(filter(test, files)) or files) if len(files) > 1 else files
    return files


def _outermost(files: list[CodeFile], folder: SourceTree, target: Target) -> list[CodeFile]:
    """A file gives way to one that uses it, unless it is more plainly the solution."""
    if not 1 < len(files) <= _MOST_COMPARED:
        return files
    closeness = {file: target.closeness(file) for file in files}
    beaten = {
        user if closeness[used] > closeness[user] else used
        for user in files
        for used in needed(user, folder, target)
        if used in closeness
    }
    return [file for file in files if file not in beaten] or files


def _only_runs_others(file: CodeFile) -> bool:
    """A notebook that does no more than write a program to a file, and try it."""
    own_code = r"(?m)^(?![ \t]*+(?:pass\b|import\b|from\b|$))"
    return file.cells is not None and not re.search(own_code, file.code)


def _is_named_for(file: CodeFile, target: Target) -> bool:
    path = posixpath.splitext(file.path)[0]
    for name in target.names:
        letters = r"[\W_]*+".join(_letters(name))
        if letters and re.search(rf"(?<![^\W_]){letters}(?![^\W_])", path, re.IGNORECASE):
            return True
    return False


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _is_given(file: CodeFile, target: Target, given: Collection[str]) -> bool:
    if file.name in target.provided:
        return True
    return file.text in given or file.text == target.kind.starter(registry.named(file.language))


def _own(files: Sequence[CodeFile], target: Target, given: Collection[str]) -> list[CodeFile]:
    return [file for file in files if not _is_given(file, target, given) and not is_test(file)]


def _cause(files: Files, target: Target, spare: Sequence[CodeFile]) -> str:
    if files.faults:
        return _listed(list(files.faults.values()), "; ")
    if spare:
        paths = _listed([file.path for file in spare], ", ")
        return f"no file is clearly the solution to {target.names[0]}: {paths}"
    empty = [f"{file.path} is empty" for file in files.code if not file.text.strip()]
    barred = [why_barred(f, target.suite) for f in files.code if target.suite and f.text.strip()]
    return _listed(empty + barred + files.others, "; ") or "no file was handed in"


def _described(file: CodeFile) -> str:
    writer = posixpath.basename(file.written_by)
    return f"{file.path} (as {writer} writes it)" if writer else file.path


def _listed(phrases: Sequence[str], joint: str) -> str:
    more = [f"{len(phrases) - 4} more"] if len(phrases) > 4 else []
    return joint.join([*phrases[:4], *more])
