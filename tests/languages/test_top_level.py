"""A function is judged on its merit, whatever stands around it."""

import sys

import pytest
from languages.polyglot import installed
from samples import RIGHT, first_sum

from judge.engine.job import Job
from judge.model.judgement import Verdict
from judge.model.source import Source

FUNCTION = "function firstSum(numbers, k) { return numbers.slice(0, k).reduce((a, b) => a + b); }\n"


@pytest.fixture
def problem(make_problem):
    return make_problem()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("print(Solution().firstSum([int(input())], 1))", "EOFError"),
        ("import otter\ngrader = otter.Notebook()\ngrader.check('q1')", "ModuleNotFoundError"),
        ("raise NotImplementedError", "NotImplementedError"),
        ("assert Solution().firstSum([1], 1) == 2", "AssertionError"),
        ("exit()", "SystemExit"),
        ("data = open('input.txt').read()", "FileNotFoundError"),
        ("while sys.stdin.readline() != 'q': pass", "asks for"),
        ("while sys.stdin.buffer.readline() != b'q': pass", "asks for"),
        ("class Later(Missing): pass", "NameError"),
    ],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_a_statement_that_fails_is_skipped_and_named(judged, problem, statement, cause, is_first):
    text = f"{statement}\n{RIGHT}" if is_first else f"{RIGHT}{statement}"
    judgement = judged(problem, text)
    [note] = judgement.notes
    assert (judgement.verdict, judgement.to_json()["notes"]) == (Verdict.AC, [note])
    assert note.startswith(f"solution.py:{1 if is_first else 4}: `{statement.splitlines()[0]}`")
    assert cause in note or (is_first and "Solution" in statement and "NameError" in note)


@pytest.mark.parametrize("caught", ["", " Exception", " (EOFError, ValueError)", " BaseException"])
def test_a_loop_that_asks_until_it_gets_a_number_is_skipped(judged, problem, caught):
    asks = (
        f"def ask():\n  while True:\n    try: return int(input())\n    except{caught}: print('?')\n"
    )
    judgement = judged(problem, f"{asks}n = ask()\n{RIGHT}")
    [note] = judgement.notes
    assert judgement.verdict is Verdict.AC
    assert note.startswith("solution.py:5: `n = ask()`")
    assert "asks for input again and again" in note


@pytest.mark.parametrize(
    ("text", "said", "line"),
    [
        (first_sum("return np.sum(numbers)", before="import numpy as np"), "No module named", 1),
        (first_sum("return B", before="A = 1 // 0\nB = A"), "ZeroDivisionError", 1),
        pytest.param(
            "x = 1\nclass Solution:\n    def firstSum(self, a: Lisst, k): pass",
            "Lisst",
            3,
            marks=pytest.mark.skipif(sys.version_info >= (3, 14), reason="annotations are lazy"),
        ),
    ],
)
def test_a_solution_that_needs_the_statement_is_shown_why_it_failed(
    judged, problem, text, said, line
):
    judgement = judged(problem, text)
    assert (judgement.verdict, said in judgement.message) == (Verdict.RTE, True)
    assert judgement.failure.frames[-1].line == line


@pytest.mark.parametrize(
    "statement",
    ["Solution = Solution()", "for Solution in range(3): pass", "del Solution", "sum = 0"],
)
def test_a_name_that_is_taken_afterwards_is_put_back(judged, problem, statement):
    judgement = judged(problem, first_sum("return sum(numbers[:k])") + statement)
    [note] = judgement.notes
    assert judgement.verdict is Verdict.AC
    assert f"`{statement}` takes away the name" in note


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (first_sum("return sum(numbers[:k])", before="sum = 0"), Verdict.RTE),
        (RIGHT + "def logged(f): pass\nSolution = logged(Solution)", Verdict.CE),
        (first_sum("return max") + "max = 9\ndef unused(): max(1, 2)", Verdict.AC),
        (first_sum("return f()", before="def f(): return 0") + "f = lambda: 9", Verdict.AC),
        (
            RIGHT + "".join(" " * n + "for _ in 'a':\n" for n in range(20)) + " " * 20 + "pass",
            Verdict.AC,
        ),
        (
            first_sum("try: int('x')", "except: return 9")
            + "for n in set(globals()) - {'Solution', '__builtins__'}: del globals()[n]",
            Verdict.AC,
        ),
    ],
)
def test_what_the_top_level_means_is_otherwise_kept(judged, problem, text, verdict):
    judgement = judged(problem, text)
    assert (judgement.verdict, judgement.notes) == (verdict, ())


def test_a_data_file_is_said_not_to_be_there(judged, problem):
    judgement = judged(problem, first_sum("return int(open('k.txt').read())"))
    assert (judgement.verdict, "data files" in judgement.message) == (Verdict.RTE, True)


