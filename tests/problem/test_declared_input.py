"""The key `input`: what it accepts, what it refuses, and what it draws."""

import shutil
import subprocess
import sys
import textwrap
from contextlib import suppress

import pytest
from layouts import HEAD, LAYOUTS, spec_of

from judge.kinds.registry import from_json, to_json
from judge.kinds.text.declared import edits_of
from judge.model.errors import InputError
from judge.problem.problem import Problem
from judge.problem.sampling import case_sampler
from judge.problem.wording import constraint_sentences, input_lines
from judge.values.layout.reading import misreading, read_input
from judge.values.layout.writing import Writer
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.style import busy_styles, random_styles, small_plan

every_layout = pytest.mark.parametrize("name", LAYOUTS)
EXAMPLE = "examples: [{input: '1', expected: 0}]\n"


def fault(problem, text):
    return misreading(problem.kind.layout, [problem.constraints], text)


def small_inputs(problem, count):
    sampler, rng = case_sampler(problem), Rng(13)
    plan = [styles for _, styles in small_plan(sampler.order)][:12]
    plan += [
        (random_styles, busy_styles)[n % 2](rng, sampler.order, 2 + n % 11) for n in range(count)
    ]
    for styles in plan:
        with suppress(Impossible):
            yield sampler.sample(rng, styles)["input"]


@every_layout
def test_what_is_drawn_is_read_and_written_back_the_same(make_problem, name):
    problem = make_problem(spec_of(name))
    layout, texts = problem.kind.layout, list(small_inputs(problem, 30))
    assert len(set(texts)) >= 25
    for text in (LAYOUTS[name][1], *texts):
        values = read_input(layout, [problem.constraints], text)
        assert Writer(layout, problem.constraints).steps(layout.steps, values) == text
    assert from_json(to_json(problem), Problem).kind.layout == layout


