"""The library's functions. `judge/__init__.py` exports them."""

import os

from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.sources import read_source, source_from_bytes
from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.sandbox.launcher import Sandbox
from judge.search.explained import ShrunkJob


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
    """Judge the source in a file. The options are those of `judge run`."""
    return _judge(
        problem, read_source(os.fspath(path), language), samples, all_cases, shrink, unsafe
    )


def judge_source(
    problem: Problem,
    text: str,
    *,
    language: str = "python",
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
