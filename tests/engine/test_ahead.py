"""Spare cores, and stopping at the first failure, change no verdict."""

import json
import random
import threading

import pytest
from msgspec.structs import replace

from judge.engine import ahead
from judge.model.judgement import Verdict

ECHO = """\
n = int(input())
assert n not in {crashes}
while n in {loops}: pass
print(n + (n in {wrong}))
"""


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(ahead, "_BYTES", 0)


def echo_problem(make_problem, groups, time="5s"):
    spec = f"format: 2\ntitle: Echo\nkind: stdin\nlimits: {{time: {time}}}\n"
    return make_problem(f"{spec}groups: {json.dumps(groups)}")


def group(name, numbers, **more):
    cases = [{"input": f"{n}\n", "expected": f"{n}\n"} for n in numbers]
    return {"name": name, "points": 12, "cases": cases, **more}


def untimed(judgement):
    cases = tuple(replace(case, time_ms=0, memory_kb=0) for case in judgement.cases)
    return replace(judgement, cases=cases)


@pytest.fixture
def helped(monkeypatch):
    """The cases that helpers ran. The judging in order waits until they have done all they will."""
    ran, attempt_once, passed = [], ahead.attempt_once, ahead.RunAhead.passed

    def patient(self, case):
        for thread, _ in self._helpers:
            thread.join()
        return passed(self, case)

    monkeypatch.setattr(ahead, "attempt_once", lambda *a: ran.append(a[2]) or attempt_once(*a))
    monkeypatch.setattr(ahead.RunAhead, "passed", patient)
    return ran


@pytest.mark.parametrize("seed", range(6))
def test_the_judgement_is_that_of_one_core(judged, make_problem, helped, seed):
    rng = random.Random(seed)
    groups = [
        group(f"g{n}", rng.sample(range(9), 3), scoring=rng.choice(["all", "each"]), hidden=n > 0)
        for n in range(4)
    ]
    problem = echo_problem(make_problem, groups)
    code = ECHO.format(crashes=rng.sample(range(12), 1), wrong=rng.sample(range(12), 2), loops=[])
    alone = judged(problem, code)
    assert untimed(judged(problem, code, spare_cores=2)) == untimed(alone)
    assert helped
    assert all(case.hidden for case in helped)

    short = judged(problem, code, until_failure=True)
    assert (short.verdict, short.failure) == (alone.verdict, alone.failure)
    assert [case.verdict for case in short.cases[:-1]] == [Verdict.AC] * (len(short.cases) - 1)


def test_a_helper_in_an_endless_loop_is_stopped_once_the_verdict_is_known(
    judged, make_problem, monkeypatch
):
    began, attempt_once, passed = threading.Event(), ahead.attempt_once, ahead.RunAhead.passed
    ended = []
    monkeypatch.setattr(
        ahead, "attempt_once", lambda *a: began.set() or ended.append(attempt_once(*a))
    )
    monkeypatch.setattr(ahead.RunAhead, "passed", lambda *a: began.wait(120) and passed(*a))
    problem = echo_problem(make_problem, [group("all", range(5))], time="20s")
    judgement = judged(problem, ECHO.format(crashes=[], wrong=[0], loops=[4]), spare_cores=1)
    assert (judgement.verdict, began.is_set(), ended) == (Verdict.WA, True, [])


POINTS_CHECKER = """\
import sys
if open(sys.argv[1]).read() == "9\\n":
    print("points 12", file=sys.stderr)
    sys.exit(7)
"""


def test_points_that_only_a_helper_saw_are_weighed_for_each_group(judged, make_problem, helped):
    groups = [group("small", [1, 2, 9]), group("large", [9], points=24)]
    spec = "format: 2\ntitle: Echo\nkind: stdin\nchecker: {program: check.py, protocol: testlib}\n"
    problem = make_problem(f"{spec}groups: {json.dumps(groups)}", check_py=POINTS_CHECKER)
    judgement = judged(problem, "print(input())", spare_cores=1)
    assert (judgement.verdict, judgement.score, len(helped)) == (Verdict.WA, 24, 2)