def test_a_helpers_trial_is_skipped_too_and_a_future_import_still_comes_first(bench, problem):
    main = first_sum(
        "return total(numbers[:k])",
        before='"""Mine."""\nfrom __future__ import annotations\nfrom helper import *',
    )
    judgement = Job(
        problem, Source("a.py", main, "python", (("helper.py", "input()\ntotal = sum"),))
    ).run(bench)
    assert (judgement.verdict, judgement.notes[0][:11]) == (Verdict.AC, "helper.py:1")


def test_only_a_notebook_may_await_at_its_top_level(judged, problem):
    text = first_sum("return answer", before="import asyncio\nanswer = await asyncio.sleep(0, 9)")
    assert judged(problem, text, "lab.ipynb.py").verdict is Verdict.AC
    assert judged(problem, text).verdict is Verdict.CE


@pytest.mark.parametrize("before", ["", "from sortedcontainers import SortedList"])
def test_sorted_containers_are_there_as_on_leetcode(judged, problem, before):
    text = first_sum("return sum(SortedList(numbers[:k]))", before=before)
    assert judged(problem, text).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("text", "verdict", "said"),
    [
        (f"{FUNCTION}firstSum(JSON.parse(require('fs').readFileSync(0, 'utf8')))", Verdict.AC, ""),
        (f"const two = await 2;\nexport {FUNCTION}", Verdict.AC, ""),
        (
            "// Mine.\n'use strict';\nfunction firstSum() { return leaked = 9; }",
            Verdict.RTE,
            "leaked",
        ),
        ("const firstSum = () => 9; null.x;\nconsole.log(1);", Verdict.AC, ""),
        ("const nine = null.x;\nconst firstSum = () => nine;", Verdict.RTE, "TypeError"),
        (
            "const ask = require('prompt-sync')(); // Mine.\nif (ask()) {\n  ask();\n}\nelse {}\nconst firstSum = () => 9;",
            Verdict.AC,
            "",
        ),
        (
            "const t = [];\nfor (;;) {\n  t.push(9);\n  require('lost');\n}\nconst firstSum = () => t[0];",
            Verdict.AC,
            "",
        ),
        ("const nine = 9; null.x; // a; b\nconst firstSum = () => nine;", Verdict.AC, ""),
        (
            "const a = 4, b = null.x, // c, d\n e = 5;\nconst firstSum = () => a + e;",
            Verdict.AC,
            "",
        ),
        ("const a = 4, b = null.x;\nconst firstSum = () => b;", Verdict.RTE, "TypeError"),
        (f"require('process').exit(0);\n{FUNCTION}", Verdict.AC, ""),
        (
            f"{FUNCTION}await require('readline/promises').createInterface(process.stdin).question('');",
            Verdict.AC,
            "",
        ),
        (
            "export default (numbers) => +atob('OQ==') + new URL('http://a/').port * 1;",
            Verdict.AC,
            "",
        ),
        ("const firstSum = (a) => _.sum(a);", Verdict.RTE, "provides lodash"),
        (
            "const _ = require('lodash');\nfunction firstSum(a) { return _.sum(a); }",
            Verdict.RTE,
            "provides lodash",
        ),
        ("const firstSum = () => new MinPriorityQueue();", Verdict.RTE, "priority queues"),
    ],
)
def test_javascript(bench, problem, text, verdict, said):
    installed("javascript")
    judgement = Job(problem, Source("a.js", text, "javascript")).run(bench)
    assert (judgement.verdict, said in judgement.message) == (verdict, True), judgement.message
    assert len(judgement.notes) == ("require" in text or "null.x" in text)


def test_a_module_may_import_one_that_awaits(bench, problem):
    installed("javascript")
    main = "import { nine } from './b.mjs';\nconst firstSum = () => nine;"
    source = Source("a.mjs", main, "javascript", (("b.mjs", "export const nine = await 9;"),))
    assert Job(problem, source).run(bench).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("imported", "helper"),
    [
        ("{ nine }", "export const eight = () => 8, // Then:\n  nine = () => 9;"),
        ("{ nine }", "export const { nine } = { nine: () => 9 };"),
        ("nine", "export default function () { return 9; }"),
        ("nine, { zero }", "export default function f() { return 9; }\nexport const zero = 0;"),
        ("nine", "const f = () => 9;\nexport { f as default };"),
    ],
)
def test_every_form_of_export(bench, problem, imported, helper):
    installed("javascript")
    main = f"import {imported} from './b.mjs';\nconst firstSum = () => nine();"
    source = Source("a.mjs", main, "javascript", (("b.mjs", helper),))
    assert Job(problem, source).run(bench).verdict is Verdict.AC