@every_layout
def test_the_quick_and_the_slow_way_of_reading_agree(make_problem, monkeypatch, name):
    problem, rng = make_problem(spec_of(name)), Rng(7)
    texts = []
    for text in sorted(small_inputs(problem, 24), key=len)[-8:]:
        for _ in range(12):
            at = rng.int(0, len(text) - 1)
            texts.append(
                text[:at]
                + rng.choice(["", " ", "\n", "0", "9", "-", "x", ".", "1"])
                + text[at + rng.int(0, 1) :]
            )
    monkeypatch.setattr("judge.values.layout.reading._FEW_ROUNDS", 0)
    monkeypatch.setattr("judge.values.constraints._FEW_ROWS", 0)
    quick = [fault(problem, text) for text in texts]
    monkeypatch.setattr("judge.values.layout.reading._FEW_ROUNDS", 10**9)
    monkeypatch.setattr("judge.values.layout.fields._wholes", lambda *_: None)
    monkeypatch.setattr("judge.values.constraints.all_plainly_obey", lambda *_: False)
    assert [fault(problem, text) for text in texts] == quick
    assert any(quick)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("tree", "3 4\n", "line 1, column 3: k is 4, outside 1..n, which is 1..3"),
        ("tree", "3  2\n", 'line 1, column 3: expected k, but has " 2"'),
        ("tree", "3 2 \n", "line 1, column 4: the line should end here, but has a space"),
        ("tree", "3\t2\n", "line 1, column 2: a tab; use a space"),
        ("tree", "03 2\n", 'line 1, column 1: n has "03", which is not a whole number with no + or leading 0'),
        ("tree", "3 2\n5 6\n", "line 2, column 1: a has 2 items, but must have n, which is 3"),
        ("tree", "3 2\n5 6 7 \n", "line 2, column 6: the line should end here, but has a space"),
        ("tree", "3 2\n5 -0 7\n", "line 2, column 3: a has"),
        ("tree", "3 2\n5 66 7000000000\n", "line 2, column 6: a[2] is 7000000000, outside -10^9..10^9"),
        ("tree", "3 2\n5 6 7\n1 2 0\n", "line 4, column 1: the input ends after 1 of the 2 lines of edges"),
        ("tree", "3 2\n5 6 7\n1 2 0\n3 2 -1\n", "line 4, column 5: edges[1][2] is -1, outside 0..10^4"),
        ("tree", "3 2\n5 6 7\n1 2 0\n2 1 0\n", "line 4, column 1: edges[1] closes a cycle, by joining 2 and 1"),
        ("tree", "2 2\n5 6\n1 2 0\n\n", "line 4, column 1: the input should be over, but has an empty line"),
        ("tests", "2\n" + f"150000 1\n{'1 ' * 149999}1\n" * 2, "the total of n is 300000, outside ..2*10^5"),
        ("graph", "4 3\n1 2 1\n2 3 1\n3 1 1\n", "line 2, column 1: roads is not connected: it has 2 parts"),
        ("graph", "2 2\n1 2 1\n2 1 5\n", "line 3, column 1: roads[1] joins 1 and 2 a second time"),
        ("dag", "2 2\n0 1\n1 0\n", "line 2, column 1: arcs has a directed cycle"),
        ("dag", "2 1\n0 2\n", "line 2, column 3: arcs[0][1] is 2, but the nodes are 0..1"),
        ("queries", "2 1\n1 1\n", "line 2, column 3: p[1] is 1, but it must hold each of 1..2 once"),
        ("queries", "2 1\n1 2\nget 1\n", 'line 3, column 1: expected "set" or "?", but found "get"'),
        ("queries", "2 11\n1 2\n" + "? 1 2\n" * 10 + "? 2 1\n", "line 13, column 5: r is 1, outside l..n, which is 2..2"),
        ("queries", "2 1\n1 2\nset 1 0\n", "line 3, column 7: x is 0, but must not be 0"),
        ("grid", "2000 2000\n", "line 1, column 6: h*w is 4000000, outside ..10^6"),
        ("grid", "1 3\nSSE\n", 'line 2, column 1: map has 2 of "S", but must have one'),
        ("words", "2\n(]\n", "line 2, column 2: s[1] is a ']' with no partner"),
        ("decimals", "1 1.5\n", 'line 1, column 3: r has "1.5", which is not a number with 2 decimals'),
        ("decimals", "1 1.50\n0 0\n7:05\n", 'line 3, column 1: hh has "7", which is not a whole number of 2 digits'),
        ("sentinel", "2 1\n1\n1 2\n", 'line 4, column 1: the input ends without its "0 0"'),
        ("sentinel", "3 1\n1 3\n", "line 2, column 3: parent[1] is 3, but node 3 needs an earlier parent"),
    ],
    ids=lambda value: value[:30],
)  # fmt: skip
def test_a_fault_is_given_its_line_and_column(make_problem, name, text, said):
    assert fault(make_problem(spec_of(name)), text).startswith(said)


