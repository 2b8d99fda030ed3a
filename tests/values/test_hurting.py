"""The large cases of format 2, and shapes in function problems."""

from collections import Counter
from contextlib import suppress

import pytest
from layouts import HEAD, LAYOUTS, spec_of
from msgspec.structs import replace
from samples import shaped

from judge.model.source import Source
from judge.problem.sampling import case_sampler
from judge.search.explained import ShrunkJob
from judge.values.constraints import violation
from judge.values.layout.layout import by_name
from judge.values.layout.reading import read_input
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.varying import varied

CASE = "examples: [{input: '1', expected: 0}]"


def large(problem):
    sampler, rng, layout = case_sampler(problem), Rng(1), problem.kind.layout
    for _, styles in sampler.large_plan():
        with suppress(Impossible):
            args = sampler.sample(rng, styles)
            yield (
                by_name(layout.steps, read_input(layout, [problem.constraints], args["input"]))
                if layout
                else args
            )


def scaled(name):
    return (
        spec_of(name)
        .replace("2*10^5", "800")
        .replace("10^5", "400")
        .replace("t: 1..10^4", "t: 1..500")
    )


def degrees(edges):
    return Counter(node for edge in edges for node in edge[:2])


def test_each_tree_comes_with_the_heaviest_weights_and_three_labellings(make_problem):
    cases = list(large(make_problem(scaled("tree"))))
    assert {case["n"] for case in cases} == {800}
    heavy = [case["edges"] for case in cases if {edge[2] for edge in case["edges"]} == {10**4}]
    paths = [edges for edges in heavy if max(degrees(edges).values()) == 2]
    assert {edges[0][0] for edges in paths} >= {1, 800}
    assert any(max(abs(a - b) for a, b, _ in edges) > 100 for edges in paths)
    centres = {degrees(e).most_common(1)[0][0] for e in heavy if max(degrees(e).values()) == 799}
    assert centres >= {1, 800}
    assert any(Counter(degrees(edges).values())[3] > 390 for edges in heavy)
    assert any(set(case["a"]) == {case["k"]} for case in cases)


def test_the_sparsest_and_the_densest_graph(make_problem):
    sizes = {(case["n"], case["m"]) for case in large(make_problem(scaled("graph")))}
    assert sizes >= {(400, 399), (400, 800), (41, 800)}


def test_a_graph_has_very_many_shortest_ways(make_problem):
    def ways(case):
        count, depth = Counter({1: 1}), {1: 0}
        for start, end, _ in sorted(case["roads"]):
            if start in depth and depth.setdefault(end, depth[start] + 1) == depth[start] + 1:
                count[end] += count[start]
        return count[case["n"]]

    even = (c for c in large(make_problem(scaled("graph"))) if len({r[2] for r in c["roads"]}) == 1)
    assert max(map(ways, even)) > 2**64


@pytest.mark.parametrize("name", LAYOUTS)
def test_any_variation_of_a_style_can_be_drawn_or_is_refused(make_problem, name):
    sampler, rng, drawn = case_sampler(make_problem(spec_of(name))), Rng(2), 0
    plan = [styles for _, styles in sampler.large_plan()]
    for _ in range(25):
        styles = varied(rng, varied(rng, rng.choice(plan)))
        with suppress(Impossible):
            sampler.sample(rng, {n: replace(s, cap=min(9, s.cap or 9)) for n, s in styles.items()})
            drawn += 1
    assert drawn > 12


def test_the_most_tests_and_the_one_largest(make_problem):
    cases = list(large(make_problem(scaled("tests"))))
    assert any(case["t"] == 500 for case in cases)
    assert any((case["t"], case["n"], case["a"]) == (1, 800, [10**9] * 800) for case in cases)


def first_large(make_problem, input, constraints):
    return next(
        large(make_problem(f"{HEAD}input: {input}\nconstraints: {{{constraints}}}\n{CASE}"))
    )


@pytest.mark.parametrize(
    ("input", "constraints", "rounds"),
    [
        ("[t m, {repeat: t, lines: ['s[m]']}]", "m: 1..300, s: {chars: ab}", 9),
        ("[t, {repeat: t, lines: ['k a[k]']}]", "k: 1..20, a: 1..9", 9),
        ("[t, {repeat: t, lines: ['h:m']}]", "h: 0..23, m: 0..59", 9),
        ("[t, {repeat: t, lines: [s]}]", "s: {chars: 'a b', length: 1..20}", 9),
        ("[n t, 'a[n]', {repeat: t, lines: ['k b[k]']}]", "n: 1..300, a: 1..9, k: {range: 1..n, total: ..300}, b: 1..n", 9),
        ("[t, {repeat: t, lines: [n, 'g[n][n]']}]", "n: 1..20, g: 1..9", 1),
        ("[t, {repeat: t, lines: [s]}]", "s: {chars: ab, length: 1..20, total: ..20}", 1),
    ],
)  # fmt: skip
def test_a_list_of_rounds_is_drawn_at_its_longest_and_a_large_test_alone(
    make_problem, input, constraints, rounds
):
    assert first_large(make_problem, input, f"t: 1..9, {constraints}")["t"] == rounds


