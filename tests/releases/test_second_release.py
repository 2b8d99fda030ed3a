"""The formats that came with 0.2.0: a course, and problems of format 2."""

import hashlib
import shutil
from pathlib import Path

from contests import WRONG, pool  # noqa: F401
from courses import served, text_of

from judge.problem.catalog import load_problem

RELEASE = Path(__file__).with_name("0.2.0")


def test_a_course_is_served_as_it_was_left(tmp_path, pool):  # noqa: F811
    term = shutil.copytree(RELEASE / "term", tmp_path / "term")
    with served(term / "cs1", pool, at="04-01 12:00") as campus:
        assert campus.marks() == {"ada": 46, "bo": 99, "cy": 55}
        assert campus["ada"].get("/hand-ins/2/files").text == WRONG
        page = text_of(campus["ada"].get("/assignments/lab"))
        for said in ("Nearly.", "Stops at two.", "It stands.", "expected 1, got 0"):
            assert said in page
        assert "gave an extension: 1 day" in campus.log()


def test_a_declared_input_draws_the_same_cases(bench):
    cases = bench.test_set(load_problem(RELEASE / "declared")).cases
    drawn = repr([(case.name, case.input, case.expected) for case in cases])
    assert hashlib.sha256(drawn.encode()).hexdigest()[:16] == "98cb531d406f24d6"
