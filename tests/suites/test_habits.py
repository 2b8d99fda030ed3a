"""Test files as teachers write them for their own runner, and hand-ins as students make them."""

import json

import pytest
from samples import json_lines

from judge.model.errors import InputError
from judge.problem.handed_in import require_units
from judge.submission.picking import pick_solution

ADD = "def add(a, b):\n    return a + b\n"
ONE = "from calc import add\ndef test_add(): assert add(1, 1) == 2\n"
CASE = """
import unittest, calc
runs = []
class T(unittest.TestCase):
    def test_add(self):
        runs.append(calc.add(1, 1))
        self.assertEqual(runs, [2])
"""
ONCE = "import calc, pytest, sys\nruns = []\ndef test_add(): runs.append(calc.add(1, 1)); assert runs == [2]\n"
BY_PATH = """
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("work", "calc.py")
work = module_from_spec(spec)
spec.loader.exec_module(work)
add = work.add
def test_add(): assert add(1, 1) == 2
"""


@pytest.mark.parametrize(
    "tests",
    [
        f"{CASE}unittest.main()",
        f"{CASE}unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(T))",
        f"{ONCE}sys.exit(pytest.main(['-v', __file__]))",
        f"{ONCE}test_add()\nprint('all passed')",
        f"{ONCE}def main(): pytest.main()\nif __name__ == '__main__': main()",
        BY_PATH,
        "import pytest\ncalc = pytest.importorskip('calc')\ndef test_add(): assert calc.add(1, 1) == 2",
        f"{ONE}import pytest\ndef test_later():\n    'Not yet'\n    pytest.skip()",
        f"{CASE}    def test_later(self): self.skipTest('not yet')",
        "import calc, doctest\ndef test_add():\n    found = doctest.DocTestParser().get_doctest('>>> add(1, 1) == 2\\nTrue', vars(calc), '', '', 0)\n    assert doctest.DocTestRunner().run(found) == (0, 1)",
    ],
)  # fmt: skip
def test_each_of_these_is_one_test_that_only_right_work_passes(problem_of, verdicts, tests):
    problem = problem_of({"test_calc.py": tests})
    assert list(verdicts(problem, ADD).values()) == ["AC"]
    assert list(verdicts(problem, "add = max").values()) == ["WA"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", "[pytest]\npython_functions = test_* check_*\nfilterwarnings =\n  error\npythonpath = lib"),
        ("setup.cfg", "[tool:pytest]\npython_functions = test check\nfilterwarnings = error\npythonpath = lib"),
        ("pyproject.toml", "[tool.pytest.ini_options]\npython_functions = 'test check'\nfilterwarnings = ['error']\npythonpath = ['lib']"),
    ],
)  # fmt: skip
def test_pytests_settings_are_followed(problem_of, verdicts, name, text):
    tests = f"{ONE}from helpers import ZERO\ndef check_zero(): assert add(0, 0) == ZERO"
    problem = problem_of({"tests/test_calc.py": tests, name: text, "lib/helpers.py": "ZERO = 0"})
    assert verdicts(problem, ADD) == {"test_add": "AC", "check_zero": "AC"}
    warns = "import warnings\ndef add(a, b):\n    if a: warnings.warn('old')\n    return a + b"
    assert verdicts(problem, warns) == {"test_add": "RTE", "check_zero": "AC"}


def test_doctests_take_their_flags_from_the_settings(problem_of, mark):
    homework = "def add(a, b):\n    '''\n    >>> add('ab', 'cd')\n    'a...d'\n    '''"
    settings = "[pytest]\ndoctest_optionflags = ELLIPSIS"
    assert mark(problem_of({"calc.py": homework, "pytest.ini": settings}), ADD).score == 100


def test_the_work_lies_in_the_folder_where_the_tests_look_for_it(problem_of, mark):
    tests = """
        import pathlib, sys
        SOURCE = pathlib.Path(__file__).parent.parent / "src"
        sys.path.insert(0, str(SOURCE))
        from calc import add, sub
        def test_text(): assert "def add" in (SOURCE / "calc.py").read_text()
        def test_add(): add(1, "")
        def test_sub(): sub(1, 1)
    """
    text, add, sub = mark(problem_of({"tests/test_calc.py": tests}), ADD).cases
    assert (text.verdict, add.frames[-1].file, add.frames[-1].line) == ("AC", "mine.py", 2)
    assert "needs 'sub'" in sub.message


