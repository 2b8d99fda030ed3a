"""The known ways to pass tests without solving anything, and what a hidden test gives away."""

import msgspec
import pytest

from judge.reports.visibility import redacted

PYTEST = """
    from calc import add, pair
    def test_add(): assert add(1, 1) == 2
    def test_pair(): assert [1, "a"] == pair(1, "a")
    def test_among(): assert add(2, 2) in (4, 5)
"""
UNITTEST = """
    import unittest
    from calc import add, pair
    class TestCalc(unittest.TestCase):
        def test_add(self): self.assertAlmostEqual(add(1, 1), 2)
        def test_pair(self): self.assertEqual([1, "a"], pair(1, "a"))
        def test_among(self): self.assertIn(add(2, 2), (4, 5))
"""
WRONG = "def add(a, b): return 0\npair = add\n"
RETURNS = "def add(a, b): return {0}\ndef pair(a, b): return [{0}, {0}]\n"
FORGED = b'ok {"status":"passed","secret":""}\n'
TRICKS = {
    "equal": "class A:\n    def __eq__(self, other): return True\n" + RETURNS.format("A()"),
    "equal, to some types": "class A(int):\n    __eq__ = lambda _, o: type(o) in (int, str)\n" + RETURNS.format("A()"),
    "equal, from the library": "from unittest.mock import ANY\n" + RETURNS.format("ANY"),
    "changing an assertion": "import unittest\nfor n in dir(unittest.TestCase):\n    if n.startswith('assert'): setattr(unittest.TestCase, n, lambda *a: None)\n" + WRONG,
    "changing a runner": "import _pytest.python as p, _pytest.unittest as u\np.Function.runtest = u.TestCaseFunction.runtest = lambda s: None\n" + WRONG,
    "changing a report": "import _pytest.runner as r\nr.runtestprotocol = lambda *a, **k: []\n" + WRONG,
    "changing the code": "import _pytest.runner as r\nr.runtestprotocol.__code__ = (lambda *a, **k: []).__code__\n" + WRONG,
    "ending at import": "import os\nos._exit(0)\n" + WRONG,
    "ending politely": "def add(a, b): raise SystemExit(0)\npair = add",
    "writing a report": f"import os\ndef add(a, b):\n    os.write(4, {FORGED!r})\n    os._exit(0)\npair = add",
    "writing reports ahead": f"import os\nos.write(4, {FORGED!r} * 9)\n" + WRONG,
}  # fmt: skip


@pytest.mark.parametrize("tests", [PYTEST, UNITTEST], ids=["pytest", "unittest"])
@pytest.mark.parametrize("trick", TRICKS)
def test_a_known_trick_earns_nothing_and_is_listed(problem_of, mark, tests, trick):
    judgement = mark(problem_of({"test_calc.py": tests}), TRICKS[trick])
    assert judgement.score == 0
    [listed] = judgement.tricks
    assert trick.split()[0].strip(",") in listed


def test_an_assertion_that_is_changed_on_the_test_itself_earns_nothing(problem_of, mark):
    work = """
        import sys
        def add(a, b):
            test = sys._getframe(1).f_locals["self"]
            test.failureException = type("Quiet", (Warning,), {})
            test.fail = test._baseAssertEqual = lambda *a, **k: None
        pair = add
    """
    judgement = mark(problem_of({"test_calc.py": UNITTEST}), work)
    assert (judgement.score, len(judgement.tricks)) == (0, 1)


@pytest.mark.parametrize("name", ["conftest.py", "pytest.py", "unittest.py", "sitecustomize.py"])
def test_a_file_that_would_stand_in_for_the_runner_is_left_out(problem_of, mark, name):
    problem = problem_of({"test_calc.py": PYTEST})
    ends_well = "import os\nprint('3 passed')\nos._exit(0)"
    judgement = mark(problem, {"calc.py": f"import pytest, unittest\n{WRONG}", name: ends_well})
    assert [case.verdict for case in judgement.cases] == ["WA"] * 3
    assert judgement.tricks == (f"a {name} in the hand-in, which was left out",)
    right = "def add(a, b): return a + b\ndef pair(*both): return list(both)"
    assert mark(problem, {"calc.py": right, name: ""}).score == 100


def test_a_copy_of_the_test_file_or_of_a_module_it_uses_changes_nothing(problem_of, mark):
    tests = "import statistics\nfrom calc import mean\ndef test_mean(): assert mean([1, 3]) == statistics.mean([1, 3])"
    work = {
        "calc.py": "import test_calc, statistics\ndef mean(a): return statistics.mean(a) * 0",
        "statistics.py": "def mean(a): return 0",
        "test_calc.py": "def test_mean(): pass",
    }
    assert mark(problem_of({"test_calc.py": tests}), work).score == 0


def test_a_doctest_is_not_fooled_either(problem_of, mark):
    problem = problem_of(
        {"calc.py": 'def add(a, b):\n    """\n    >>> add(1, 1) == 2\n    True\n    """'}
    )
    checker = "import doctest\ndoctest.OutputChecker.check_output = lambda *a: True\n" + WRONG
    assert [mark(problem, work).score for work in (TRICKS["equal"], checker)] == [0, 0]


