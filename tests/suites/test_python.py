"""pytest, unittest and doctest files, run as their own runners would run them."""

import textwrap

import pytest

ADD = "def add(a, b):\n    return a + b\n"
SUB = "def sub(a, b):\n    return a - b\n"
THREE = """
    from calc import add, sub
    def test_first(): assert add(1, 1) == 2
    def test_second(): assert add(2, 2) == 4
    def test_third(): assert sub(3, 1) == 2
"""
QUICK = "format: 2\ntitle: T\nkind: tests\ntests: test_calc.py\nlimits: {time: 300ms, memory: 100MiB, output: 1MiB}\n"


def test_fixtures_parameters_mocks_capture_and_folders(problem_of, mark):
    problem = problem_of(
        {
            "test_calc.py": """
                import logging, tempfile, warnings
                from unittest.mock import ANY, patch
                import pytest
                import calc
                from calc import add

                @pytest.mark.parametrize("a", [1, 2])
                @pytest.mark.parametrize("b", ["x"], ids=["word"])
                def test_parameters(a, b, ten): assert add(a, ten) == a + 10
                def test_capsys(capsys): calc.greet("a"); assert capsys.readouterr().out == "hi a\\n"
                def test_capfd(capfd): calc.greet("a"); assert capfd.readouterr().out == "hi a\\n"
                def test_input(monkeypatch):
                    monkeypatch.setattr("builtins.input", lambda _="": "4")
                    assert calc.ask() == 4
                def test_mock():
                    with patch("calc.add", return_value=7) as fake: assert calc.twice(1) == 7
                    fake.assert_called_once_with(1, ANY)
                    assert [calc.twice(1)] == [ANY]
                def test_mocker(mocker): mocker.patch("calc.add", return_value=5); assert calc.twice(1) == 5
                @pytest.mark.parametrize("n", range(3))
                def test_folder(tmp_path, n):
                    assert not list(tmp_path.iterdir())
                    for each in range(150): (tmp_path / str(each)).write_text("x")
                    with tempfile.TemporaryDirectory() as other: assert other != str(tmp_path)
                def test_older_folder(tmpdir, record_property): tmpdir.join("a").write("x")
                def test_log(caplog): logging.warning("w"); assert "w" in caplog.text
                def test_warns():
                    with pytest.warns(UserWarning): warnings.warn("w")
                def test_data(): assert add(0.1, 0.2) == pytest.approx(float(open("data/sum.txt").read()))
                async def test_async(): assert add(1, 1) == 2
                class TestClass:
                    def test_method(self):
                        with pytest.raises(TypeError): add(1, "")
            """,
            "conftest.py": "import pytest\n@pytest.fixture(scope='session')\ndef ten(): yield 10\n",
            "data/sum.txt": "0.3",
        }
    )
    work = f"{ADD}def twice(a): return add(a, a)\ndef greet(n): print('hi', n)\ndef ask(): return int(input('? '))"
    judgement = mark(problem, work)
    assert [(c.name, c.message) for c in judgement.cases if c.verdict != "AC"] == []
    assert (judgement.score, len(judgement.cases)) == (100, 16)
    assert judgement.cases[0].name == "test_parameters[word-1]"
    assert judgement.cases[-1].name == "TestClass.test_method"


def test_an_assertion_is_wrong_and_another_exception_is_an_error(problem_of, mark):
    work = "def add(a, b):\n    print('seen')\n    return a * b\ndef sub(a, b):\n    return [][a]"
    judgement = mark(problem_of({"test_calc.py": THREE}), work)
    first, second, third = judgement.cases
    assert (judgement.verdict, round(judgement.score)) == ("WA", 33)
    assert (first.verdict, first.printed) == ("WA", "seen\n")
    assert first.message == "assert 1 == 2\n +  where 1 = add(1, 1)"
    assert (second.verdict, third.verdict) == ("AC", "RTE")
    assert [(frame.file, frame.line) for frame in third.frames] == [
        ("test_calc.py", 5),
        ("mine.py", 5),
    ]
    assert judgement.to_json()["cases"][2]["message"] == "IndexError: list index out of range"
    assert judgement.to_json()["counterexample"] is None


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("while True: pass", "TLE"),
        ("import time; time.sleep(5)", "TLE"),
        ("import os; os._exit(0)", "RTE"),
        ("exit()", "RTE"),
        ("raise KeyboardInterrupt", "RTE"),
        ("import os; os.abort()", "RTE"),
        ("return add(a, b)", "RTE"),
        ("add.kept = [b'x' * 10**6 for _ in range(150)]", "MLE"),
        ("print('x' * 2 * 10**6)", "OLE"),
        ("import pytest; pytest.skip()", "WA"),
        ("import pytest; pytest.xfail()", "WA"),
        ("import pytest; pytest.exit('over', 0)", "RTE"),
    ],
)
def test_a_fault_costs_its_own_test_alone(problem_of, verdicts, body, verdict):
    problem = problem_of({"problem.yaml": QUICK, "test_calc.py": THREE})
    work = f"def add(a, b):\n    if a == 1:\n        {body}\n    return a + b\n{SUB}"
    assert list(verdicts(problem, work).values()) == [verdict, "AC", "AC"]