def test_a_shell_command_may_redirect(problem_of, mark):
    tests = """
        import os, pytest
        def test_files():
            assert os.system("python3 bin/echo.py 'a > b' <in.txt > out.txt 2>&1") == 3 << 8
            assert open("out.txt").read() == "['a > b'] seven\\nbye\\n"
        def test_pipe():
            with pytest.raises(PermissionError): os.system("python3 echo.py|python3 echo.py")
    """
    work = "import sys\nprint(sys.argv[1:], input())\nprint('bye', file=sys.stderr)\nexit(3)"
    judgement = mark(problem_of({"test_echo.py": tests, "in.txt": "seven"}), work)
    assert [case.message for case in judgement.cases] == ["", ""]


def test_a_package_that_is_not_allowed_is_simply_absent(problem_of, mark):
    work = f"try: import msgspec\nexcept ImportError: pass\nelse: 1 / 0\n{ADD}"
    assert mark(problem_of({"test_calc.py": ONE}), work).score == 100


def test_a_message_holds_nothing_that_differs_between_students(problem_of, mark):
    tests = (
        f"{ONE}import os\ndef test_a(): open(os.path.abspath('x'))\ndef test_b(): assert [1] == []"
    )
    _, absent, unequal = mark(problem_of({"test_calc.py": tests}), ADD).cases
    assert absent.message.endswith("No such file or directory: 'x'")
    assert unequal.message.endswith("Left contains one more item: 1")


def test_a_star_import_replaces_nothing_of_the_frameworks(problem_of, mark):
    tests = """
        import pytest
        from gradescope_utils.autograder_utils.decorators import weight
        from calc import *
        @weight(2)
        def test_add(): assert add(1, 1) == pytest.approx(2)
    """
    problem = problem_of({"test_calc.py": tests})
    assert mark(problem, f"import pytest\nweight = 70\n{ADD}").score == 2
    tricked = mark(problem, "add = max\nclass pytest: approx = lambda _: 1")
    assert (tricked.score, tricked.tricks) == (0, ("changing the tests or their framework",))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tests.py", "'''\n>>> from calc import add\n>>> add(1, 1)\n2\n'''"),
        ("check.py", "'''\n>>> c.add(1, 1)\n2\n'''\nimport calc as c, doctest\ndoctest.testmod()"),
        ("test_lab.py", "from calc import add, sub\ndef test_a():\n    '''\n    >>> add(1, 1)\n    2\n    '''"),
    ],
)  # fmt: skip
def test_doctests_may_be_on_a_module_that_they_import(problem_of, mark, name, text):
    problem = problem_of({name: text})
    assert [unit.name for unit in problem.suite.units] == ["calc"]
    assert (mark(problem, ADD).verdict, mark(problem, "add = max").verdict) == ("AC", "WA")


def test_the_only_module_is_the_students_though_it_is_named_as_a_helper(problem_of, mark):
    problem = problem_of({"test_lab.py": ONE.replace("calc", "math_utils"), "math_utils.py": ADD})
    assert (mark(problem, ADD).score, mark(problem, "add = max").score) == (100, 0)


def test_a_helper_that_most_hand_ins_rewrite_is_asked_about(problem_of):
    problem = problem_of({"test_calc.py": f"import load_data\n{ONE}", "load_data.py": "n = 0"})
    work = ({"calc.py": ADD.encode(), "load_data.py": b"n = %d" % n} for n in range(3))
    unchanged, one, other = (pick_solution(files, problem.target) for files in work)
    require_units(problem, [unchanged, one, one])
    with pytest.raises(InputError, match=r"load_data\.py was taken for a helper"):
        require_units(problem, [unchanged, one, other])


