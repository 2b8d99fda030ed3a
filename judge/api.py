"""The library's functions. `judge/__init__.py` exports them."""

import os

from msgspec.structs import replace

from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.sources import printable, source_from_bytes
from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox
from judge.search.explained import ShrunkJob
from judge.submission.picking import read_solution


def judge_file(
    problem: Problem,
    path: str | os.PathLike[str],
    *,
    language: str | None = None,
    samples: bool = False,
    all_cases: bool = False,
    shrink: bool = True,
    unsafe: bool = False,
) -> Judgement:
    """Judge a source file, a notebook, a folder or a zip. The options are those of `judge run`."""
    given = os.fspath(path)
    source = read_solution(given, problem.target, language)
    judgement = _judge(problem, source, samples, all_cases, shrink, unsafe)
    return replace(judgement, source=printable(given))


def judge_source(
    problem: Problem,
    text: str,
    *,
    language: str = registry.HOST_LANGUAGE,
    samples: bool = False,
    all_cases: bool = False,
    shrink: bool = True,
    unsafe: bool = False,
) -> Judgement:
    """Judge a source that is given as text."""
    name = f"solution{registry.named(language).extensions[0]}"
    source = source_from_bytes(name, text.encode(errors="replace"), language)
    return _judge(problem, source, samples, all_cases, shrink, unsafe)


def _judge(
    problem: Problem, source: Source, samples: bool, all_cases: bool, shrink: bool, unsafe: bool
) -> Judgement:
    with Workbench(Sandbox(unsafe=unsafe)) as bench:
        return (ShrunkJob if shrink else Job)(problem, source, samples, all_cases).run(bench)
