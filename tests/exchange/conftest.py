"""Packages written from texts, and imported in this process."""

import textwrap

import pytest

from judge.engine.pool.local import Pool
from judge.exchange.domjudge import DomjudgeExport
from judge.exchange.icpc.exporter import Export, export_package
from judge.exchange.icpc.legacy import LegacyExport
from judge.exchange.importing import import_package
from judge.problem.catalog import load_problem


@pytest.fixture(scope="session")
def one_core(own_folders):
    with Pool(1) as pool:
        yield pool


@pytest.fixture
def imported(one_core, tmp_path):
    """Gives the problem, and the notes as one text."""

    def run(files=(), name="theirs"):
        for path, text in dict(files).items():
            if text is not None:
                (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name / path).write_bytes(textwrap.dedent(text).encode())
        notes = import_package(one_core, tmp_path / name, tmp_path / "ours", lambda _: None)
        return load_problem(tmp_path / "ours"), "\n".join(notes)

    return run


@pytest.fixture
def exported(bench, tmp_path):
    """Gives the notes as one text."""

    def run(problem, name, to="icpc", pass_fail=False):
        dialect = {"icpc": Export, "kattis": LegacyExport, "domjudge": DomjudgeExport}[to]
        return "\n".join(export_package(dialect(bench, problem, pass_fail), tmp_path / name))

    return run


@pytest.fixture
def score(judged):
    """Of a program that doubles its input, but for some inputs."""

    def run(problem, *wrong):
        return judged(problem, f"n = int(input()); print(0 if n in {wrong} else 2 * n)").score

    return run
