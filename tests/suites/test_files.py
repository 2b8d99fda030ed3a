"""Which files are the student's and which the teacher's, and test files that cannot be used."""

import codecs
from pathlib import Path

import pytest

import judge
from judge.model.errors import InputError
from judge.problem.handed_in import require_units
from judge.submission.picking import pick_solution

ADD = "def add(a, b):\n    return a + b\n"
ONE = "from calc import add\ndef test_add(): assert add(1, 1) == 2\n"
SPEC = "format: 2\ntitle: T\nkind: tests\ntests: [test_calc.py]\n"
SHOP = "from shop import price\nfrom cart import total\ndef test_price(): assert price() == 1\ndef test_total(): assert total() == 2"


@pytest.mark.parametrize(
    "work",
    [
        {"Lab 3 (final).py": ADD},
        {"lab/CALC.py": ADD, "lab/notes.py": "x = 1"},
        {"a.py": ADD, "test_a.py": "def test_mine(): pass", "test_calc.py": ONE},
        {"calc.py": "from parts.adding import add", "parts/adding.py": ADD},
        {"calc.py": ADD, "old.py": "def add(a, b): pass"},
        {"main.py": "import work\nprint(work.add(int(input()), 1))", "work.py": ADD},
        {"calc/__init__.py": "from .adding import add", "calc/adding.py": ADD},
        {"calc/solution.py": ADD},
        {"lab.ipynb": '{"nbformat": 4, "cells": [{"cell_type": "code", "source": "def add(a, b): return a + b"}]}'},
    ],
)  # fmt: skip
def test_the_work_is_imported_under_the_name_that_the_tests_use(problem_of, mark, work):
    judgement = mark(problem_of({"test_calc.py": ONE}), work)
    assert (judgement.message, judgement.score) == ("", 100)


@pytest.mark.parametrize("module", ["src.calc", "queue", "calendar"])
def test_that_name_may_be_in_a_package_or_be_one_of_the_librarys(problem_of, mark, module):
    name = f"test_{module.split('.')[-1]}.py"
    assert mark(problem_of({name: ONE.replace("calc", module)}), ADD).score == 100


def test_two_files_that_could_be_it_are_not_guessed_between(problem_of):
    target = problem_of({"test_calc.py": ONE}).target
    with pytest.raises(
        InputError, match=r"more than one file could be the solution: a.py and b.py"
    ):
        pick_solution({"a.py": ADD.encode(), "b.py": b"def add(a, b): pass"}, target)


@pytest.mark.parametrize(
    "teachers", [{}, {"shop.py": "price = lambda: 1", "cart.py": "total = lambda: 2"}]
)
def test_a_missing_module_costs_its_tests_and_is_never_the_teachers(problem_of, verdicts, teachers):
    problem = problem_of({"test_shop.py": SHOP, **teachers})
    both = {"shop.py": "def price(): return 1", "more/Cart.py": "def total(): return 2"}
    assert list(verdicts(problem, both).values()) == ["AC", "AC"]
    assert list(verdicts(problem, {"shop.py": both["shop.py"]}).values()) == ["AC", "RTE"]
    assert list(verdicts(problem, {"cart.py": "def total(): return 2"}).values()) == ["RTE", "AC"]


def test_a_named_file_is_judged_and_not_the_solution_beside_it(problem_of):
    problem = problem_of({"test_calc.py": ONE, "calc.py": ADD, "attempt.py": "x = 1"})
    assert judge.judge_file(problem, "attempt.py").score == 0
    assert judge.judge_file(problem, "calc.py").score == 100


def test_a_helper_beside_the_tests_is_the_teachers(problem_of, mark):
    tests = "from calc import add\nfrom helpers import check\ndef test_add(): check(add(1, 1), 2)"
    problem = problem_of({"test_calc.py": tests, "helpers.py": "def check(a, b): assert a == b"})
    assert mark(problem, ADD).score == 100
    judgement = mark(problem, {"calc.py": "add = max", "helpers.py": "def check(a, b): pass"})
    assert (judgement.message, len(judgement.notes)) == ("assert 1 == 2", 1)


def test_the_long_form(problem_of, mark):
    spec = f"{SPEC}hidden_tests: more/\nreference: solution/\nprovide: [base.py, data/]\n"
    problem = problem_of(
        {
            "problem.yaml": spec,
            "test_calc.py": ONE,
            "more/test_calc.py": "import numpy, pytest\nfrom calc import add\ndef test_add(): assert add(numpy.ones(2), 1).sum() == 4\ndef test_unready(): pytest.skip()",
            "base.py": "ZERO = int(open('data/zero').read())",
            "data/zero": "0",
            "solution/calc.py": "from base import ZERO\ndef add(a, b): return a + b + ZERO",
        }
    )
    assert [test.name for test in problem.suite.tests] == [
        "test_calc.py::test_add",
        "more/test_calc.py::test_add",
    ]
    work = {"calc.py": Path("solution/calc.py").read_text(), "base.py": "ZERO = 1"}
    assert mark(problem, work).score == 100


