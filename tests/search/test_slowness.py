"""A TLE is explained, and `harden` finds what only a large input shows.

Growth is tried on times that are a function of the input, so that no test depends on a clock.
"""

import pytest
from layouts import HEAD
from msgspec.structs import replace

from judge.authoring.harden import harden
from judge.authoring.mutation import Mutation
from judge.engine.pool.local import Pool
from judge.files.blobs import content_of
from judge.languages.program import Outcome
from judge.model.judgement import Growth
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.reports.growth import growth_plot, growth_sentence
from judge.search.explained import ShrunkJob
from judge.search.growth import growth_of

SPEC = f"""{HEAD}input: [n, "a[n]"]
constraints: {{n: 1..3000, a: 0..10^6}}
limits: {{time: 500ms}}
reference: s.py
examples: [{{input: "2\\n1 1", expected: 2}}]
groups: [{{name: all, generate: [{{call: constraints, count: 18}}]}}]
"""
READ = "input(); a = list(map(int, input().split()))\n"
RIGHT = f"{READ}print(sum(a))"


@pytest.fixture
def sums(make_problem):
    return make_problem(SPEC, s_py=RIGHT)


def explained(bench, problem, text):
    return ShrunkJob(problem, Source("a.py", READ + text, "python")).run(bench)


def test_an_endless_loop_is_shown_on_the_smallest_input(sums, bench):
    judgement = explained(bench, sums, "while a.count(0) > 1: pass\nprint(sum(a))")
    line = judgement.to_json()
    assert (line["verdict"], line["growth"]) == ("TLE", None)
    assert line["counterexample"]["args"] == {"input": "2\n0 0\n"}


def test_a_failure_that_needs_a_large_input_is_described(sums, bench):
    shown = explained(bench, sums, "print(sum(a) % 2**31)").counterexample
    assert shown.outline == ("n = 2148", shown.outline[1])
    assert shown.outline[1].startswith("a: 2,148 items")


class Timed:
    """A program whose time is `cost(n)`."""

    def __init__(self, limits, cost):
        self.limits, self._cost = limits, cost

    def run(self, input):
        return Outcome(None, cpu=0.001 + self._cost(int(input.split()[0])))

    def close(self):
        pass


@pytest.mark.parametrize(
    ("cost", "exponent"),
    [
        (lambda n: n * n / 1e7, 2.0),
        (lambda n: n**3 / 1e8, 3.0),
        (lambda n: 0, None),
        (lambda n: n / 1e5, None),
        (lambda n: 0.3 * (n > 1000), None),
        (lambda n: 0.004 + 0.2 * (n > 1000), None),
    ],
)
def test_growth_is_told_only_where_the_evidence_is_good(sums, bench, monkeypatch, cost, exponent):
    case = bench.test_set(sums).cases[-1]
    monkeypatch.setattr(bench, "program", lambda *_: Timed(sums.limits, lambda n: n / 1e5))
    growth = growth_of(bench, sums, Timed(sums.limits, cost), case)
    assert (growth and growth.exponent) == exponent
    assert not growth or growth.reference_exponent == 1.0


def test_a_program_that_waits_is_not_called_slow_and_its_case_is_described(sums, bench):
    judgement = explained(
        bench, sums, "import time\ntime.sleep(9 * (len(a) > 2999))\nprint(sum(a))"
    )
    assert (judgement.verdict, judgement.growth) == ("TLE", None)
    assert judgement.failure.outline[0] == "n = 3000"


def test_building_a_test_set_tells_how_it_goes(make_problem, bench, monkeypatch):
    told = []
    monkeypatch.setattr(bench, "progress", told.append)
    bench.test_set(make_problem(SPEC.replace("count: 18", "count: 2"), s_py=RIGHT))
    assert told[1].startswith("Building the test set: case 1, ")
    assert told[-1] == ""


def test_growth_in_words_and_as_a_plot():
    growth = Growth(2.0, 1.1, ((100, 1.0), (1000, 100.0)), ((1000, 1.0), (10000, 12.0)))
    said = "Its time grows about as n²; the reference's grows about as n, or n log n."
    assert growth_sentence(growth) == said
    assert "no faster than the reference's" in growth_sentence(replace(growth, exponent=1.0))
    assert "too short to measure" in growth_sentence(replace(growth, reference_points=()))
    plot = growth_plot(growth)
    assert [label for _, label in plot.sizes] == ["100", "1,000", "10,000"]
    assert plot.lines[0][1][0] == (plot.sizes[0][0], plot.times[0][0])


def test_harden_finds_an_overflow_and_a_slow_case_and_keeps_them_in_files(
    make_problem, bench, monkeypatch
):
    monkeypatch.setattr("judge.authoring.harden.mutate", lambda *_, **__: Mutation(0, ()))
    monkeypatch.setattr("judge.authoring.trials._ROUNDS", ())
    monkeypatch.setattr("judge.search.large._SECONDS_AT_MOST", 300.0)
    problem = make_problem(
        SPEC.replace("generate: [{call: constraints, count: 18}]", 'cases: [{input: "1\\n5"}]'),
        s_py=RIGHT,
        **{
            "submissions/wrong_answer/narrow_py": f"{READ}print(sum(a) % 2**31)",
            "submissions/time_limit_exceeded/falling_py": f"{READ}for i in range(len(a) if a == sorted(set(a))[::-1] or a[0] > a[-1] and a == sorted(a)[::-1] else 0): sum(range(40 * i))\nprint(sum(a))",
        },
    )
    with Pool(1) as pool:
        hardening = harden(pool, problem, lambda _: None)
    kills = {name for each in hardening.additions for name in each.kills}
    assert kills == {"wrong_answer/narrow.py", "time_limit_exceeded/falling.py"}
    folder = hardening.path.parent
    assert list((folder / "found").glob("*.in"))
    kept = {content_of(case.input) for case in bench.test_set(load_problem(folder)).cases}
    assert kept >= {content_of(each.case.input) for each in hardening.additions}


def test_a_large_failure_is_kept_where_no_reference_can_answer_a_smaller_one(make_problem, bench):
    case = f'{{input: "2000\\n{"1 " * 1999}1", expected: 2000}}'
    spec = SPEC.replace("reference: s.py\n", "").partition("groups:")[0]
    problem = make_problem(f"{spec}groups: [{{name: all, cases: [{case}]}}]")
    judgement = explained(bench, problem, "print(min(sum(a), 99))")
    assert (judgement.verdict, judgement.counterexample.case) == ("WA", "all/1")
