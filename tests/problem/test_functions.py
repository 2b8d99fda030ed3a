"""What a function problem can say beyond plain values, from its YAML to its counterexample."""

import json
import shutil

import pytest
from samples import ROOT

from judge.kinds.registry import from_json, to_json
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.problem.drawing import draw_failure
from judge.problem.problem import Problem
from judge.reports.visibility import redacted
from judge.search.explained import ExplainedJob, ShrunkJob

EXAMPLES = ROOT / "examples/problems"
HOMEWORK = (EXAMPLES / "several-functions/solution.py").read_text()
BEST = """
format: 1
title: Best
signature:
  method: best
  params: {scores: "Map<string,int>", least: int}
  returns: "Tuple<bigint,Set<string>>"
  raises: [ValueError]
  prints: true
examples:
  - {args: {scores: {ada: 9}, least: 0}, expected: [512, [ada]], prints: "ada\\n"}
  - {args: {scores: {}, least: 0}, raises: ValueError}
reference: solution.py
constraints:
  scores: {length: 0..30, keys: {length: 1..8}, each: 0..1000}
"""
BEST_SOLUTION = """
def best(scores, least):
    top = max(scores.values())
    names = {name for name in scores if scores[name] >= least}
    for name in sorted(names):
        print(name)
    return 2**top, names
"""


@pytest.fixture
def shrunk(bench):
    return lambda problem, text: ShrunkJob(problem, Source("a.py", text, "python")).run(bench)


def one_function(signature, *lines):
    return "\n".join(["format: 1", "title: T", f"signature: {{method: f, {signature}}}", *lines])


def test_relying_on_the_order_of_a_map_is_caught_and_shrunk(shrunk, make_problem):
    problem = make_problem(BEST, solution_py=BEST_SOLUTION)
    assert shrunk(problem, BEST_SOLUTION).verdict is Verdict.AC
    text = BEST_SOLUTION.replace("sorted(names)", "filter(names.__contains__, scores)")
    failure = shrunk(problem, text).counterexample
    assert failure.args == {"scores": {"b": 0, "a": 0}, "least": 0}
    assert failure.expected == {"returns": [1, ["a", "b"]], "prints": "a\nb\n"}
    assert failure.message == 'printed line 1 is "b", but should be "a"'
    assert [(panel.label, panel.content) for panel in draw_failure(problem, failure).answers] == [
        ("expected", '(1, {"a", "b"})'),
        ("got", '(1, {"a", "b"})'),
        ("should print", "| a\n| b"),
        ("printed", "| b\n| a"),
    ]


def test_an_exception_cannot_be_returned_or_had_by_endless_recursion(judged, make_problem):
    spec = one_function("returns: int, raises: RuntimeError", "examples: [{raises: RuntimeError}]")
    problem = make_problem(spec)
    assert judged(problem, "def f(): raise NotImplementedError").verdict is Verdict.AC
    assert judged(problem, "def f(): return {'raises': 'RuntimeError'}").verdict is Verdict.WA
    assert judged(problem, "def f(): return RuntimeError()").verdict is Verdict.WA
    assert judged(problem, "def f(): f()").verdict in (Verdict.RTE, Verdict.MLE)
    assert "expected it to raise RuntimeError" in judged(problem, "def f(): pass").message


def test_only_what_the_call_prints_counts(judged, make_problem):
    problem = make_problem(one_function("prints: true", "examples: [{prints: hi}, {prints: hi}]"))
    text = "from sys import stdout\nprint('trial')\ndef f(): stdout.write('hi')\nf()"
    assert judged(problem, text).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("type", "value", "verdict"),
    [
        ("Tuple<int,int>", "(1, 2)", Verdict.AC),
        ("Tuple<int,int>", "[1, 2]", Verdict.WA),
        ("int[]", "(1, 2)", Verdict.WA),
        ("Set<int>", "frozenset({2, 1})", Verdict.AC),
        ("Set<int>", "{1: 0, 2: 0}.keys()", Verdict.WA),
    ],
)
def test_strict_wants_the_very_type(judged, make_problem, type, value, verdict):
    spec = one_function(f'returns: "{type}"', "examples: [{expected: [1, 2]}]")
    text = f"def f(): return {value}"
    assert judged(make_problem(spec), text).verdict is Verdict.AC
    assert judged(make_problem(spec + "\nstrict: true", name="strict"), text).verdict is verdict


def test_a_problems_own_modules_see_natural_values(bench, judged, make_problem):
    problem = make_problem(
        one_function(
            'params: {cells: "Map<Tuple<int,int>,Set<bigint>>"}, returns: "Set<Tuple<int,int>>"',
            "strict: true\nreference: solution.py\ngenerator: generator.py",
            "validator: validator.py\nchecker: checker.py",
        ),
        solution_py="def f(cells): return {min(cells)}",
        generator_py="""
            def generate(rng):
                return {"cells": {(0, rng.int(1, 3)): {10**5000, 1}, (1, 1): set()}}""",
        validator_py="def validate(cells): assert cells[1, 1] == set() and 10**5000 in cells[min(cells)]",
        checker_py="def check(args, expected, got): return len(got) == 1 and got <= args['cells'].keys()",
    )
    assert len(bench.test_set(problem).cases) == 3
    assert judged(problem, "def f(cells): return {max(cells)}").verdict is Verdict.AC
    assert judged(problem, "def f(cells): return {(7, 7)}").verdict is Verdict.WA