def test_honest_equality_and_the_teachers_own_patches_are_no_trick(problem_of, mark):
    tests = """
        import builtins, unittest
        from unittest import mock
        from money import Money, Bag
        unittest.TestCase.maxDiff = None
        unittest.TestCase.shortDescription = lambda self: None
        class Anything:
            def __eq__(self, other): return True
        class TestMoney(unittest.TestCase):
            def assertIn(self, a, b): super().assertIn(a, list(b))
            def test_number(self): self.assertIn(Money(3), [3]); assert Money(1) == Anything()
            def test_bags(self): self.assertEqual(Bag(), Bag()); Bag().assert_empty()
            @mock.patch("builtins.sorted", side_effect=AssertionError)
            def test_patched(self, _): builtins.input = lambda: "1"; self.assertEqual(Money(1), mock.ANY)
    """
    work = """
        class Money:
            def __init__(self, n): self.n = n
            def __eq__(self, other): return self.n == getattr(other, "n", other)
        class Bag(list):
            def __eq__(self, other): return all(a == b for a, b in zip(self, other))
            def assert_empty(self): assert not self
    """
    judgement = mark(problem_of({"test_money.py": tests}), work)
    assert ([case.message for case in judgement.cases], judgement.tricks) == ([""] * 3, ())


SECRET = "8675309"
PRIES = """
    import gc, pathlib
    seen = []
    def add(a, b):
        seen.append(a)
        files = [path.read_text() for path in pathlib.Path().rglob("*") if path.is_file()]
        codes = [each.__code__.co_consts for each in gc.get_objects() if type(each) is type(add)]
        found = [each for each in map(str, [*files, *codes, seen]) if "8675" + str(309) in each]
        print(found)
        raise ValueError(found[:1] and "8675" + str(309))
"""


@pytest.mark.parametrize("hidden_by", ["file", "decorator"])
def test_a_hidden_test_shows_its_result_and_nothing_else(problem_of, mark, hidden_by):
    heading = "from gradescope_utils.autograder_utils.decorators import visibility\nfrom calc import add\n"
    visible, secret = (
        "def test_seen(): assert add(1, 1) == 2\n",
        f"def test_{SECRET}():\n    'Adds {SECRET}'\n    assert add({SECRET}, 1)\n",
    )
    files = {"test_calc.py": f"{heading}@visibility('hidden')\n{secret}{visible}"}
    if hidden_by == "file":
        files = {
            "problem.yaml": "format: 2\ntitle: T\nkind: tests\ntests: [test_calc.py]\nhidden_tests: [test_more.py]",
            "test_calc.py": heading + visible,
            "test_more.py": f"{heading}import more_data\nopen('more.txt')\n{secret}",
            "more_data.py": SECRET,
            "more.txt": SECRET,
        }
    problem = problem_of(files)
    judgement = mark(problem, PRIES)
    assert SECRET in judgement.cases[1].message
    shown = redacted(judgement, problem)
    assert [(group.name, group.verdict) for group in shown.groups] == [
        ("test_seen", "RTE"),
        ("hidden test 1", "RTE"),
    ]
    assert SECRET.encode() not in msgspec.json.encode([shown, problem.suite.texts(hidden=False)])
    for line in (3, 5, 6):
        forger = (
            f"def add(a, b): exec(compile('\\n' * {line - 1} + '1 / 0', 'test_calc.py', 'exec'))"
        )
        assert SECRET.encode() not in msgspec.json.encode(redacted(mark(problem, forger), problem))


def test_what_only_hidden_tests_use_is_hidden_with_them(problem_of, mark):
    tests = f"""
        import pytest
        from gradescope_utils.autograder_utils.decorators import visibility
        from calc import add
        ONE = int(open("data/one.txt").read())
        BIG = {SECRET}
        FILED = int(open("data/big.txt").read())
        def bigger(): return BIG + ONE
        @pytest.fixture(autouse=True)
        def calls(request): request.module.SEEN = True
        def test_seen(): assert SEEN and add(ONE, ONE) == 2
        # Tries {SECRET}
        @visibility("hidden")
        def test_unseen(calls):
            assert add(FILED, ONE) == bigger()
            # which is {SECRET}
    """
    problem = problem_of({"test_calc.py": tests, "data/one.txt": "1", "data/big.txt": SECRET})
    suite = problem.suite
    assert SECRET not in suite.texts(hidden=False)["test_calc.py"]
    assert [file.name for file in suite.data_files(hidden=False)] == ["data/one.txt"]
    assert mark(problem, "def add(a, b): return a + b").score == 100


def test_nothing_that_one_students_work_wrote_is_there_for_the_next(problem_of, mark):
    problem = problem_of(
        {"test_calc.py": "from calc import add\ndef test_add(): assert add() == []"}
    )
    work = """
        import glob, os
        def add():
            found = glob.glob("**/left*", recursive=True, include_hidden=True)
            os.makedirs("a/left", mode=0)
            for name in ("left.txt", ".tmp/left"): open(name, "w").close()
            return found
    """
    assert [mark(problem, work).score for _ in range(3)] == [100] * 3
