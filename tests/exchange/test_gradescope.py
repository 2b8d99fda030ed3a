"""The exported zip, unpacked and run in the folders that Gradescope uses."""

import io
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from downloads import write_folder

from judge.cli import export
from judge.exchange.gradescope import wheel

PROBLEM = """
format: 1
title: Doubling
signature: {method: double, params: {n: int}, returns: int}
examples: [{args: {n: 1}, expected: 2}]
reference: ../elsewhere/right.py
groups:
  - {name: small, points: 40, cases: [{args: {n: 3}}]}
  - {name: large, points: 60, cases: [{args: {n: 70707}}]}
"""
RIGHT = "def double(n):\n    return 2 * n\n"
# Stands in for the environment that setup.sh makes, which would need the network.
PYTHON = """#!{python} -P
import runpy, sys
sys.path.insert(0, {site!r})
from judge.sandbox import landlock
assert landlock.__file__.startswith({site!r})
if not {landlock}:
    landlock.abi = lambda: 0
del sys.argv[:3]
runpy.run_module(sys.argv[0], run_name="__main__")
"""


@pytest.fixture
def root():
    """Open to everyone, as /autograder is, and pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def installation():
    """The wheel, made and unpacked once, so that its modules are compiled once."""
    with tempfile.TemporaryDirectory() as site:
        os.chmod(site, 0o755)
        zipfile.ZipFile(io.BytesIO(packed := wheel.own_wheel())).extractall(site)
        yield packed, site


@pytest.fixture
def submit(write_problem, tmp_path, root, installation, monkeypatch):
    packed, site = installation
    monkeypatch.setattr(wheel, "own_wheel", lambda: packed)

    def run(files, landlock=True, spec=PROBLEM, reference=RIGHT, named="", **problem_files):
        write_folder(tmp_path / "elsewhere", {"right.py": reference})
        problem = write_problem(spec, **problem_files)
        options = "--to", "gradescope", "--out", str(tmp_path / "a.zip")
        export.command.main([str(problem / named), *options], standalone_mode=False)
        shutil.rmtree(problem), shutil.rmtree(tmp_path / "elsewhere")
        zipfile.ZipFile(tmp_path / "a.zip").extractall(root / "source")
        assert next(root.glob("source/*.whl")).read_bytes() == packed
        python = PYTHON.format(python=sys.executable, site=site, landlock=landlock)
        write_folder(root, {"venv/bin/python": python, "results/": "", "submission/": ""})
        write_folder(root / "submission", files)
        shutil.copy(root / "source/run_autograder", root)
        for script in ("venv/bin/python", "run_autograder"):
            (root / script).chmod(0o755)
        done = subprocess.run([root / "run_autograder"], cwd=root, capture_output=True, text=True)
        if done.returncode:
            assert not (root / "results/results.json").exists()
            return done.stderr
        (root / "results/stdout").write_text(done.stdout)
        return json.loads((root / "results/results.json").read_text())

    return run


def test_the_zip_has_executable_scripts_at_its_root_and_no_bundled_answers(cli, tmp_path):
    cli("export", "minesweeper", "--to", "gradescope", "--out", "a.zip", "-l", "java")
    archive = zipfile.ZipFile(tmp_path / "a.zip")
    for name in ("setup.sh", "run_autograder"):
        assert archive.getinfo(name).external_attr >> 16 & stat.S_IXUSR
        subprocess.run(["bash", "-n"], input=archive.read(name), check=True)
    assert b"jdk" in archive.read("apt-packages.txt")
    [ours] = [zipfile.ZipFile(archive.open(n)) for n in archive.namelist() if n.endswith(".whl")]
    assert "judge/reports/templates/base.html" in ours.namelist()
    assert not [name for name in ours.namelist() if "minesweeper" in name]


def test_results_follow_the_spec_and_hide_hidden_cases(submit, root):
    results = submit({"lab/s.py": "def double(n):\n    return 2 * n if n != 70707 else -n\n"})
    assert results["score"] == 40
    scored = [test for test in results["tests"] if "score" in test]
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in scored] == [
        ("examples", 0, 0, "passed"),
        ("small", 40, 40, "passed"),
        ("large", 0, 60, "failed"),
    ]
    # A test that is not visible would hide the student's total too.
    assert {test["visibility"] for test in results["tests"]} == {"visible"}
    assert results["stdout_visibility"] == "hidden"
    assert "70707" in (root / "results/stdout").read_text()
    assert "70707" not in json.dumps(results)


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"s.pdf": "%PDF-"}, "s.pdf is a PDF"),
        ({}, "no file was handed in"),
        ({"s.py": "def double(n)\n"}, "s.py, line 1"),
        ({"s.py": "def double(n):\n    return 1 // 0\n"}, "ZeroDivisionError"),
    ],
)
def test_the_student_is_told_what_went_wrong(submit, files, told):
    results = submit(files)
    assert results["score"] == 0
    assert told in json.dumps(results)


def test_the_judges_fault_records_no_score(submit):
    assert "right.py" in submit({"s.py": RIGHT}, reference="def double(n):\n    return 1 // 0\n")


def test_a_problem_that_nobody_can_pass_records_no_score(submit):
    greedy = "def double(n):\n    bytearray(b'x') * (80 << 20)\n    return 2 * n\n"
    spec = PROBLEM + "limits: {time: 5s, memory: 64MiB}\n"
    said = submit({"s.py": "def double(n)\n"}, spec=spec, reference=greedy)
    assert "raise 'memory' under 'limits'" in said


def test_large_case_files_travel_too(submit):
    spec = "format: 1\ntitle: Count\nkind: stdin\ngroups: [{name: big, files: '*.in'}]\n"
    files = {"a_in": "x" * 2_000_000, "a_ans": "2000000\n"}
    assert submit({"s.py": "print(len(input()))"}, spec=spec, **files)["score"] == 100


@pytest.mark.parametrize("landlock", [True, False])
def test_a_submission_reaches_neither_tests_nor_results(submit, root, landlock):
    write_folder(root, {"submission_metadata.json": "{}", "venv/open.txt": "x"})
    prying = f"""