@pytest.mark.parametrize(
    "heading",
    [
        "from calc import add, sub",
        "from calc import *",
        "import calc\nadd = calc.add\nsub = calc.sub",
        "import calc\nadd, sub = calc.add, calc.sub",
        "try:\n    from calc import sub, add\nexcept ImportError:\n    raise ImportError('define it') from None",
        "from calc import add, sub\nZERO = sub(1, 1)",
    ],
)
def test_a_missing_function_costs_only_the_tests_that_use_it(problem_of, mark, heading):
    tests = textwrap.dedent(THREE).replace("from calc import add, sub", heading)
    judgement = mark(problem_of({"test_calc.py": tests}), ADD)
    assert [case.verdict for case in judgement.cases] == ["AC", "AC", "RTE"]
    assert "'sub'" in judgement.cases[2].message


def test_what_is_missing_passes_no_test_by_accident(problem_of, verdicts):
    tests = """
        import pytest
        from calc import add, sub, LIMIT
        def test_add(): assert add(1, 1) == 2
        def test_raises():
            with pytest.raises(Exception): (lambda: sub(1, ""))()
        def test_is_there(): assert LIMIT is not None
        @pytest.mark.parametrize("f", [add, sub])
        def test_each(f): assert callable(f)
    """
    found = verdicts(problem_of({"test_calc.py": tests}), ADD)
    assert list(found.values()) == ["AC", "RTE", "RTE", "AC", "RTE"]


def test_a_test_file_may_accept_either_of_two_names(problem_of, mark):
    tests = """
        try: from calc import plus
        except ImportError: from calc import add as plus
        def test_plus(): assert plus(1, 1) == 2
    """
    assert mark(problem_of({"test_calc.py": tests}), ADD).score == 100


def test_everyone_is_marked_out_of_the_same_tests(problem_of, mark):
    tests = """
        import pytest
        from calc import *
        import calc
        def test_add(): assert add(1, 1) == 2
        @pytest.mark.parametrize("n", [*calc.SIZES, 1])
        def test_sizes(n): assert n > 0
        @pytest.mark.skipif(not hasattr(calc, "sub"), reason="not written")
        def test_sub(): assert sub(1, 1) == 0
        @pytest.mark.skip
        def test_never(): assert False
    """
    problem = problem_of({"test_calc.py": tests})
    padded = f"{ADD}SIZES = [1, 2, 0]\ndef test_free(): pass\ndef test_add(): pass"
    judgement = mark(problem, padded)
    found = [(case.name, case.verdict) for case in judgement.cases]
    assert found == [("test_add", "AC"), ("test_sizes", "WA"), ("test_sub", "WA")]
    assert mark(problem, f"{ADD}{SUB}SIZES = [1, 2]").score == 100


def test_tests_share_their_process_as_under_pytest(problem_of, verdicts):
    tests = """
        from box import Box
        def test_put(): Box().items.append(1)
        def test_new_is_empty(): assert Box().items == []
    """
    assert list(verdicts(problem_of({"test_box.py": tests}), "class Box: items = []").values()) == [
        "AC",
        "WA",
    ]
    apart = problem_of(
        {"problem.yaml": "format: 2\ntitle: T\nkind: tests\ntests: test_box.py\nisolation: case"}
    )
    assert list(verdicts(apart, "class Box: items = []").values()) == ["AC", "AC"]


def test_a_program_that_runs_as_it_is_imported_is_told_so(problem_of, mark):
    problem = problem_of({"problem.yaml": QUICK, "test_calc.py": THREE})
    asks = mark(problem, f"{ADD}{SUB}print(add(int(input()), 1))")
    assert (asks.score, asks.cases[2].frames[-1].line) == (0, 5)
    assert "if __name__ == '__main__':" in asks.message
    loops = mark(problem, f"{ADD}{SUB}while True: pass")
    assert [case.verdict for case in loops.cases] == ["TLE"] * 3
    assert loops.message.endswith("as it was being imported")


def test_a_source_that_does_not_parse_is_a_compile_error(problem_of, mark):
    judgement = mark(problem_of({"test_calc.py": THREE}), f"{ADD}def sub(:")
    assert (judgement.verdict, judgement.score) == ("CE", 0)
    assert (judgement.frames[0].file, judgement.frames[0].line) == ("mine.py", 3)


def test_there_are_no_free_imports(problem_of, mark):
    judgement = mark(
        problem_of({"test_calc.py": THREE}), f"{SUB}def add(a, b): return math.floor(a + b)"
    )
    assert judgement.message.startswith("NameError: name 'math' is not defined")


