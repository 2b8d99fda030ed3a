"""A problem's sample submissions. The name of a folder says what its sources should get."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from judge.languages import registry
from judge.model.errors import InputError, did_you_mean
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.submission.jury_programs import read_source_or_folder
from judge.submission.picking import read_solution

_REJECTIONS = (Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE)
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

    @property
    def expected(self) -> tuple[Verdict, ...]:
        return EXPECTED[self.folder]


def samples_of(problem: Problem) -> Iterator[Sample]:
    for folder in _visible(Path(problem.submissions)) if problem.submissions else ():
        kind = folder.name.lower().replace("-", "_").replace("runtime", "run_time")
        if not folder.is_dir():
            continue
        if kind not in EXPECTED:
            hint = did_you_mean(kind, EXPECTED) or f"; use one of {', '.join(EXPECTED)}"
            raise InputError(f"{folder}: the name of this folder is no verdict{hint}")
        for file in _visible(folder):
            parts = file.iterdir() if file.is_dir() else [file]
            if any(registry.by_extension(part.name) for part in parts):
                yield Sample(f"{folder.name}/{file.name}", _read(file, problem), kind)


def _read(path: Path, problem: Problem) -> Source:
    """Test files say which file they import; any other program has an entry point of its own."""
    return (
        read_solution(str(path), problem.target) if problem.suite else read_source_or_folder(path)
    )


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