def test_a_folder_of_test_files_is_a_problem(lay, mark):
    lay(
        {
            "hw/tests/test_a.py": ONE,
            "hw/tests/b_test.py": "from .test_a import add\ndef test_b(): assert add(0, 0) == 0",
            "hw/tests/__init__.py": "",
        }
    )
    for problem in map(judge.load_problem, ("hw/tests", "hw")):
        assert (problem.id, len(problem.suite.tests), mark(problem, ADD).score) == ("hw", 2, 100)


@pytest.mark.parametrize(
    "encoded", [codecs.BOM_UTF8 + ONE.replace("\n", "\r\n").encode(), ONE.encode("utf-16")]
)
def test_a_test_file_may_be_saved_in_any_way(lay, mark, encoded):
    Path("test_calc.py").write_bytes(encoded)
    assert mark(judge.load_problem("test_calc.py"), ADD).score == 100


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"test_calc.py": "import calc\ndef check(): pass"}, r"test_calc.py: no tests were found; write functions"),
        ({"test_calc.py": ""}, "no tests were found"),
        ({"test_calc.py": "import pytest\n@pytest.mark.skip\ndef test_a(): pass"}, "every test is skipped"),
        ({"test_calc.py": f"{ONE}def test_b(:"}, r"test_calc.py:3: this test file does not parse"),
        ({"test_calc.py": f"import cv2\n{ONE}"}, r"test_calc.py:1: the tests import 'cv2'.*pip install opencv-python"),
        ({"test_calc.py": f"{ONE}LIMIT = 1 / 0"}, r"test_calc.py:3: this test file cannot be loaded: ZeroDivisionError"),
        ({"test_calc.py": f"{ONE}import pytest\n@pytest.mark.parametrize('x', [1])\ndef test_b(): pass"}, "cannot be loaded.*no argument 'x'"),
        ({"test_calc.py": f"{ONE}def test_b(databse): pass"}, r"test_calc.py:3: test_b asks for the fixture 'databse'"),
        ({"test_calc.py": f"{ONE}test_add.__weight__ = 'two'"}, "weight must be a number"),
        ({"test_calc.py": f"{ONE}test_add.__weight__ = -1"}, "has the weight -1"),
        ({"calc.py": 'def f():\n    """\n    >>>f()\n    """'}, r"calc.py:2: this doctest lacks blank after >>>"),
        ({"problem.yaml": f"{SPEC}reference: a.py", "test_calc.py": ONE, "a.py": "add = max"}, r"test_calc.py:2: the reference a.py fails test_add \(assert 1 == 2\); correct"),
        ({"problem.yaml": f"{SPEC}reference: a.py", "test_calc.py": ONE, "a.py": "def add(:"}, r"a.py:1: the reference does not compile"),
        ({"problem.yaml": f"{SPEC}reference: a.py", "test_calc.py": ONE, "a.py": "x = 1"}, r"test_calc.py:1: .*cannot import name 'add'"),
        ({"problem.yaml": f"{SPEC}reference: a.py", "test_calc.py": f"import fancy\n{ONE}", "a.py": ADD}, r"test_calc.py:1: the tests import 'fancy'"),
        ({"problem.yaml": SPEC}, r"problem.yaml:4: test_calc.py: no such file"),
        ({"problem.yaml": f"{SPEC}checker: exact", "test_calc.py": ONE}, r"problem.yaml:5: 'kind: tests' takes no 'checker'"),
        ({"problem.yaml": SPEC.replace("kind: tests\n", "")}, "add 'kind: tests'"),
    ],
)  # fmt: skip
def test_a_test_file_that_cannot_be_used_gets_one_clear_message(problem_of, files, said):
    with pytest.raises(InputError, match=said):
        problem_of(files)


def test_an_import_that_no_hand_in_has_is_taken_for_a_missing_package(problem_of):
    problem = problem_of({"test_calc.py": f"import fancy\n{ONE}"})
    alone = pick_solution({"a.py": ADD.encode()}, problem.target)
    with pytest.raises(
        InputError, match=r"test_calc.py:1: the tests need 'fancy'.*pip install fancy"
    ):
        require_units(problem, [alone, None])
    both = pick_solution({"calc.py": ADD.encode(), "fancy.py": b"x = 1"}, problem.target)
    require_units(problem, [alone, both])