@pytest.mark.parametrize(
    ("input", "constraints", "said"),
    [
        ("[n, 'a[m]']", "n: 1..9, a: 1..9", "'m' does not come earlier in the input"),
        ("[n k]", "n: 1..9", "'k' has no constraint.*add 'k: 1..100'"),
        ("[n]", "n: 1..9, m: 1..9", "'input' has no 'm'"),
        ("[n n]", "n: 1..9", "'n' is declared twice"),
        ("[n, 'a[1..9] k']", "n: 1..9, a: 1..9, k: 1..9", "nothing says where a ends"),
        ("[n, 's k']", "n: 1..9, s: {chars: 'a '}, k: 1..9", "nothing says where s ends"),
        ("[n, 's[n]']", "n: 1..9, s: {each: {chars: ab}}", "one word or several"),
        ("[n, 'k g[n][n]']", "n: 1..9, k: 1..9, g: 0..1", "give it a line of its own"),
        ("[{repeat: 1..9, lines: [n]}]", "n: 1..9", "nothing says where 1..9 repeats end"),
        ("[{repeat: 1..9, until: end, lines: [n]}, k]", "n: 1..9, k: 1..9", "only the input's last part"),
        ("[{one_of: [a x, a y]}]", "x: 1..9, y: 1..9", "a word or a number of its own"),
        ("[q, {repeat: q, one_of: [1 l r, 2 r]}]", "q: 1..9, l: 1..9, r: l..9", "names 'l', which is not known where"),
        ("[n, a1 ... an]", "n: 1..9, a1: 1..9, an: 1..9", r"write a row of n items as a\[n\]"),
        ("[n, a_1 a_2 … a_n]", "n: 1..9, a: 1..9", r"write a row of n items as a\[n\]"),
        ("[n, 'a[n]']", "n: 1..9, 'a[i]': 1..9", "write 'a' in place of"),
        ("[n, 'a[2n]']", "n: 1..9, a: 1..9", r"write it as 2\*n"),
        ("[n]", "n: 1..2·10^5", r"write it as 2\*10\^5"),
        ("[n]", "n: 1 ≤ n ≤ 9", "write it as low..high"),
        ("[n]", "n: 1..10^5000", "too large a number"),
        ("[n, {repeat: n, lines: [u v]}]", "n: 1..9, u: 1..n, v: {range: 1..n, shape: tree}", "declare the edges as a line"),
        ("[n, 'e[n][2]']", "n: 1..9, e: {shape: tree}", "say which numbers the nodes have"),
        ("[n, 'e[n][2]']", "n: 1..9, e: {shape: tre, nodes: 1..n}", "'tre' is no shape.*tree"),
        ("[n, 'e[n]']", "n: 1..9, e: {shape: tree, each: 1..n}", "write 'parents'"),
    ],
)  # fmt: skip
def test_a_declaration_that_is_wrong_or_ambiguous_gets_its_line(
    make_problem, input, constraints, said
):
    with pytest.raises(InputError, match=rf"problem.yaml:[45]: .*{said}"):
        make_problem(f"{HEAD}input: {input}\nconstraints: {{{constraints}}}\n{EXAMPLE}")


@pytest.mark.parametrize(
    ("line", "rule", "said"),
    [
        ("a[n]", "{distinct: true, each: 1..3}", "different values"),
        ("a[n][2]", "{shape: tree, nodes: 1..n}", "on 5 nodes has at most 4 edges, not 5"),
    ],
)
def test_constraints_that_nothing_satisfies_are_named(make_problem, bench, line, rule, said):
    spec = f"{HEAD}input: [n, '{line}']\nconstraints: {{n: 5, a: {rule}}}\n"
    problem = make_problem(f"{spec}reference: s.py", s_py="print(0)")
    with pytest.raises(InputError, match=rf"problem.yaml:5: no case satisfies .* {said}"):
        bench.test_set(problem)


@pytest.mark.parametrize(
    ("constraints", "valid", "invalid"),
    [
        ("s: 1..2.3*10^5", "230000\n", "230001\n"),
        ("s: -1.1e30..0", f"-11{'0' * 29}\n", f"-11{'0' * 28}1\n"),
        ("s: {chars: ab, length: 0..2}", "\n", " \n"),
        ("s: {chars: ab, length: 1..2}", "a\n", "\n"),
    ],
)
def test_the_very_end_of_a_range_is_allowed(make_problem, constraints, valid, invalid):
    problem = make_problem(f"{HEAD}input: [s]\nconstraints: {{{constraints}}}\n{EXAMPLE}")
    assert fault(problem, valid) is None
    assert fault(problem, invalid)


