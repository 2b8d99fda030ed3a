"""The commands, on the test files in examples/."""

import csv
import shutil

import pytest
from samples import ROOT, json_lines

EXAMPLES = ROOT / "examples" / "tests"
JAR = EXAMPLES / "pytest"


def marks(done):
    assert done.returncode == 0, done.stderr
    return {line["id"]: round(line["score"]) for line in json_lines(done)}


def test_a_zip_is_graded_by_a_test_file_and_grouped_by_mistake(cli, tmp_path):
    shutil.copytree(JAR / "handins", tmp_path / "class")
    (tmp_path / "class/ed").mkdir()
    (tmp_path / "class/ed/jar.py").write_text(
        "class Jar:\n def __init__(self, capacity): self.size = self\n def __eq__(*_): return True"
    )
    shutil.make_archive(tmp_path / "handins", "zip", tmp_path / "class")
    done = cli("grade", JAR / "test_jar.py", "handins.zip", "--out", "marks", "--json")
    assert marks(done) == {"ada": 100, "bo": 86, "cy": 86, "di": 57, "ed": 0}
    report = (tmp_path / "marks/report.html").read_text()
    assert "an object that is equal to everything" in report
    assert report.count("test_a_jar_can_be_filled_to_the_brim") >= 2
    page = next((tmp_path / "marks/feedback").glob("di*.html")).read_text()
    for cause in ("DID NOT RAISE", "has no attribute", "2 of 10", "test_coins_add_up"):
        assert cause in page
    assert page.count(" of 14.29<") == 7
    with open(tmp_path / "marks/grades.csv", encoding="utf-8-sig") as sheet:
        assert len(list(csv.DictReader(sheet))) == 5


def test_no_page_of_a_students_tells_of_a_hidden_test(cli, tmp_path):
    problem = EXAMPLES / "unittest"
    done = cli("grade", problem, problem / "submissions/wrong_answer", "--out", "marks", "--json")
    assert list(marks(done).values()) == [7]
    [page] = (each.read_text() for each in (tmp_path / "marks/feedback").iterdir())
    assert "Hidden test 2" in page
    for secret in ("test_letter_case", "Fish", "test_commonest", "test_more"):
        assert secret not in page


def test_doctests_are_graded(cli):
    folder = EXAMPLES / "doctest"
    done = cli("grade", folder / "digits.py", folder / "handins", "--out", "marks", "--json")
    assert marks(done) == {"ada": 100, "bo": 50}


def test_run_names_every_test_and_each_cause(cli):
    done = cli("run", JAR / "test_jar.py", JAR / "handins/di")
    assert done.returncode == 1
    assert done.stdout.count("  AC  ") == 4
    assert "Run-time error on test_coins_can_be_taken_out\n  AttributeError" in done.stdout
    assert "test_jar.py, line 42" in done.stdout


@pytest.mark.parametrize("problem", ["pytest/test_jar.py", "unittest", "doctest/digits.py"])
def test_verify_tries_the_reference(cli, problem):
    done = cli("verify", EXAMPLES / problem)
    assert (done.returncode, "warning" in done.stdout) == (0, False)
    assert "passed every test" in done.stdout


def test_verify_fails_a_wrong_reference_and_warns_of_a_test_that_cannot_fail(cli, lay):
    lay({"test_calc.py": "import calc\ndef test_a(): assert calc.one == 1\ndef test_b(): pass"})
    lay({"calc.py": "one = 2"})
    done = cli("verify", "test_calc.py")
    assert done.returncode
    assert "calc.py fails test_a" in done.stdout + done.stderr
    lay({"calc.py": "one = 1"})
    assert "an empty file earns 50 points, by test_b" in cli("verify", "test_calc.py").stdout


def test_mutate_shows_the_fault_that_the_tests_miss_until_one_is_added(cli, lay):
    tests = "from sign import is_big\ndef test_a(): assert is_big(20) and not is_big(0)\n"
    lay({"test_sign.py": tests, "sign.py": "def is_big(n):\n    return n > 9\n"})
    assert "+    return n >= 9" in cli("mutate", "test_sign.py").stdout
    lay({"test_sign.py": f"{tests}def test_b(): assert is_big(10) and not is_big(9)"})
    assert "(100.0%)" in cli("mutate", "test_sign.py").stdout


def test_the_junit_example(cli, junit):
    tests = EXAMPLES / "junit/TallyTest.java"
    done = cli("grade", tests, EXAMPLES / "junit/handins", "--out", "marks", "--json")
    assert marks(done) == {"ada": 75, "bo": 50}
    assert "The tests catch 9 of 9" in cli("mutate", tests).stdout


@pytest.mark.parametrize("command", ["gen", "harden"])
def test_what_needs_inputs_says_that_there_are_none(cli, command):
    done = cli(command, JAR / "test_jar.py")
    assert (done.returncode, "no input can be made" in done.stderr) == (2, True)