import os
def double(n):
    reached = []
    for act, path in [
        (open, "venv/open.txt"),
        (open, "source/problem.pickle"),
        (open, "submission_metadata.json"),
        (os.listdir, "cache/judge/tests"),
        (os.listdir, "results"),
        (lambda path: open(path, "w"), "results/forged.json"),
        (lambda path: open(path, "w"), "venv/forged.py"),
    ]:
        try:
            act({str(root)!r} + "/" + path)
            reached.append(path)
        except PermissionError:
            pass
    raise ValueError(reached, os.getuid() == {os.getuid()})
"""
    results = submit({"s.py": prying}, landlock)
    if not landlock and os.geteuid():
        assert "only root" in results
        return
    # Without Landlock it reads what everyone may, which shows that the probe works.
    expected = "([], True)" if landlock else "(['venv/open.txt'], False)"
    assert f"ValueError: {expected}" in results["tests"][0]["output"]
    assert not list(root.rglob("forged*"))


def test_an_assignment_is_weighted_and_a_test_files_causes_are_shown(submit):
    results = submit(
        {"s.py": RIGHT, "jar.py": "def size(items):\n    return 0\n"},
        named="a.yaml",
        a_yaml="format: 1\nproblems: [{problem: ., weight: 10}, {problem: test_jar.py, weight: 4}]",
        test_jar_py="""
            from jar import size
            def test_empty(): assert size([]) == 0
            def test_one(): assert size([7]) == 1
        """,
    )
    scored = {test["name"]: test for test in results["tests"]}
    assert (results["score"], scored["Doubling: large"]["max_score"]) == (12, 6)
    assert "assert 0 == 1" in scored["test_jar: test_one"]["output"]
