"""A shared process and a fresh one agree."""

import ast

import pytest
from languages.polyglot import installed
from msgspec.structs import replace
from samples import FIRST_SUM, ROOT, first_sum

from judge.engine.job import Job
from judge.engine.samples import samples_of
from judge.engine.workbench import Workbench
from judge.languages.python.inside import state
from judge.model.case import blob_size
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.sandbox.launcher import Sandbox

TWO_CASES = FIRST_SUM + "  - {args: {numbers: [2], k: 1}, expected: 2}\n"
FUNCTION_PROBLEMS = [
    path.parent
    for folder in ("problems", "examples/problems")
    for path in sorted((ROOT / folder).glob("*/problem.yaml"))
    if "\nsignature:" in path.read_text()
]


@pytest.mark.parametrize(
    ("before", "changed", "change"),
    [
        ("from decimal import *", "getcontext().prec == 60", "getcontext().prec = 60"),
        ("import decimal", "decimal.DefaultContext.prec == 60", "decimal.DefaultContext.prec = 60"),
        ("", "sys.getrecursionlimit() == 10**6", "sys.setrecursionlimit(10**6)"),
        ("", "math.pi == 3", "math.pi = 3"),
        ("from collections import Counter as C", "hasattr(C, 'top')", "C.top = 1"),
        ("import os", "'SEEN' in os.environ", "os.environ['SEEN'] = ''"),
        ("", "'z' in sys.path", "sys.path.append('z')"),
        ("def change(module): module.pi = 3", "math.pi == 3", "change(math)"),
        ("import gc", "not gc.isenabled()", "gc.disable()"),
        ("import logging", "logging.root.level == 1", "logging.root.setLevel(1)"),
        ("import builtins", "len([]) == 1", "builtins.len = lambda _: 1"),
    ],
)
def test_what_a_case_changes_by_accident_helps_no_later_one(
    judged, make_problem, before, changed, change
):
    """The second answer is right only after the first case's change, so a retry cannot mask it."""
    text = first_sum(f"if k == 1: return 2 * ({changed})", change, "return 9", before=before)
    judgement = judged(make_problem(TWO_CASES), text)
    assert [case.verdict for case in judgement.cases] == [Verdict.AC, Verdict.WA]
    assert judgement.failure.got == 0


def test_nor_does_a_default_that_java_sets(bench, make_problem):
    installed("java")
    text = """class Solution { int firstSum(int[] numbers, int k) {
        if (k == 1) return Locale.getDefault() == Locale.GERMANY ? 2 : 0;
        Locale.setDefault(Locale.GERMANY); return 9; } }"""
    assert Job(make_problem(TWO_CASES), Source("a.java", text, "java")).run(bench).failure.got == 0


def test_nor_does_what_javascript_sets_on_nodes_objects(bench, make_problem):
    installed("javascript")
    text = "function firstSum(_, k) { if (k == 1) return console.two ?? 0; console.two = 2; return 9; }"
    source = Source("a.js", text, "javascript")
    assert Job(make_problem(TWO_CASES), source).run(bench).failure.got == 0


def test_usual_sources_share_their_process():
    template = """
import math, os, random, re, sys
from typing import List
sys.setrecursionlimit(10**6)
ListNode.__lt__ = lambda a, b: a.val < b.val
def f(self, count, grid):
    self.seen, count[0], grid[0][0], copy = 1, 2, 3, []
    copy[:] = grid
if __name__ == '__main__':
    import unittest.mock, logging
    out = open(os.environ['OUTPUT_PATH'], 'w')
"""
    texts = [template, *(path.read_text() for path in ROOT.glob("submissions/*/accepted/*.py"))]
    assert [text for text in texts if state.may_leak(ast.parse(text))] == []


@pytest.mark.parametrize(
    "draw",
    [
        "random.Random().random()",
        "random.seed() or random.random()",
        "random.SystemRandom().random()",
    ],
)
def test_lots_fall_the_same_way_in_every_run(judged, make_problem, draw):
    text = first_sum(f"print({draw}, {draw})", "return 9 if k == 2 else 0")
    runs = [judged(make_problem(TWO_CASES), text) for _ in range(2)]
    (printed,) = {each for run in runs for each in (run.printed, run.failure.printed)}
    assert len(set(printed.split())) == 2


@pytest.fixture(scope="module")
def own_bench(own_folders):
    """It is given cut test sets, which no other test must see."""
    with Workbench(Sandbox()) as bench:
        yield bench


@pytest.mark.parametrize(
    ("folder", "language"),
    [pytest.param(folder, "python", id=folder.name) for folder in FUNCTION_PROBLEMS]
    + [(folder, name) for folder in FUNCTION_PROBLEMS[:2] for name in ("java", "javascript")],
)
def test_every_sample_gets_the_same_verdicts_either_way(bench, own_bench, folder, language):
    installed(language)
    problem = load_problem(folder)
    quick = {Verdict.AC, Verdict.WA, Verdict.RTE}
    samples = [s.source for s in samples_of(problem) if quick.issuperset(s.expected[:1])]
    sources = [each for each in (*problem.references, *samples) if each.language == language]
    assert sources
    tests = bench.test_set(problem)
    # A process for each case is dear, and more so for a runtime that starts slowly.
    small = [case for case in tests.cases if blob_size(case.input) < 2000]
    step = -(-len(small) // (8 if language == "python" else 3))
    both = problem, replace(problem, isolate_cases=True)
    for each in both:
        own_bench.adopt(each, replace(tests, cases=tuple(small[::step])))
    for source in sources:
        shared, fresh = (Job(each, source, all_cases=True).run(own_bench) for each in both)
        assert [c.verdict for c in shared.cases] == [c.verdict for c in fresh.cases] != []
        assert (shared.score, shared.message) == (fresh.score, fresh.message), source.name
