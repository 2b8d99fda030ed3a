import textwrap
from pathlib import Path

import pytest
from languages.polyglot import installed

from judge.engine.job import Job
from judge.problem.catalog import load_problem
from judge.submission.picking import pick_solution
from judge.suites.junit.jars import SYSTEM_JARS


@pytest.fixture
def lay(tmp_path, monkeypatch):
    """Writes files, by name, in the working folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text))

    return write


@pytest.fixture
def problem_of(lay):
    """The first of the files is the problem."""

    def load(files):
        lay(files)
        return load_problem(next(iter(files)))

    return load


@pytest.fixture
def mark(bench):
    """Judges a hand-in: its files by name, or the text of its only one."""

    def judge(problem, work, **options):
        ending = ".java" if problem.suite.language == "java" else ".py"
        files = work if isinstance(work, dict) else {f"mine{ending}": work}
        uploads = {name: textwrap.dedent(text).encode() for name, text in files.items()}
        judgement = Job(problem, pick_solution(uploads, problem.target), **options).run(bench)
        assert judgement.verdict != "JE", judgement.message
        return judgement

    return judge


@pytest.fixture
def verdicts(mark):
    def by_name(problem, work):
        judgement = mark(problem, work)
        assert judgement.cases, judgement.message
        return {case.name: case.verdict for case in judgement.cases}

    return by_name


@pytest.fixture
def junit():
    installed("java")
    names = "junit4", "junit-jupiter", "assertj-core"
    if not all(Path(SYSTEM_JARS, f"{name}.jar").exists() for name in names):
        pytest.skip("needs JUnit: apt install junit4 junit5 libassertj-core-java")