@pytest.mark.parametrize("path", ["os.path.join('data', '{}')", "pathlib.Path('data') / '{}'"])
def test_a_hidden_classs_data_is_kept_from_the_visible_tests(problem_of, mark, path):
    tests = f"""
        import os, pathlib, calc
        from gradescope_utils.autograder_utils.decorators import visibility
        def test_seen(): assert open({path.format("a.txt")}).read() == "a"
        @visibility("hidden")
        class TestMore:
            def test_unseen(self): assert open({path.format("b.txt")}).read() == "b"
    """
    problem = problem_of({"test_calc.py": tests, "data/a.txt": "a", "data/b.txt": "b"})
    assert [file.name for file in problem.suite.data] == ["data/a.txt"]
    assert mark(problem, ADD).score == 100


def test_a_notebooks_trials_are_left_out(problem_of, mark):
    cells = [
        "class Box:\n    def put(self, n): return n",
        "Box().put(int(input()))",
        "SIZES = []\nSIZES.append(Box().put(2))",
    ]
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": each} for each in cells]}
    tests = "from box import Box, SIZES\ndef test_a(): assert SIZES == [Box().put(2)]"
    assert mark(problem_of({"test_box.py": tests}), {"a.ipynb": json.dumps(notebook)}).score == 100


def test_a_hand_in_of_only_the_test_file_is_not_called_empty(problem_of):
    with pytest.raises(InputError, match=r"test_calc\.py is named as one of the tests' own files"):
        pick_solution({"test_calc.py": ADD.encode()}, problem_of({"test_calc.py": ONE}).target)


@pytest.mark.parametrize(
    ("more", "beside", "said"),
    [
        ("import pytest\ndef test_b(): assert pytest.main(['test_mine.py']) == 0", {}, "py:4: a test cannot start a test runner"),
        ("from subprocess import run\ndef go(): run(['python', '-m', 'pytest'])\ndef test_b(): go()", {}, "py:4: a test cannot start a test runner"),
        ("import os\ndef test_b(): os.system('pytest -q')", {}, "py:4: a test cannot start a test runner"),
        ("import multiprocessing as mp\ndef test_b(): mp.Process(target=add).start()", {}, "py:4: a test cannot start another process"),
        ("import calc_solution", {"calc_solution.py": ADD}, "py:3: the tests import calc_solution.py, which looks like your own"),
        ("", {"pytest.ini": "pythonpath = x\n[pytest]"}, "pytest.ini: pytest's settings cannot be read"),
    ],
)  # fmt: skip
def test_what_would_fail_everyone_is_refused(problem_of, more, beside, said):
    with pytest.raises(InputError, match=said):
        problem_of({"test_calc.py": ONE + more, **beside})


def test_grade_warns_of_what_a_teacher_may_not_expect(cli, lay, tmp_path):
    tests = """
        import pytest
        from calc import add
        from gradescope_utils.autograder_utils.decorators import weight
        @weight(1)
        def test_add(): assert add(1, 1) == 2
        def test_forgotten(): pass
        @weight(1)
        def test_essay(): assert open("docs/README.md").read()
        @pytest.mark.skip
        def test_later(): pass
    """
    lay({"test_calc.py": tests, "pytest.ini": "[pytest]\naddopts = -q -m 'not slow'"})
    lay({f"class/{name}/calc.py": ADD for name in ("ada", "bo", "cy")})
    lay({"class/bo/README.md": "Mine", "class/bo/notes.txt": "Mine"})
    lay({"class/cy/calc.py": f"{ADD}def unused(): open('table.csv')", "class/cy/table.csv": "1"})
    done = cli("grade", "test_calc.py", "class", "--out", "marks", "--json")
    assert [line["score"] for line in json_lines(done)] == [1, 1, 1]
    for said in (
        "no weight, so no points: test_forgotten",
        "pytest.ini has settings that are not followed: -m",
        "left out, as skipped or unscored: test_later",
        "the tests name README.md, which students handed in",
        "is not used: cy (table.csv);",
        "nobody passes test_essay;",
    ):
        assert said in done.stderr
    assert "skipped or unscored: test_later" in cli("run", "test_calc.py", "class/ada").stdout
