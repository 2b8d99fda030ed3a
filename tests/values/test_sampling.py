"""Cases drawn from constraints obey them, and have what nearly right solutions trip on."""

from contextlib import suppress

import pytest

from judge.model.errors import InputError, ProblemError
from judge.values.constraints import violation
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.sampler import Sampler
from judge.values.sampling.style import busy_styles, random_styles
from judge.values.shrinking.edits import substitutions
from judge.values.shrinking.size import Ruler


@pytest.fixture
def problem_with(make_problem):
    return lambda params, constraints: make_problem(
        f"format: 1\ntitle: T\nsignature: {{method: f, params: {params}, returns: int}}\n"
        f"reference: solution.py\nconstraints: {constraints}\n",
        solution_py="def f(*args): return 0\n",
    )


def drawn(problem, styles, count=100):
    sampler, rng, cases = Sampler(problem.kind.params, problem.constraints), Rng(1), []
    for _ in range(count):
        with suppress(Impossible):
            cases.append(sampler.sample(rng, styles(rng, sampler.order, 4)))
    assert len(cases) > count // 2
    return cases


def test_a_narrow_range_of_doubles_has_values_inside_it(problem_with):
    problem = problem_with("{x: double}", "{x: 0.0001..0.0002}")
    assert len({case["x"] for case in drawn(problem, random_styles)}) > 10


def test_rows_with_nulls_can_be_sorted(problem_with):
    problem = problem_with('{a: "int?[][]"}', "{a: {length: 1..9, sorted: true}}")
    assert violation(problem.constraints, {"a": [[None], [1]]}) is None
    assert violation(problem.constraints, {"a": [[1], [None]]}) == "a is not sorted"


def test_a_letter_meets_its_capital(problem_with):
    problem = problem_with("{s: string}", "{s: {length: 1..99, chars: a-zA-Z}}")
    assert sum({"a", "A"} <= set(case["s"]) for case in drawn(problem, busy_styles)) > 10


def test_weighted_graphs_have_parallel_edges_and_cheap_detours(problem_with):
    problem = problem_with(
        '{n: int, edges: "int[][]"}',
        "{n: 1..99, edges: {length: 0..999, each: {items: [1..n, 1..n, 1..999]}}}",
    )
    parallel = detours = 0
    for case in drawn(problem, busy_styles):
        cost = {(a, b): weight for a, b, weight in case["edges"]}
        parallel += len(cost) < len(case["edges"])
        detours += any(
            cost.get((a, c), 0) > cost[a, b] + cost[d, c]
            for a, b in cost
            for d, c in cost
            if b == d
        )
    assert min(parallel, detours) > 20


def test_shrinking_never_takes_a_bool_for_a_number(problem_with):
    problem = problem_with('{a: "int[]", flags: "bool[]"}', "{a: {length: 1..9}}")
    sampler = Sampler(problem.kind.params, problem.constraints)
    edited = list(substitutions(sampler, Ruler(()), {"a": [-3, 0, 1], "flags": [True, False]}))
    assert edited
    for args in edited:
        assert {type(flag) for flag in args["flags"]} == {bool}


def test_a_reference_that_fails_on_a_drawn_case_is_shown_the_case(bench, make_problem):
    problem = make_problem(
        "format: 1\ntitle: T\nsignature: {method: f, params: {k: int}, returns: int}\n"
        "reference: solution.py\nconstraints: {k: -1000..1000}\n",
        solution_py="def f(k): return 1 // 0\n",
    )
    with pytest.raises(ProblemError, match=r"solution.py:1: .*\nThe case is k = -?\d+\."):
        bench.test_set(problem)


def test_constraints_that_nothing_satisfies_are_named_by_their_line(bench, problem_with):
    problem = problem_with('{a: "int[]", k: int}', "{a: {length: 1..5}, k: 6..len(a)}")
    with pytest.raises(InputError, match=r"problem.yaml:5: no case satisfies"):
        bench.test_set(problem)
