"""The checkers `contains` and `pattern`, and how a wrong output is shown."""

import pytest
from whole_programs import HEAD, run

from judge.kinds.text import matching
from judge.kinds.text.diff import diff_panel
from judge.model.errors import InputError
from judge.values.comparison import Comparison

CONTAINS = Comparison(match="contains")


@pytest.mark.parametrize(
    ("expected", "got", "credit"),
    [
        ("4\n", "Change owed: 4 coins.", 1),
        ("4\n", "It is 4.", 1),
        *(("4\n", got, 0) for got in ("14", "41", "-4", "4.5", "0.4", "4,000", "")),
        ("4\n", "4kg", 1),
        ("素数\n", "7是素数", 1),
        ("valid\n", "invalid", 0),
        ("a  b\nc\n", "x a\nb y c", 1),
        ("a\nc\n", "c a", 0),
        ("a\na\n", "a", 0),
        ("$5 (net)\n", "cost:$5 (net)!", 1),
    ],
)
def test_contains_looks_for_whole_words_in_order(expected, got, credit):
    assert matching.match_text(expected.encode(), got.encode(), CONTAINS).credit == credit


def test_contains_may_ignore_order_and_case():
    loose = CONTAINS._replace(order="any", ignore_case=True)
    assert matching.match_text(b"a\nc\n", b"C A", loose).credit == 1


def test_a_pattern_that_would_never_end_is_the_problems_fault(bench, make_problem, monkeypatch):
    monkeypatch.setattr(matching, "_PATTERN_SECONDS", 0.1)
    problem = make_problem(HEAD + "checker: pattern\nexamples: [{input: x, expected: '^(a|aa)+$'}]")
    assert run(bench, problem, "a.py", "print('x'); print('aaa')").verdict == "AC"
    judgement = run(bench, problem, "a.py", "print('a' * 42 + 'b')")
    assert (judgement.verdict, judgement.score) == ("JE", None)
    assert "takes too long" in judgement.message


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("checker: pattern\nexamples: [{input: x, expected: 'a('}]", "no regular expression"),
        ("checker: pattern\nexamples: [{input: x, expected: '((a{99}){99}){99}'}]", "too many"),
        ("checker: pattern\ngroups: [{name: g, cases: [{input: x}]}]", "no reference can give"),
        ("checker: {compare: contains, tolerance: 0.1}", "does not go with 'contains'"),
    ],
)
def test_a_search_that_cannot_work_is_refused(make_problem, rest, message):
    with pytest.raises(InputError, match=rf"problem.yaml:[45]: .*{message}"):
        make_problem(HEAD + rest)


def test_a_diff_shows_what_cannot_be_seen():
    panel = diff_panel("a b\nc\nd\n", "a\xa0b\nc \n\td\x1b\n", Comparison(by_tokens=False))
    assert panel.content.split("\n") == [
        "(- expected, + got, · is a space, → is a tab)",
        *("- a b", "- c", "- d", "+ a<U+00A0>b", "+ c·", "+ →d<U+001B>"),
    ]


def test_a_diff_marks_only_what_the_checker_minds():
    expected = "".join(f"{n} 0.5\n" for n in range(500))
    got = expected.replace(" 0.5", "  0.50").replace("\n300 ", "\n0 ")
    lines = diff_panel(expected, got, Comparison(absolute=0.01)).content.split("\n")
    assert [line for line in lines if line[0] in "-+…"] == [
        *("… from line 299", "- 300 0.5", "+ 0  0.50", "… ")
    ]


def test_the_terminal_shows_a_diff(cli, write_problem, tmp_path):
    folder = write_problem(HEAD + 'examples: [{input: x, expected: "a\\nb\\nc"}]')
    (tmp_path / "a.py").write_text("print('a\\nc')")
    assert "    a\n  - b\n    c\n" in cli("run", folder, "a.py").stdout


def test_a_reference_that_words_its_answer_is_refused_where_its_words_would_be_required(
    bench, make_problem
):
    spec = HEAD + "checker: contains\nreference: s.py\nexamples: [{input: a, expected: 4}]\n"
    wordy = "print('You need 4 coins')"
    assert run(bench, make_problem(spec, "listed", s_py=wordy), "a.py", "print(4)").verdict == "AC"
    with pytest.raises(InputError, match="prints more than this case expects"):
        bench.test_set(make_problem(spec + "groups: [{name: g, cases: [{input: b}]}]", s_py=wordy))
