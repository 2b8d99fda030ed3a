"""A failure is shown on a small input that is valid, really fails, and is the same each time."""

import itertools
import json

import pytest
from samples import CONSTRAINED, FIRST_SUM, RIGHT, first_sum, shaped

import judge
from judge.languages.sources import read_source
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import bundled_folder, load_problem
from judge.search import corpus
from judge.search.explained import ExplainedJob, ShrunkJob

SUBMISSIONS = bundled_folder().parent / "submissions"
SIZE = "sum(len(a) for a in args if type(a) in (list, str))"


@pytest.fixture
def shrunk(bench):
    return lambda problem, text: ShrunkJob(problem, Source("a.py", text, "python")).run(bench)


@pytest.mark.parametrize(
    ("line", "numbers", "k"),
    [
        ("return sum(numbers)", [0, 1], 1),
        ("return sum(map(abs, numbers[:k]))", [-1], 1),
        ("return sum(numbers[:k]) + (k > 11)", [0] * 12, 12),
        ("return sum(numbers[:k]) + (len(numbers) > 20 and max(numbers) > 89)", [0] * 20 + [90], 1),
    ],
)
def test_arrays(shrunk, make_problem, line, numbers, k):
    judgement = shrunk(make_problem(CONSTRAINED, solution_py=RIGHT), first_sum(line))
    found = judgement.counterexample
    assert found.args["k"] == k
    assert sorted(found.args["numbers"]) == numbers
    assert found.expected == sum(found.args["numbers"][:k]) != found.got
    assert judgement.message == f"expected {found.expected}, got {found.got}"


def test_it_goes_on_without_the_stock_that_a_slow_reference_left_unanswered(
    bench, shrunk, make_problem, monkeypatch
):
    monkeypatch.setattr(corpus, "_SECONDS_TO_ANSWER", 0)
    problem = make_problem(CONSTRAINED, solution_py=f"{RIGHT}# A cached stock of its own.")
    assert shrunk(problem, first_sum("return sum(numbers)")).counterexample.args["k"] == 1
    assert corpus.corpus_of(bench, problem).cases == ()


def test_it_keeps_the_same_kind_of_failure(shrunk, make_problem):
    text = first_sum("if len(numbers) == 1: return [][0]", "return 1 // (len(numbers) != 3)")
    found = shrunk(make_problem(CONSTRAINED, solution_py=RIGHT), text).counterexample
    assert (found.args["numbers"], found.message[:17]) == ([0, 0, 0], "ZeroDivisionError")


@pytest.mark.parametrize(
    ("params", "rules", "bug", "smallest"),
    [
        (
            {"s": "string"},
            "{s: {length: 0..200, chars: a-z}}",
            "len(args[0]) > 14",
            {"s": "a" * 15},
        ),
        (
            {"w": "string[]"},
            "{w: {length: 0..30, each: {length: 0..30}}}",
            "any(len(w) > 12 for w in args[0])",
            {"w": ["a" * 13]},
        ),
        (
            {"g": "int[][]"},
            "{g: {length: 1..16, each: {length: len(g), each: 0..9}}}",
            "len(args[0]) > 6",
            {"g": [[0] * 7] * 7},
        ),
        (
            {"n": "int", "a": "int[]"},
            "{n: 1..500, a: {length: n, each: 1..n}}",
            "args[0] > 16",
            {"n": 17, "a": [1] * 17},
        ),
        (
            {"x": "long", "y": "double"},
            "{x: -10^18..10^18}",
            "args[0] > 12345",
            {"x": 12346, "y": 0},
        ),
        (
            {"t": "TreeNode"},
            "{t: {length: 0..60, each: 0..9}}",
            "(d := lambda t: 1 + d(t.right) if t else 0)(args[0]) > 8",
            {"t": [0, None] * 8 + [0]},
        ),
    ],
)
def test_each_shape_reaches_its_minimum(shrunk, make_problem, params, rules, bug, smallest):
    judgement = shrunk(
        make_problem(**shaped(params, rules, count=40)), f"def f(*args): return {SIZE} + ({bug})"
    )
    assert judgement.counterexample.args == smallest


def test_a_graph_loses_nodes_and_stays_a_tree(shrunk, make_problem):
    rules = "{n: 1..40, edges: {length: n-1, each: {length: 2, each: 0..n-1}}}"
    validator = "def validate(n, edges): assert len({v for e in edges for v in e} | {0}) == n"
    problem = make_problem(**shaped({"n": "int", "edges": "int[][]"}, rules, validator, count=40))
    found = shrunk(problem, f"def f(*args): return {SIZE} + (args[0] > 13)").counterexample
    assert found.args["n"] == len({node for edge in found.args["edges"] for node in edge}) == 14


@pytest.mark.parametrize(
    ("name", "cells"),
    [("counts_digits_as_mines", 3), ("missing_diagonal", 9), ("no_eight", 9), ("click_as_x_y", 2)],
)
def test_boards_stay_reachable_in_play(bench, name, cells):
    problem = load_problem("minesweeper")
    source = read_source(SUBMISSIONS / f"minesweeper/wrong_answer/{name}.py")
    judgement = ShrunkJob(problem, source).run(bench)
    found, group = judgement.counterexample, judgement.failure.case.partition("/")[0]
    assert len(list(itertools.chain(*found.args["board"]))) == cells
    assert bench.jury(problem).validator.refusal(problem.kind.encode(found.args), group) is None
    assert judge.judge_file(problem, source.name).counterexample == found


