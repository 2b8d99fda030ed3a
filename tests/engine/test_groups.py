"""A group keeps every case that it draws, and a case that several have is run once."""

import json
import random

import pytest

from judge.engine.checking import attempt_once
from judge.model.judgement import Verdict

SQUARE = """\
format: 1
title: Itself
signature: {method: f, params: {a: int}, returns: int}
reference: solution.py
examples: [{args: {a: 0}, expected: 0}]
constraints: {a: 0..1000}
"""
FILES = {
    "solution_py": "def f(a): return a",
    "generator_py": "def these(rng, values): return [{'a': a} for a in values]\n"
    "def any_of(rng, values): return {'a': rng.choice(values)}",
}


def test_a_bound_that_an_example_has_still_costs_the_points(judged, make_problem):
    judgement = judged(make_problem(SQUARE, **FILES), "def f(a): return a * a // a")
    assert (judgement.verdict, judgement.score) == (Verdict.RTE, 0)
    assert (judgement.cases[-1].name, judgement.failure.case) == (
        "tests/same-as-examples-1",
        "examples/1",
    )


@pytest.mark.parametrize("seed", range(20))
def test_whoever_fails_a_case_that_a_group_drew_lacks_its_points(judged, make_problem, seed):
    rng = random.Random(seed)
    drawn = [rng.sample(range(6), rng.randint(1, 4)) for _ in range(4)]
    groups = [
        {
            "name": f"g{place}",
            "points": 12,
            "hidden": rng.random() < 0.7,
            "scoring": rng.choice(["all", "each"]),
            "generate": [{"call": "these", "with": {"values": values}}],
        }
        for place, values in enumerate(drawn)
    ]
    problem = make_problem(
        f"{SQUARE}generator: generator.py\ngroups: {json.dumps(groups)}", **FILES
    )
    wrong = set(rng.sample(range(6), 2))
    shares = [len(set(values) - wrong) / len(values) for values in drawn]
    earned = [
        12 * (s if g["scoring"] == "each" else s == 1) for g, s in zip(groups, shares, strict=True)
    ]
    judgement = judged(problem, f"def f(a): return -1 if a in {wrong} else a")
    assert [group.score for group in judgement.groups[1:]] == pytest.approx(earned)


def test_a_draw_that_was_made_again_is_kept_beside_its_replacement(bench, make_problem):
    call = "{call: any_of, count: 12, with: {values: [0, 0, 7]}}"
    problem = make_problem(
        f"{SQUARE}generator: generator.py\ngroups: [{{name: g, generate: [{call}]}}]", **FILES
    )
    cases = [(case.name, case.input, case.hidden) for case in bench.test_set(problem).cases]
    assert cases[1:] == [("g/any-of-1", b"[7]", True), ("g/same-as-examples-1", b"[0]", False)]


def test_a_repeat_is_run_once(judged, make_problem, monkeypatch):
    inputs = []

    def noting(jury, program, case):
        inputs.append(case.input)
        return attempt_once(jury, program, case)

    monkeypatch.setattr("judge.engine.retries.attempt_once", noting)
    groups = [
        {"name": f"g{n}", "generate": [{"call": "these", "with": {"values": [0, 1, n]}}]}
        for n in (2, 3)
    ]
    problem = make_problem(
        f"{SQUARE}generator: generator.py\ngroups: {json.dumps(groups)}", **FILES
    )
    judgement = judged(problem, FILES["solution_py"])
    assert [group.passed for group in judgement.groups] == [1, 3, 3]
    assert inputs == [b"[0]", b"[1]", b"[2]", b"[3]"]