def test_a_case_survives_found_yaml_and_the_box_on_a_page(make_problem, write_problem):
    params = (
        '{a: "Map<Tuple<int,char>,Set<double>>", b: "Map<string,bigint>", c: "Map<bool,char[]>"}'
    )
    spec = one_function(
        f"params: {params}, returns: int", "reference: solution.py", "groups: [{name: g}]"
    )
    kind = make_problem(spec, solution_py="").kind
    b = [["<<", 10**5000], ["null", -(2**64)], ["\x85: ", 0], ["k" * 2000, 1]]
    for entries in (b[:3], b):
        input = kind.encode({"a": [[[1, '"'], [0.5, 1e30]]], "b": entries, "c": [[True, ["x"]]]})
        found = "format: 1\ncases:\n- " + "\n  ".join(kind.write_case(input))
        (case,) = load_problem(write_problem(spec, found_yaml=found)).groups[1].found
        assert case.input == input
        assert kind.read_typed(kind.write_typed(input, 10_000)) == input


def test_a_set_may_be_written_in_braces_and_a_map_as_its_entries(make_problem):
    spec = one_function(
        'params: {a: "Set<int>", b: "Map<Tuple<int,int>,int>"}, returns: int',
        "examples: [{args: {a: {3, 1}, b: [[[0, 1], 2]]}, expected: 0}]",
    )
    assert make_problem(spec).examples[0].input == b"[[3,1],[[[0,1],2]]]"


@pytest.mark.parametrize(
    ("signature", "rest", "said"),
    [
        (
            "params: {m: Map<int,int>}, returns: int",
            "",
            "put quotes around a type that has a comma",
        ),
        ("returns: Map<int>", "", "write the type 'Map<int>' as Map<K,V>"),
        ("returns: Set<ListNode>", "", "a ListNode cannot be an item of a set"),
        ("returns: int, raises: true", "", "not the name of an exception"),
        ("returns: T, class: A<T>", "", "add 'where: {T: int}'"),
        ("prints: true", "examples: [{expected: ab}]", "write 'prints' in its place"),
        ("returns: int, class: A, where: {T: int}", "", "write 'class: A<T>'"),
        ("returns: int", "examples: [{raises: Oops}]", "add 'raises: [Oops]' to the signature"),
        ("returns: int", "examples: [{expected: 1, prints: a}]", "add 'prints: true'"),
        ("returns: int, raises: A", "examples: [{raises: B}]", "add B to its 'raises'"),
        ("returns: int, raises: A", "examples: [{raises: A, expected: 1}]", "returns nothing"),
        ("returns: int, prints: true", "examples: [{prints: a}]", "the int that is returned"),
        ("returns: Set<int>", "examples: [{expected: [1, 1]}]", "expected repeats 1"),
        ('returns: "Map<int,int>"', "examples: [{expected: {a: 1}}]", "a key of expected must be"),
        ("returns: bigint", "examples: [{expected: 1e30}]", "written out in digits"),
        (
            'params: {m: "Map<string,int>"}, returns: int',
            "constraints: {m: {keys: {length: 2}}}\nexamples: [{args: {m: {a: 1}}, expected: 1}]",
            'm has the key "a", which has length 1, but must be 2',
        ),
        (
            'params: {t: "Tuple<int,int>"}, returns: int',
            "constraints: {t: {items: [1..2]}}",
            "has 2 items; give as many",
        ),
        ("returns: int", "functions: {g: {returns: int}}", "can only name their 'class'"),
    ],
)
def test_a_mistake_in_the_yaml_says_what_to_write(make_problem, signature, rest, said):
    with pytest.raises(InputError, match=r"problem\.yaml:\d+: ") as caught:
        make_problem(one_function(signature, rest))
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("change", "verdict", "score"),
    [
        (("def initials", "def initial"), Verdict.RTE, 80),
        (("def digit_sum(n):", "def digit_sum(n)"), Verdict.RTE, 70),
        (("    return sum(map(int, str(n)))", "    # to do"), Verdict.RTE, 70),
        (("if n % d == 0]", "if n % d == 0"), Verdict.RTE, 50),
        (("name.split()", "name.split(' ')"), Verdict.RTE, 80),
        (("    return sum(", "    n += 0\nreturn sum("), Verdict.RTE, 70),
        (("n)))\n", "n)))\n    '''\ndef f(\n'''\ndef spare(:\n"), Verdict.AC, 100),
        (("def ", "def my_"), Verdict.CE, 0),
        (("):", ")"), Verdict.CE, 0),
    ],
)
def test_a_broken_function_costs_only_its_own_points(judged, change, verdict, score):
    judgement = judged(load_problem(EXAMPLES / "several-functions"), HOMEWORK.replace(*change))
    assert (judgement.verdict, judgement.score) == (verdict, score)