def test_a_round_that_comes_again_is_read_as_it_was_and_counts_again(make_problem):
    problem, text = make_problem(spec_of("tests")), "2 1\n1 1\n" * 20 + "2 1\n1 2\n" * 20
    (rounds,) = list(
        read_input(problem.kind.layout, [problem.constraints], f"40\n{text}").values()
    )[1:]
    assert [each["a"] for each in rounds] == [[1, 1]] * 20 + [[1, 2]] * 20
    assert fault(problem, f"41\n{text}2 1\n1 0\n").startswith("line 83, column 3: a[1] is 0")
    assert fault(problem, f"41\n{text}2 1\n").startswith("line 83, column 1: the input ends")
    long = f"999 1\n{'1 ' * 998}1\n"
    assert fault(problem, f"201\n{long * 201}").startswith("the total of n is 200799")


def test_decimals_may_add_up_to_their_total(make_problem):
    rules = "a: {range: 0..1, decimals: 1, total: ..0.3}"
    problem = make_problem(f"{HEAD}input: ['a[2]']\nconstraints: {{{rules}}}\n{EXAMPLE}")
    assert fault(problem, "0.1 0.2") is None
    assert fault(problem, "0.2 0.2")


def test_a_listed_case_is_held_to_its_groups_constraints(make_problem, bench):
    group = "groups: [{name: small, constraints: {b: ..9}, cases: [{input: 3 10, expected: 0}]}]"
    with pytest.raises(InputError, match=r"problem.yaml:7: line 1, column 3: b is 10, outside ..9"):
        bench.test_set(make_problem(spec_of("numbers", group)))


@pytest.mark.parametrize(
    ("name", "smallest"),
    [
        ("tree", "2 1\n0 0\n1 2 0\n"),
        ("tests", "1\n1 1\n1\n"),
        ("graph", "2 1\n1 2 1\n"),
        ("words", "2\n()\na\n1\naaa\nA\n"),
        ("sentinel", "2 1\n1\n1 2\n0 0\n"),
        ("matrix", "1 1 1\n0\n1 1\n"),
    ],
)
def test_the_edits_lead_down_to_the_smallest_input(make_problem, name, smallest):
    problem = make_problem(spec_of(name))
    edits, size = edits_of(problem.kind.layout, problem.constraints), problem.kind.ruler(()).size
    args = {"input": sorted(small_inputs(problem, 6), key=len)[-2]}

    def neighbours():
        for width in (8, 2, 1):
            yield from edits.cuts(args, width)
        yield from edits.simplifications(args)

    while smaller := next((each for each in neighbours() if size(each) < size(args)), None):
        args = smaller
    assert size(args)[0] == size({"input": smallest})[0]
    assert len(args["input"]) == len(smallest)


def test_the_statement_gets_its_input_section(make_problem):
    problem = make_problem(spec_of("queries"))
    assert input_lines(problem) == textwrap.dedent("""\
        - A line with the integers `n q`.
        - A line with `p`: `n` integers.
        - `q` times, one of:
          - A line `set i x`.
          - A line `? l r`.""")
    assert {"`p` is a permutation", "`x ≠ 0`", "`l ≤ r ≤ n`"} <= set(constraint_sentences(problem))


def test_an_exported_package_carries_the_validator(write_problem, cli, tmp_path):
    group = "groups: [{name: few, generate: [{call: constraints, count: 3}]}]"
    folder = write_problem(spec_of("numbers", f"reference: s.py\n{group}"), s_py="print(0)")
    assert cli("export", folder, "--to", "icpc", "--out", "out.zip").returncode == 0
    shutil.unpack_archive(tmp_path / "out.zip", tmp_path / "out")
    [validator] = (tmp_path / "out").rglob("input_validators/validate")
    command = [sys.executable, "-S", validator]
    runs = [
        subprocess.run(command, input=text, capture_output=True) for text in (b"3 4\n", b"4 3\n")
    ]
    assert [run.returncode for run in runs] == [42, 43]
    assert b"line 1, column 3: b is 3" in runs[1].stderr
    assert "{Input}" in next((tmp_path / "out").rglob("problem.en.tex")).read_text()
