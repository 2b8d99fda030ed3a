"""A student sees nothing that a hidden case could have shaped, but its group's verdict and points."""

import re
import shutil

import msgspec
import pytest
from downloads import write_folder
from samples import CONSTRAINED, RIGHT, ROOT, first_sum

from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.reports.visibility import failing_lines, redacted
from judge.search.explained import ExplainedJob

GROUPS = """
groups:
  - {name: open, points: 20, hidden: false, cases: [{args: {numbers: [1, 2], k: 2}}]}
  - name: whole
    points: 40
    cases: [{args: {numbers: [3], k: 1}}, {args: {numbers: [77, 88], k: 1}}]
  - name: shared
    points: 40
    scoring: each
    cases: [{args: {numbers: [4], k: 1}}, {args: {numbers: [77, 88], k: 2}}]
"""
TELLTALE = first_sum(
    "print('saw', numbers)", "assert numbers != [77, 88], numbers", "return sum(numbers[:k])"
)


@pytest.fixture
def problem(make_problem):
    return make_problem(CONSTRAINED + GROUPS, solution_py=RIGHT)


@pytest.fixture
def explained(bench, problem):
    return lambda text: ExplainedJob(problem, Source("a.py", text, "python")).run(bench)


def test_a_hidden_group_tells_only_its_verdict_and_points(problem, explained):
    whole = explained(TELLTALE)
    shown = redacted(whole, problem)
    assert failing_lines(whole) == {"a.py": {4}}
    assert (shown.verdict, shown.score, shown.printed) == (Verdict.RTE, 40, "saw [4, 5, 6]\n")
    assert (shown.failure, shown.counterexample, shown.message) == (None, None, "")
    assert (failing_lines(shown), shown.machine) == ({}, "")
    assert [case.name for case in shown.cases] == ["examples/1", "open/1"]
    assert [(g.name, g.verdict, g.score, g.passed, g.total) for g in shown.groups[1:]] == [
        ("open", "AC", 20, 1, 1),
        ("whole", "RTE", 0, 0, 0),
        ("shared", "RTE", 20, 1, 2),
    ]
    assert redacted(whole, None).cases == ()
    assert redacted(whole, problem, hidden_cases=True) == whole


def test_a_running_contest_shows_no_shrunk_input_and_icpc_no_groups(problem, explained):
    whole = explained(first_sum("return min(50, sum(numbers[:k]))"))
    assert redacted(whole, problem).counterexample.args == {"numbers": [51], "k": 1}
    assert redacted(whole, problem).message == "expected 51, got 50"
    shown = redacted(whole, problem, counterexample=False, groups=False)
    assert (whole.score, shown.score) == (40, 0)
    assert (shown.counterexample, shown.message, shown.groups, shown.cases) == (None, "", (), ())


def test_what_owes_nothing_to_a_hidden_case_is_always_shown(problem, explained):
    strictest = {"counterexample": False, "groups": False}
    broken = msgspec.structs.replace(explained("x = 1\ny = ("), notes=("a note",))
    shown = redacted(broken, problem, **strictest)
    assert ("SyntaxError" in shown.message, shown.notes) == (True, ("a note",))
    assert failing_lines(shown) == {"a.py": {2}}
    assert redacted(explained(first_sum("return 0")), problem, **strictest).message == (
        "expected 9, got 0"
    )


@pytest.mark.parametrize("hidden_cases", [False, True])
def test_a_judges_fault_keeps_its_text_and_gets_no_score(problem, hidden_cases):
    fault = ExplainedJob(problem, Source("a.py", "", "python")).crashed("checker.py:3: secret")
    shown = redacted(fault, problem, groups=False, hidden_cases=hidden_cases)
    assert (shown.verdict, shown.score, shown.message) == (Verdict.JE, None, "")


def drawn_input(page):
    """The rows of the first board on a page, and the place that is marked on it."""
    board = re.search(r'<table class="board.*?</table>', page, re.DOTALL)[0]
    rows = [re.findall(r'<td class="(.*?)">(.*?)</td>', row) for row in board.split("<tr>")[1:]]
    marked = [
        [r, c] for r, row in enumerate(rows) for c, cell in enumerate(row) if "point" in cell[0]
    ]
    return ["".join(text for _, text in row) for row in rows], *marked