def test_a_syntax_error_is_no_way_round_a_rule(judged, make_problem):
    spec = (EXAMPLES / "several-functions/problem.yaml").read_text() + "forbid: [sum]\n"
    problem = make_problem(spec, solution_py=HOMEWORK)
    assert judged(problem, HOMEWORK.replace("(name):", "(name)")).verdict is Verdict.CE


@pytest.mark.parametrize("name", ["work.py", "work.ipynb"])
def test_a_file_with_any_of_the_functions_is_the_solution(cli, tmp_path, name):
    folder, text = tmp_path / "handin", HOMEWORK[HOMEWORK.index("def divisors") :]
    folder.mkdir()
    (folder / "scratch.py").write_text("def other(): pass\n")
    cells = [{"cell_type": "code", "source": cell} for cell in text.split("\n\n\n")]
    notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})
    (folder / name).write_text(notebook if name.endswith("ipynb") else text)
    done = cli("run", EXAMPLES / "several-functions", folder, "--json")
    assert json.loads(done.stdout)["score"] == 70


def test_each_function_is_shrunk_within_its_own_constraints(shrunk):
    problem = load_problem(EXAMPLES / "several-functions")
    failure = shrunk(problem, HOMEWORK.replace("n + 1", "min(n + 1, 50)")).counterexample
    assert failure.args == {"function": "divisors", "n": 50}
    input = problem.kind.encode(failure.args)
    assert problem.kind.read_typed(problem.kind.write_typed(input, 100)) == input
    with pytest.raises(InputError, match="add a line 'function: NAME', with one of digit_sum, "):
        problem.kind.read_typed("n: 1")


def test_every_failing_function_gets_a_counterexample_that_may_be_shown(bench):
    problem = load_problem(EXAMPLES / "several-functions")
    text = HOMEWORK.replace("n + 1", "n").replace(".upper()", "").replace("str(n)", "str(n)[:3]")
    judgement = ExplainedJob(problem, Source("a.py", text, "python")).run(bench)
    shown = redacted(judgement, problem)
    inputs = [failure.args for failure in (shown.counterexample, *shown.further) if failure]
    assert [args["function"] for args in inputs] == ["divisors", "digit_sum", "initials"]
    hidden = {case.input for case in bench.test_set(problem).cases if case.hidden}
    assert hidden.isdisjoint(map(problem.kind.encode, inputs))
    assert redacted(judgement, problem, counterexample=False).further == ()


def test_a_case_that_stress_finds_joins_its_own_functions_group(cli, tmp_path):
    shutil.copytree(EXAMPLES / "several-functions", tmp_path / "homework")
    (tmp_path / "a.py").write_text(HOMEWORK.replace("n + 1", "min(n + 1, 50)"))
    assert cli("stress", "homework", "a.py", "--save", "-j", 1).returncode == 1
    (case,) = load_problem(tmp_path / "homework").group("divisors").found
    assert json.loads(case.input) == ["divisors", 50]


@pytest.mark.parametrize("name", ["several-functions", "class-template", "maps-and-sets"])
def test_a_problem_can_be_sent_to_a_worker(name):
    problem = load_problem(EXAMPLES / name)
    assert from_json(to_json(problem), Problem) == problem


@pytest.mark.parametrize(
    ("name", "key"), [("several-functions", "functions"), ("printing", "prints")]
)
def test_what_an_icpc_package_cannot_carry_is_refused(cli, name, key):
    done = cli("export", EXAMPLES / name, "--to", "icpc", "--out", "out")
    assert (done.returncode, f"cannot carry '{key}'" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["maps-and-sets", "big-integers", "properties"])
def test_the_rest_is_carried_and_keeps_its_verdicts(cli, tmp_path, name):
    shutil.copytree(EXAMPLES / name, tmp_path / name)
    with (tmp_path / name / "problem.yaml").open("a") as spec:
        spec.write("groups: [{name: few, generate: [{call: constraints, count: 20}]}]\n")
    assert cli("export", name, "--to", "icpc", "--out", "theirs.zip").returncode == 0
    assert cli("import", "theirs.zip", "--out", "back", "-j", 1).returncode == 0
    done = cli("verify", "back", "-j", 1)
    assert (done.returncode, "judged, with the verdict" in done.stdout) == (0, True), done.stdout


def test_one_of_several_functions_may_take_a_map(shrunk, make_problem):
    spec = """
format: 1
title: T
reference: solution.py
functions:
  size:
    params: {d: "Map<char,int>"}
    returns: int
    constraints: {d: {length: 0..5}}
    examples: [{args: {d: {a: 1}}, expected: 1}]
"""
    problem = make_problem(spec, solution_py="def size(d): return len(d)")
    failure = shrunk(problem, "def size(d): return 1").counterexample
    assert failure.args == {"function": "size", "d": {}}
