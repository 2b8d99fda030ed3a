"""Test sets: cached safely, the same for ever, and good when made from constraints alone."""

import hashlib
import json
import os
import subprocess
import sys

import pytest
from samples import CONSTRAINED, RIGHT, shaped

from judge.model.errors import InputError
from judge.problem.catalog import load_problem
from judge.values.constraints import violation

GRAPH = {"n": "int", "edges": "int[][]"}
TREE_RULES = "{n: 1..300, edges: {length: n-1, each: {length: 2, each: 0..n-1}}}"
IS_A_TREE = """
def validate(n, edges):
    part = list(range(n))
    for a, b in edges:
        assert part[a] != part[b], "the edges make a cycle"
        part = [part[a] if p == part[b] else p for p in part]
"""


def args_of(bench, problem):
    return [problem.kind.args_of(case.input) for case in bench.test_set(problem).cases]


def test_judges_that_start_at_once_agree_and_a_damaged_cache_is_rebuilt(write_problem, tmp_path):
    command = [
        sys.executable,
        "-m",
        "judge",
        "gen",
        write_problem(CONSTRAINED, solution_py=RIGHT),
        "--json",
    ]
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    judges = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE) for _ in range(3)]
    (output,) = {judge.communicate()[0] for judge in judges}
    (entry,) = (path for path in (tmp_path / "cache/judge/tests").iterdir() if not path.suffix)
    written = entry.stat().st_ino
    assert (subprocess.check_output(command, env=env), entry.stat().st_ino) == (output, written)
    entry.write_bytes(entry.read_bytes().replace(b"[[4,5,6],2]", b"[[4,5,7],2]"))
    assert subprocess.check_output(command, env=env) == output


def test_a_spec_and_seed_give_the_same_bytes_on_every_machine(bench, make_problem):
    def digest(problem):
        cases = bench.test_set(problem).cases
        return hashlib.sha256(
            b"".join(c.input for c in cases if "found" not in c.name)
        ).hexdigest()[:16]

    assert digest(make_problem(CONSTRAINED, solution_py=RIGHT)) == "feb5738c0b499945"
    assert digest(load_problem("minemapper")) == "21660b6abdcfc8e8"


def test_constraints_alone_give_boundaries_and_shapes(bench, make_problem):
    cases = args_of(bench, make_problem(CONSTRAINED, solution_py=RIGHT))
    lists = [case["numbers"] for case in cases]
    assert len({json.dumps(case) for case in cases}) == len(cases) > 150
    for wanted in ([0], [-100], [100], [100] * 1000, [-100] * 1000, [0] * 1000):
        assert wanted in lists
    varied = [each for each in lists if len(set(each)) > 5]
    assert any(each == sorted(each) for each in varied)
    assert any(each == sorted(each, reverse=True) for each in varied)
    assert {1, 1000} <= {case["k"] for case in cases}


def test_sums_overflow_32_bits_where_they_can(bench, make_problem):
    problem = make_problem(**shaped({"a": "int[]"}, "{a: {length: 1..9, each: -10^9..10^9}}"))
    sums = [sum(case["a"]) for case in args_of(bench, problem)]
    assert min(sums) < -(2**31) < 2**31 < max(sums)


@pytest.mark.parametrize(
    ("params", "rules"),
    [
        ({"g": "string[]"}, "{g: {length: 2..9, each: {length: len(g), chars: '-M'}}}"),
        (
            {"a": "long[]", "b": "double[]"},
            "{a: {length: 0..9, sorted: true, distinct: true}, b: {length: len(a), each: 0..0.5}}",
        ),
        ({"lo": "int", "hi": "int", "flag": "bool"}, "{hi: lo..lo+5, lo: -50..50}"),
        (
            {"s": "string", "t": "string"},
            "{s: {length: 0..20, chars: a-c}, t: {length: 0..len(s), distinct: true}}",
        ),
        (
            {"spans": "int[][]"},
            "{spans: {length: 1..9, distinct: true, each: {length: 2, sorted: true, each: 0..9}}}",
        ),
        ({"n": "int", "p": "int[]"}, "{n: 1..9, p: {length: n, distinct: true, each: 1..n}}"),
        (
            {"t": "TreeNode", "l": "ListNode[]"},
            "{t: {length: 0..30, distinct: true, each: 0..99}, l: {length: 0..3, each: {length: 0..3, sorted: true}}}",
        ),
        ({"w": "string?[]", "c": "char"}, "{w: {length: 1..5, each: {values: [up, down]}}}"),
        (GRAPH, TREE_RULES),
    ],
)
def test_every_case_obeys_its_constraints(bench, make_problem, params, rules):
    problem = make_problem(**shaped(params, rules))
    cases = args_of(bench, problem)
    assert len(cases) > 100
    assert not any(violation(problem.constraints, case) for case in cases)


def test_a_validator_that_wants_a_tree_gets_large_ones(bench, make_problem):
    problem = make_problem(**shaped(GRAPH, TREE_RULES, IS_A_TREE))
    assert max(case["n"] for case in args_of(bench, problem)) == 300


@pytest.mark.parametrize(
    ("rules", "validator", "said"),
    [
        (
            "{a: {length: 5..9, distinct: true, each: 0..2}}",
            None,
            "no case satisfies.*for a, there are not 5",
        ),
        (
            "{a: {length: 1..3}, k: 7..len(a)}",
            None,
            r"no case satisfies.*for k, no value lies in 7\.\.",
        ),
        (
            "{a: {length: 1..9}}",
            "def validate(a, k): assert sum(a) == 123456, 'bad sum'",
            "refuses .*bad sum",
        ),
    ],
)
def test_when_nothing_is_valid_the_cause_is_named(bench, make_problem, rules, validator, said):
    with pytest.raises(InputError, match=rf"problem\.yaml:\d+: .*{said}"):
        bench.test_set(make_problem(**shaped({"a": "int[]", "k": "int"}, rules, validator)))


@pytest.mark.parametrize(
    ("params", "rules", "nodes"),
    [
        ({"t": "TreeNode", "k": "int"}, "{t: {length: 1..5}, k: 1..len(t)}", lambda t: t),
        (
            {"t": "TreeNode[]", "k": "int"},
            "{t: {length: 1, each: {length: 1..5}}, k: '1..len(t[0])'}",
            lambda t: t[0],
        ),
    ],
)
def test_the_length_of_a_tree_is_its_number_of_nodes(bench, make_problem, params, rules, nodes):
    problem = make_problem(**shaped(params, rules))
    spare = {sum(v is not None for v in nodes(c["t"])) - c["k"] for c in args_of(bench, problem)}
    assert min(spare) == 0
    tree = [1, None, 2] if params["t"] == "TreeNode" else [[1, None, 2]]
    assert violation(problem.constraints, {"t": tree, "k": 2}) is None
    assert "k is 3, outside" in violation(problem.constraints, {"t": tree, "k": 3})


def test_a_trees_values_can_bound_another_argument(make_problem):
    problem = make_problem(**shaped({"t": "TreeNode", "k": "int"}, "{k: min(t)..sum(t)}"))
    assert [
        bool(violation(problem.constraints, {"t": [4, None, 2], "k": k})) for k in (1, 2, 6, 7)
    ] == [True, False, False, True]
