"""Fixtures for every test: a cache of the run's own, a workbench, and small problems."""

import os
import subprocess
import sys
import textwrap

import pytest
from samples import FIRST_SUM

from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.sandbox.launcher import Sandbox


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _failed_if_skipped(item.config, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failed_if_skipped(collector.config, (yield))


def _failed_if_skipped(config, report):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """One cache for all of pytest's workers, which also tries that sharing it is safe."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(base / "config"))
        # On a busy machine the clock must not end a search before its effort does.
        patch.setattr("judge.search.shrink._SECONDS_AT_MOST", 120.0)
        for name in ("NO_COLOR", "JUDGE_DEBUG", "COLUMNS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def bench(own_folders):
    with Workbench(Sandbox()) as workbench:
        yield workbench


@pytest.fixture
def write_problem(tmp_path):
    """Writes problem.yaml, and further files by name with `_` for the dot. Gives the folder."""

    def write(spec=FIRST_SUM, name="sum", **files):
        folder = tmp_path / name
        folder.mkdir(parents=True, exist_ok=True)
        for key, text in {"problem_yaml": spec, **files}.items():
            path = folder / ".".join(key.rsplit("_", 1))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text), encoding="utf-8")
        return folder

    return write


@pytest.fixture
def make_problem(write_problem):
    return lambda *args, **files: load_problem(write_problem(*args, **files))


@pytest.fixture
def small_stock(monkeypatch):
    """Building the stock of small inputs is most of a search's time. It is cached apart."""
    monkeypatch.setattr("judge.search.corpus._VERSION", "small")
    monkeypatch.setattr("judge.search.corpus._CASES", 160)
    monkeypatch.setattr("judge.search.corpus._COSTLY_CASES", 30)


@pytest.fixture
def judged(bench):
    """Judges Python text against a loaded problem, without shrinking."""

    def judge(problem, text, name="solution.py", **options):
        return Job(problem, Source(name, textwrap.dedent(text), "python"), **options).run(bench)

    return judge


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in the test's folder. No run may end in a traceback."""

    def run(*args, **options):
        command = [sys.executable, "-m", "judge", *map(str, args)]
        options = {"cwd": tmp_path, "timeout": 300, **options}
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert "a bug in the judge" not in done.stderr, done.stderr
        return done

    return run