GRADESCOPE = """
    import unittest
    from gradescope_utils.autograder_utils.decorators import *
    from gradescope_utils.autograder_utils.files import check_submitted_files
    from calc import add

    class TestCalc(unittest.TestCase):
        @classmethod
        def setUpClass(cls): cls.one = 1
        @weight(2)
        def test_a(self):
            "One and one"
            for n in (1, 2):
                with self.subTest(n=n): self.assertEqual(add(self.one, n), 1 + n)
        @weight(3)
        @visibility("after_due_date")
        def test_b(self): self.assertEqual(add(20, 22), 42)
        @partial_credit(4)
        def test_c(self, set_score=None): set_score(add(2, 1))
        @weight(1)
        @hide_errors("Try zero")
        def test_d(self): self.assertEqual(add(0, 5), 5)
        def test_e(self): self.assertEqual(check_submitted_files(["calc.py"]), [])
        @leaderboard("speed")
        def test_f(self, set_leaderboard_value=None): set_leaderboard_value(1)
        @unittest.skip("later")
        def test_g(self): self.fail()
"""


def test_gradescopes_weights_visibility_and_partial_credit(problem_of, mark):
    problem = problem_of({"test_calc.py": GRADESCOPE})
    assert (problem.max_score, mark(problem, ADD).score) == (10, 9)
    assert [(g.name, g.points, g.description) for g in problem.groups[1:]] == [
        ("TestCalc.test_a", 2, "One and one"),
        ("TestCalc.test_c", 4, ""),
        ("TestCalc.test_d", 1, ""),
        ("TestCalc.test_e", 0, ""),
        ("hidden test 1", 3, ""),
    ]
    wrong = mark(problem, "def add(a, b): return 2")
    assert wrong.score == 2
    assert [case.message for case in wrong.cases[:4]] == [
        "with n=2: 2 != 3",
        "the test gave 2 of its 4 points",
        "Try zero",
        "",
    ]
    assert wrong.cases[2].frames == ()
    visible = mark(problem, ADD, samples=True)
    assert (visible.score, visible.max_score, len(visible.cases)) == (6, 7, 4)


def test_a_test_may_run_the_program_through_subprocess(problem_of, mark):
    tests = """
        import subprocess, sys, pytest
        def run(*words, **options):
            return subprocess.run([sys.executable, "echo.py", *words], capture_output=True, text=True, **options)
        def test_pipes(): assert run("a", input="b\\n").stdout == "a? b\\n"
        def test_status(): assert run().returncode == 3
        def test_crash(): assert "EOFError" in run("a", input="").stderr
        def test_talk():
            child = subprocess.Popen("python3 -u echo.py x", shell=True, stdin=-1, stdout=-1)
            assert child.stdout.read(3) == b"x? "
            assert child.communicate(b"y\\n") == (b"y\\n", None)
        def test_timeout():
            with pytest.raises(subprocess.TimeoutExpired): run("loop", timeout=0.2)
        def test_nothing_else_starts():
            with pytest.raises(PermissionError): subprocess.run(["true"])
    """
    work = """
        import sys
        if len(sys.argv) < 2: sys.exit(3)
        while sys.argv[1] == "loop": pass
        print(input(sys.argv[1] + "? "))
    """
    judgement = mark(problem_of({"test_echo.py": tests}), work)
    assert [case.message for case in judgement.cases] == [""] * 6


HOMEWORK = '''
    def add(a, b):
        """
        >>> add(1, 2)
        3
        >>> add(1, "")
        Traceback (most recent call last):
        TypeError: no
        """
        return "the teacher's own solution"

    class Box:
        def size(self):
            """
            >>> Box().size() == 0
            True
            """
'''
STRICT_ADD = "def add(a, b):\n    if b == '': raise TypeError('no')\n    return a + b\n"


def test_the_doctests_that_count_are_the_teachers(problem_of, mark):
    problem = problem_of({"hw1.py": HOMEWORK})
    assert mark(problem, f"{STRICT_ADD}class Box: size = lambda _: 0").score == 100
    edited = textwrap.dedent(HOMEWORK).replace("    3", "    0").replace("return ", "return 0 #")
    judgement = mark(problem, {"hw1.py": edited})
    assert [(case.name, case.verdict) for case in judgement.cases] == [
        ("add", "WA"),
        ("Box.size", "WA"),
    ]
    assert judgement.message == ">>> add(1, 2)\nexpected 3\ngot 0"
    lacking = mark(problem, STRICT_ADD)
    assert [case.verdict for case in lacking.cases] == ["AC", "RTE"]


def test_a_doctest_files_own_code_reaches_no_student(problem_of):
    problem = problem_of({"hw1.py": HOMEWORK})
    [text] = problem.suite.texts(hidden=True).values()
    assert "own solution" not in text
    assert text.split("\n")[3] == "    >>> add(1, 2)"