@pytest.mark.parametrize(
    ("input", "constraints", "length"),
    [
        ("[n, 'a[n]']", "a: 1..9", 64),
        ("[n, 'a[2^n]']", "a: 1..9", 64),
        ("[n, {repeat: n, lines: [a]}]", "a: 1..9", 64),
        ("[n, {repeat: 1..999, until: end, lines: [a]}]", "a: 1..9", 64),
        ("[n, 'a[n][n]']", "a: 1..9", 10),
        ("[n, {repeat: n, lines: ['a[n]']}]", "a: 1..9", 10),
        ("[n, {repeat: n, lines: [a]}]", "a: {chars: ab, length: n}", 10),
    ],
)
def test_a_size_that_cannot_be_made_gives_way_to_the_largest_that_can(
    make_problem, monkeypatch, input, constraints, length
):
    for module in ("sampling.draw", "sampling.strong", "layout.rounds"):
        monkeypatch.setattr(f"judge.values.{module}.LONGEST", 64)
    monkeypatch.setattr("judge.values.sampling.strong._MOST_CELLS", 100)
    assert len(first_large(make_problem, input, f"n: 1..99, {constraints}")["a"]) == length


def test_the_widest_queries_and_each_sort_of_them(make_problem):
    cases = list(large(make_problem(scaled("queries"))))
    assert any(
        len(c["l"]) > 700 and max(c["l"]) < 5 and min(c["r"]) > 795 for c in cases if "l" in c
    )
    assert any(len(case.get("i", ())) > 700 for case in cases)


def function(make_problem, params, constraints):
    made = shaped(params, constraints, count=30)
    return make_problem(**made | {"spec": made["spec"].replace("format: 1", "format: 2")})


def test_a_lopsided_search_tree(make_problem):
    problem = function(make_problem, {"t": "TreeNode"}, "{t: {length: 1..500, shape: search-tree}}")
    trees = [case["t"] for case in large(problem)]
    assert any(tree[1::2] == [None] * 499 and tree[::2] == sorted(tree[::2]) for tree in trees)
    assert "out of order" in violation(problem.constraints, {"t": [5, 2, 8, None, 6]})


@pytest.mark.parametrize(
    ("params", "constraints", "wrong", "smallest"),
    [
        (
            {"p": "int[]"},
            "{p: {length: 1..400, shape: permutation}}",
            "len(args[0]) > 11",
            {"p": 12},
        ),
        ({"s": "string"}, "{s: {length: 2..400, shape: brackets}}", "'((((' in args[0]", {"s": 8}),
        (
            {"n": "int", "e": "int[][]"},
            "{n: 2..400, e: {shape: tree, nodes: 0..n-1, each: {length: 2}}}",
            "args[0] > 10",
            {"e": 10},
        ),
    ],
)
def test_a_functions_shapes_are_drawn_and_shrunk(
    make_problem, bench, small_stock, params, constraints, wrong, smallest
):
    problem = function(make_problem, params, constraints)
    text = f"def f(*args): return sum(len(a) for a in args if type(a) in (list, str)) + ({wrong})"
    args = ShrunkJob(problem, Source("a.py", text, "python")).run(bench).counterexample.args
    assert violation(problem.constraints, args) is None
    assert {name: len(args[name]) for name in smallest} == smallest


@pytest.mark.parametrize(
    ("params", "constraints"),
    [
        ({"g": "char[][]", "at": "int[]"}, "{g: {length: 1..40, rectangular: true, chars: .#, each: {length: 1..40}}, at: {items: ['0..len(g)-1', '0..len(g[0])-1']}}"),
        ({"w": "string[]", "m": "Map<string,int>"}, "{w: {length: 0..900, distinct: true, each: {length: 4..6}}, m: {length: 0..400, keys: {length: 3..5}}}"),
        ({"a": "double[]", "b": "int?[]", "l": "ListNode"}, "{a: {length: 1..900, sorted: true}, b: {length: 400}, l: {length: 0..900, distinct: true}}"),
        ({"n": "int", "e": "int[][]", "s": "Set<long>"}, "{n: 2..500, e: {length: 0..900, each: {items: [1..n, 1..n, 0..9]}}, s: {length: 500}}"),
        ({"r": "int[][]", "k": "int"}, "{r: {length: 1..900, each: {length: 2, sorted: true, distinct: true, each: 0..999}}, k: {range: 1..len(r), step: 2}}"),
    ],
)  # fmt: skip
def test_every_type_is_drawn_at_its_largest(make_problem, params, constraints):
    problem = function(make_problem, params, constraints)
    cases = list(large(problem))
    assert len(cases) >= 0.8 * len(list(case_sampler(problem).large_plan()))
    assert all(case_sampler(problem).conformed(case) == case for case in cases)


def test_a_later_call_names_what_an_earlier_one_put_in(make_problem):
    problem = make_problem(
        """
        format: 2
        title: T
        signature: {class: Bag, methods: {add: {params: {word: string}}, has: {params: {word: string}, returns: bool}}}
        constraints: {calls: {length: 1..40}, add.word: {length: 20}, has.word: {length: 20}}
        examples: [{args: {calls: [[add, aaaaaaaaaaaaaaaaaaaa]]}, expected: [null]}]
        """
    )
    calls = next(large(problem))["calls"]
    added, asked = ({word for name, word in calls if name == each} for each in ("add", "has"))
    assert added & asked


def test_a_hub_that_is_improved_many_times(make_problem):
    def improvements(case):
        distance, most = {1: 0}, Counter()
        for start, end, weight in sorted(case["roads"], key=lambda road: road[0]):
            if start in distance and distance[start] + weight < distance.get(end, 10**18):
                distance[end] = distance[start] + weight
                most[end] += 1
        return max(most.values(), default=0)

    assert max(map(improvements, large(make_problem(scaled("graph"))))) > 190


def test_updates_that_overwrite_one_item_after_another(make_problem):
    cases = large(make_problem(scaled("queries")))
    assert any(case.get("i") == list(range(1, 401)) for case in cases)
