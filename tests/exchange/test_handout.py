"""A handout holds all that is visible and nothing else; and the commands that take an assignment."""

import json
import zipfile
from functools import partial

import pytest
from downloads import write_folder
from samples import ROOT

from judge.classroom.assignment.assignment import single
from judge.engine.job import Job
from judge.engine.samples import samples_of
from judge.exchange.handout.writing import write_handout
from judge.languages.registry import toolchain_of
from judge.model.errors import InputError
from judge.problem.catalog import load_problem

EXAMPLES = ROOT / "examples/problems"
CLASS = {
    "a.yaml": """format: 1
title: Lab
problems: [{problem: double, weight: 30, languages: python}, {problem: test_jar.py, weight: 60}]
rubric: {Style: 10}
students: {ada: {comment: SECRET}}
""",
    "double/problem.yaml": """format: 2
title: Doubling  # SECRET
signature: {method: double, params: {n: int}, returns: int}
examples: [{args: {n: 1}, expected: 2}]
reference: right.py
provide: notes.txt
forbid: [while]
groups:
  - {name: open, points: 1, hidden: false, cases: [{args: {n: 3}}]}
  - {name: SECRET, points: 2, hint: SECRET, cases: [{args: {n: 70707}}]}
""",
    "double/right.py": "def double(n):\n    return 2 * n  # SECRET\n",
    "double/notes.txt": "for all",
    "double/statement.md": "Double it. ![A picture](a.svg)",
    "double/a.svg": "<svg/>",
    "test_jar.py": """import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from jar import size

class Jar(unittest.TestCase):
    def test_empty(self):
        self.assertEqual(size([]), 0)

    @visibility("hidden")
    def test_SECRET(self):
        self.assertEqual(size([70707]), 1)
""",
    "jar.py": "size = len  # SECRET\n",
    "work/twice.py": "def double(n):\n    return n + n if n < 9 else 0\n",
    "work/jar.py": "def size(items):\n    return len(items)\n",
}


@pytest.mark.parametrize(
    "name",
    [
        *(
            "arguments",
            "files",
            "provide",
            "pattern",
            "prompts",
            "stdin",
            "own-checker",
            "class-calls",
        ),
        *(
            "in-place",
            "exceptions",
            "printing",
            "maps-and-sets",
            "several-functions",
            "interactive",
        ),
    ],
)
def test_a_handout_has_the_visible_cases_and_a_right_solution_passes_them(bench, tmp_path, name):
    problem, out = load_problem(EXAMPLES / name), tmp_path / "out"
    if problem.interactor and not toolchain_of(problem.interactor.source.language):
        pytest.skip("its interactor cannot be built here")
    write_handout(bench, "T", single(problem).exercises, None, out, with_checker=True)
    given = load_problem(out)
    visible = {(c.input, c.expected) for c in bench.test_set(problem).cases if not c.hidden}
    assert {(case.input, case.expected) for case in bench.test_set(given).cases} == visible
    assert given.references == ()
    accepted = (each.source for each in samples_of(problem) if each.folder == "accepted")
    right = next(each for each in (*problem.references, *accepted) if each.language == "python")
    assert Job(given, right).run(bench).verdict == "AC"


def test_an_assignments_handout_hides_every_secret_and_can_be_run(cli, tmp_path):
    write_folder(tmp_path, CLASS)
    done = cli("export", "a.yaml", "--to", "handout", "--out", "lab.zip")
    assert (done.returncode, "hidden tests in test_jar/test_jar.py" in done.stderr) == (0, True)
    archive = zipfile.ZipFile(tmp_path / "lab.zip")
    everything = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    assert b"SECRET" not in everything
    assert b"70707" not in everything
    wanted = {
        "double/notes.txt",
        "double/a.svg",
        "double/double.py",
        "test_jar/jar.py",
        "README.md",
    }
    assert {f"lab/{name}" for name in wanted} <= set(archive.namelist())
    archive.extractall(tmp_path / "home")
    done = cli("run", "home/lab", "work")
    assert (done.returncode, "Lab: 90 of 100" in done.stdout) == (0, True)


def test_a_checker_is_given_out_only_on_request(cli, tmp_path):
    export = "export", EXAMPLES / "own-checker", "--to", "handout", "--out", "out"
    done = cli(*export)
    assert (done.returncode, "--with-checker" in done.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
    assert cli(*export, "--with-checker").returncode == 0


def test_run_show_and_starter_take_an_assignment(cli, tmp_path):
    write_folder(tmp_path, CLASS | {"other.py": "print(1)"})
    done = cli("run", "a.yaml", "work/jar.py", "work/twice.py")
    assert (done.returncode, "Lab: 70 of 100" in done.stdout) == (1, True)
    lines = cli("run", "a.yaml", "work/jar.py", "--json").stdout.splitlines()
    assert [json.loads(line)["problem"] for line in lines] == ["test_jar"]
    done = cli("run", "a.yaml", "other.py")
    assert (done.returncode, "not clear which problem" in done.stderr) == (2, True)
    shown = cli("show", "a.yaml").stdout
    assert all(part in shown for part in ("Lab: 100 points", "Style", "may not use a 'while' loop"))
    assert "test_SECRET" not in shown
    assert cli("starter", "a.yaml", "--out", "start").returncode == 0
    assert "def size" in (tmp_path / "start/test_jar/jar.py").read_text()
    assert cli("starter", "a.yaml", "-l", "java").returncode == 2


def test_no_total_is_given_for_work_that_was_not_judged(cli, tmp_path):
    done = cli("run", write_folder(tmp_path, CLASS) / "a.yaml", "gone.py")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(("helper", "is_solution"), [("cases", False), ("ref_double", True)])
def test_the_tests_helpers_go_with_them_but_a_solution_only_on_request(
    bench, tmp_path, helper, is_solution
):
    files = {
        "p/problem.yaml": "format: 2\ntitle: T\nkind: tests\ntests: test_a.py\nreference: right/",
        "p/test_a.py": f"from a import f\nfrom {helper} import N\ndef test_f(): assert f() == N",
        f"p/{helper}.py": "N = 2",
        "p/right/a.py": "def f(): return 2",
    }
    write_folder(tmp_path, files)
    problem, out = load_problem(tmp_path / "p"), tmp_path / "out"
    export = partial(write_handout, bench, "T", single(problem).exercises, None, out)
    if is_solution:
        with pytest.raises(InputError, match=r"ref_double\.py, which may be a solution"):
            export(with_checker=False)
    export(with_checker=is_solution)
    assert Job(load_problem(out), problem.references[0]).run(bench).verdict == "AC"
