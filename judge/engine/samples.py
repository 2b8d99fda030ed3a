"""A problem's sample submissions. The name of a folder says what its sources should get."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from judge.languages import registry
from judge.model.errors import InputError, did_you_mean
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import ExpectedScore, Problem
from judge.submission.jury_programs import read_source_or_folder
from judge.submission.picking import read_solution

_REJECTIONS = (Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE)
_NOT_PROGRAMS = (".md", ".txt", ".yaml", ".desc", ".h", ".hpp")
EXPECTED = {
    "accepted": (Verdict.AC,),
    "wrong_answer": (Verdict.WA,),
    "time_limit_exceeded": (Verdict.TLE,),
    "memory_limit_exceeded": (Verdict.MLE,),
    "output_limit_exceeded": (Verdict.OLE,),
    # ICPC packages have no folder for MLE, and put it here.
    "run_time_error": (Verdict.RTE, Verdict.MLE),
    "compile_error": (Verdict.CE,),
    "rejected": _REJECTIONS,
    "partially_accepted": _REJECTIONS,
    "brute_force": (Verdict.TLE, Verdict.MLE, Verdict.RTE),
}


class Sample(Struct, frozen=True):
    name: str
    source: Source
    folder: str
    score: ExpectedScore | None = None

    @property
    def expected(self) -> tuple[Verdict, ...]:
        return EXPECTED[self.folder]


def samples_of(problem: Problem) -> Iterator[Sample]:
    scores = {score.sample: score for score in problem.scores}
    names = []
    for file, kind in _entries(problem):
        if kind and _is_source(file):
            names.append(name := f"{file.parent.name}/{file.name}")
            yield Sample(name, _read(file, problem), kind, scores.pop(name, None))
    for name, score in scores.items():
        hint = (
            did_you_mean(name, names) or "; write it as FOLDER/FILE, from the submissions' folder"
        )
        raise InputError(f"{score.place}: no sample submission is named '{name}'{hint}")


def passed_over(problem: Problem) -> Iterator[str]:
    """Each file among the samples that is not judged, and why."""
    for file, kind in _entries(problem):
        if not kind and _is_source(file):
            yield f"{file.name} is in no verdict's folder; move it to one, such as accepted/"
        elif kind and not _is_source(file) and file.suffix.lower() not in _NOT_PROGRAMS:
            yield f"{file.parent.name}/{file.name} is in no language that is known here"


def _is_source(path: Path) -> bool:
    parts = path.iterdir() if path.is_dir() else [path]
    return any(registry.by_extension(part.name) for part in parts)


def _entries(problem: Problem) -> Iterator[tuple[Path, str]]:
    """With what its folder's name stands for; nothing for a file that is in none."""
    for folder in _visible(Path(problem.submissions)) if problem.submissions else ():
        kind = folder.name.lower().replace("-", "_").replace("runtime", "run_time")
        if not folder.is_dir():
            yield folder, ""
            continue
        if kind not in EXPECTED:
            hint = did_you_mean(kind, EXPECTED) or f"; use one of {', '.join(EXPECTED)}"
            raise InputError(f"{folder}: the name of this folder is no verdict{hint}")
        yield from ((file, kind) for file in _visible(folder))


def _read(path: Path, problem: Problem) -> Source:
    """Test files say which file they import; any other program has an entry point of its own."""
    return (
        read_solution(str(path), problem.target) if problem.suite else read_source_or_folder(path)
    )


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
