"""A problem's sample submissions. The name of a folder says what its sources should get."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from judge.languages import registry
from judge.languages.sources import read_source
from judge.model.errors import InputError, JudgeError, did_you_mean
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem

_REJECTIONS = (Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE)
EXPECTED = {
    "accepted": (Verdict.AC,),
    "wrong_answer": (Verdict.WA,),
    "time_limit_exceeded": (Verdict.TLE,),
    "memory_limit_exceeded": (Verdict.MLE,),
    "output_limit_exceeded": (Verdict.OLE,),
    "run_time_error": (Verdict.RTE,),
    "compile_error": (Verdict.CE,),
    "rejected": _REJECTIONS,
    "partially_accepted": _REJECTIONS,
    "brute_force": (Verdict.TLE, Verdict.MLE, Verdict.RTE),
}


class Sample(Struct, frozen=True):
    name: str
    source: Source
    expected: tuple[Verdict, ...]


def samples_of(problem: Problem) -> Iterator[Sample]:
    for folder in _visible(Path(problem.submissions)) if problem.submissions else ():
        kind = folder.name.lower().replace("-", "_").replace("runtime", "run_time")
        if not folder.is_dir():
            continue
        if kind not in EXPECTED:
            hint = did_you_mean(kind, EXPECTED) or f"; use one of {', '.join(EXPECTED)}"
            raise InputError(f"{folder}: the name of this folder is no verdict{hint}")
        for file in _visible(folder):
            if file.is_file() and registry.by_extension(file.name):
                yield Sample(f"{folder.name}/{file.name}", read_source(file), EXPECTED[kind])


def missing_toolchain(source: Source) -> str | None:
    try:
        registry.named(source.language).toolchain()
    except JudgeError as error:
        return str(error)
    return None


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