def test_standard_input_shrinks_under_its_validator(shrunk, make_problem):
    spec = """
        format: 1
        title: Sum
        kind: stdin
        reference: solution.py
        validator: validator.py
        groups: [{name: one, cases: [{input: "9\\n5 8 1 77 3 2 9 4 6"}]}]
    """
    problem = make_problem(
        spec,
        solution_py="input(); print(sum(map(int, input().split())))",
        validator_py="def validate(input):\n n, row = input.splitlines()\n assert int(n) == len(row.split()) > 0",
    )
    found = shrunk(problem, "input(); print(sum(n % 50 for n in map(int, input().split())))")
    assert found.counterexample.args["input"] in ("1\n77\n", "1\n-1\n")


def test_with_examples_alone_the_example_is_shown(shrunk, make_problem):
    judgement = shrunk(make_problem(FIRST_SUM), first_sum("return 0"))
    assert judgement.counterexample == judgement.failure


def test_a_hidden_case_that_will_not_shrink_stays_hidden(shrunk, make_problem):
    secret = list(range(-60, 60))
    spec = CONSTRAINED + f"groups: [{{name: g, cases: [{{args: {{numbers: {secret}, k: 9}}}}]}}]"
    text = first_sum(f"return sum(numbers[:k]) + (numbers == {secret})")
    found = shrunk(make_problem(spec, solution_py=RIGHT), text).counterexample
    assert (found.args["numbers"], found.hidden) == (secret, True)


def test_a_program_that_hangs_on_small_inputs_does_not_stall_it(shrunk, make_problem):
    spec = CONSTRAINED + "groups: [{name: g, cases: [{args: {numbers: [1, 2], k: 1}}]}]"
    text = first_sum("while len(numbers) == 1 and time.process_time() < 20: pass", "return 0")
    judgement = shrunk(make_problem(spec, solution_py=RIGHT), text)
    assert (judgement.verdict, judgement.counterexample.verdict) == (Verdict.WA, Verdict.WA)


def hiding(*cases, visible=None, spec=CONSTRAINED):
    """A problem with these hidden `(numbers, k)`, and then a visible group."""
    groups = [("hidden", cases), *([("visible", [visible])] if visible else [])]
    listed = [
        {
            "name": name,
            "hidden": name == "hidden",
            "cases": [{"args": {"numbers": numbers, "k": k}} for numbers, k in own],
        }
        for name, own in groups
    ]
    return f"{spec}groups: {json.dumps(listed)}"


def for_a_student(bench, problem, text):
    return ExplainedJob(problem, Source("a.py", text, "python")).run(bench)


def test_a_student_is_shown_another_input_where_the_smallest_is_hidden(bench, shrunk, make_problem):
    problem = make_problem(hiding(([-7, 3], 2), ([-1], 1)), solution_py=RIGHT)
    text = first_sum("return sum(map(abs, numbers[:k]))")
    smallest = shrunk(problem, text).counterexample
    assert (smallest.args["numbers"], smallest.hidden) == ([-1], True)
    shown = for_a_student(bench, problem, text).counterexample
    assert (shown.args["numbers"], shown.hidden) == ([-2], False)


def test_a_larger_input_is_shown_if_all_the_smallest_are_hidden(bench, make_problem):
    bits = CONSTRAINED.replace("-100..100", "0..6")
    problem = make_problem(hiding(([0], 1), spec=bits), solution_py=RIGHT)
    shown = for_a_student(bench, problem, first_sum("return sum(numbers[:k]) or 1")).counterexample
    assert (shown.args, shown.hidden) == ({"numbers": [0, 0], "k": 1}, False)


@pytest.mark.parametrize("fault", ["return 0", "while time.process_time() < 5: pass"])
def test_an_input_that_a_visible_group_has_too_is_no_secret(bench, make_problem, fault):
    twin = ([41, 17, 93], 3)
    spec = hiding(twin, visible=twin).replace("1s", "100ms")
    text = first_sum(f"if numbers == {twin[0]}:", f"    {fault}", "return sum(numbers[:k])")
    judgement = for_a_student(bench, make_problem(spec, solution_py=RIGHT), text)
    shown = judgement.counterexample or judgement.failure
    assert (judgement.failure.case, shown.args["numbers"], shown.hidden) == (
        "hidden/1",
        twin[0],
        False,
    )


def test_most_of_a_shorter_hidden_case_is_hidden_too(bench, make_problem):
    short = [(7 * n) % 90 + 10 for n in range(100)]
    problem = make_problem(hiding((short * 8, 1), (short, 1)), solution_py=RIGHT)
    text = first_sum(f"return sum(numbers[:k]) + (numbers[:95] == {short[:95]})")
    found = for_a_student(bench, problem, text).counterexample
    assert (found.args["numbers"], found.hidden) == (short[:95], True)


def test_a_run_of_calls_is_not_shrunk_as_a_graph_of_its_size(bench, make_problem):
    right = "class C:\n    def __init__(self, n): pass\n    def at(self, i): return i\n"
    problem = make_problem(
        "format: 1\ntitle: T\nreference: solution.py\n"
        "signature: {class: C, constructor: {n: int}, methods: {at: {params: {i: int}, returns: int}}}\n"
        "constraints: {n: 1..9, calls: {length: 1..9}, at.i: 0..n-1}\n",
        solution_py=right,
    )
    wrong = Source("s.py", right.replace("return i", "return i + (i == 2)"), "python")
    judgement = ShrunkJob(problem, wrong).run(bench)
    assert judgement.counterexample.args == {"n": 3, "calls": [["at", 2]]}