@pytest.mark.parametrize("name", ["minemapper", "minesweeper"])
def test_every_wrong_sample_is_shown_an_input_and_none_a_hidden_one(cli, bench, tmp_path, name):
    (tmp_path / "in").mkdir()
    for verdict in ("wrong_answer", "run_time_error"):
        for sample in (ROOT / "submissions" / name / verdict).glob("*.py"):
            shutil.copy(sample, tmp_path / "in")
    assert cli("grade", name, "in", "--out", "out").returncode == 0
    problem = load_problem(name)
    inputs = {True: [], False: []}
    for case in bench.test_set(problem).cases:
        board, *click = problem.kind.args_of(case.input).values()
        inputs[case.hidden].append((["".join(row) for row in board], *click))
    pages = {path.stem: path.read_text() for path in (tmp_path / "out/feedback").iterdir()}
    shown = {who: drawn_input(page) for who, page in pages.items() if 'class="board' in page}
    secrets = [each for each in inputs[True] if each not in inputs[False]]
    assert [who for who, drawn in shown.items() if drawn in secrets] == []
    assert len(pages) > 15
    assert sorted(pages.keys() - shown.keys()) == []


HOARDER = """
import os
def hoard():
    return seen, [open(name).read() for name in os.listdir(".") if name.endswith(".log")]
seen = []
assert not hoard()[1], hoard()
class Solution:
    def firstSum(self, numbers, k):
        seen.append(numbers)
        with open("inputs.log", "a") as file:
            print(numbers, file=file)
        print(hoard())
        if {}:
            {}
        return sum(numbers[:k])
"""


def test_no_page_holds_a_hidden_input_however_the_work_tries_to_tell_it(
    cli, write_problem, tmp_path
):
    secret = "{args: {numbers: [70707, 80808], k: 2}}"
    groups = f"""
groups:
  - {{name: first, points: 30, cases: [{secret}, {{args: {{numbers: [90909], k: 1}}}}]}}
  - {{name: open, points: 40, hidden: false, cases: [{{args: {{numbers: [1, 2], k: 1}}}}]}}
  - {{name: last, points: 30, cases: [{{args: {{numbers: [60606, 5, 5], k: 3}}}}]}}
"""
    write_problem(CONSTRAINED.replace("-100..100", "0..99999") + groups, solution_py=RIGHT)
    whens = [
        "70707 in numbers",
        "len(numbers) == 1",
        "numbers == [1, 2]",
        "min(numbers) in (0, 5)",
        "len(seen) > 1",
    ]
    hows = ["raise ValueError(hoard())", "return str(hoard())"]
    sources = (HOARDER.format(when, how) for when in whens for how in hows)
    write_folder(tmp_path / "in", {f"s{n}.py": text for n, text in enumerate(sources)})
    assert cli("grade", "sum", "in", "--out", "out").returncode == 0
    pages = [path.read_text() for path in (tmp_path / "out/feedback").iterdir()]
    assert len(pages) == 10
    # A busy machine may cut the longer searches short, but four fail on the first input tried, [0].
    assert sum("on which it fails" in page for page in pages) >= 4
    assert "80808" in (tmp_path / "out/state/judgements.jsonl").read_text()
    told = r"70707\D{1,9}80808|\[90909\]|60606\D{1,9}5\D{1,9}5"
    assert [found for page in pages for found in re.findall(told, page)] == []


@pytest.mark.parametrize(
    "when", ["numbers[: len({0})] == {0}", "numbers[: len({0}) - 1] == {0}[:-1]"]
)
@pytest.mark.parametrize(
    "secret",
    [[31415, 92653, 58979, 32384], list(map(int, "31415926535897932384")), [0, 1, 1, 0] * 14],
)
def test_a_short_hidden_case_is_not_shown_with_a_small_change(bench, make_problem, secret, when):
    groups = f"groups: [{{name: secret, cases: [{{args: {{numbers: {secret}, k: 1}}}}]}}]"
    problem = make_problem(CONSTRAINED.replace("-100..100", "0..99999") + groups, solution_py=RIGHT)
    text = first_sum(f"return sum(numbers[:k]) + ({when.format(secret)})")
    judgement = ExplainedJob(problem, Source("s.py", text, "python")).run(bench)
    assert (judgement.verdict, judgement.counterexample.hidden) == (Verdict.WA, True)
