"""A name that the judge imported for a solution is pointed out only where it looks like a slip."""

import pytest

from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.search.explained import ExplainedJob

SUM = """
format: 1
title: Sum
signature: {method: total, params: {numbers: "int[]"}, returns: int}
examples: [{args: {numbers: [4, 5]}, expected: 9}]
"""
ECHO = "format: 1\ntitle: Echo\nkind: stdin\nexamples: [{input: '1', expected: '1'}]\n"


@pytest.fixture
def explained(bench):
    return lambda problem, text: ExplainedJob(problem, Source("a.py", text, "python")).run(bench)


@pytest.mark.parametrize(
    ("body", "origin"),
    [
        ("return count", "itertools.count"),
        ("return sum(numbers) + count", "itertools.count"),
        ("return 9 if len(numbers) == index else 0", "operator.index"),
        ("return 1 + count(numbers[0])", "itertools.count"),
        ("return len(digits)", "string.digits"),
        ("return sum(e for x in numbers)", "math.e"),
        ("return len(string)", "the module string"),
        ("product.append(1)", "itertools.product"),
        ("return len(digits)\ndef other(n):\n    digits = str(n)", "string.digits"),
        ("return len(list(merge([], [])))\nclass A:\n    def merge(self): pass", "heapq.merge"),
    ],
)
def test_a_slip_is_named(explained, make_problem, body, origin):
    judgement = explained(make_problem(SUM), f"def total(numbers):\n    {body}\n")
    assert judgement.verdict in (Verdict.WA, Verdict.RTE)
    assert "On line 2 of a.py" in judgement.message
    assert f"is not defined or imported.\nSo it is {origin}," in judgement.message


@pytest.mark.parametrize(
    "body",
    [
        "return reduce(add, numbers, 1)",
        "return min(inf, gcd(*numbers), math.floor(pi), len(ascii_lowercase))",
        "count = 0\n    return count + numbers.count(4)",
        "return sum(index for index, e in enumerate(numbers))",
        "return deque(numbers).top()",
        "rows: List[deque[int]] = defaultdict(deque)\n    return next(count(1))",
        "heappush(numbers, None)",
        "from itertools import count\n    return count",
        "return {'+': add, '-': sub}['-'](*sorted(numbers, key=neg))",
        "return (lambda mean: mean + 1)(1)",
    ],
)
def test_honest_use_is_not(explained, make_problem, body):
    judgement = explained(make_problem(SUM), f"def total(numbers):\n    {body}\n")
    assert judgement.verdict in (Verdict.WA, Verdict.RTE)
    assert "imported" not in judgement.message


def test_a_whole_program_is_told_too_and_under_strict_gets_nothing(explained, make_problem):
    assert "itertools.count" in explained(make_problem(ECHO), "print(count)").message
    text = "print(math.floor(1.5))"
    assert explained(make_problem(ECHO), text).verdict is Verdict.AC
    judgement = explained(make_problem(ECHO + "strict: true\n", name="strict"), text)
    assert (judgement.verdict, "add 'import math'" in judgement.message) == (Verdict.RTE, True)


def test_a_hidden_failure_gets_a_note_that_owes_nothing_to_it(explained, make_problem):
    problem = make_problem(SUM + "groups: [{name: g, cases: [{args: {numbers: []}, expected: 0}]}]")
    text = "def total(numbers):\n    return sum(numbers) or {}"
    assert "itertools.count" in explained(problem, text.format("count")).notes[0]
    assert explained(problem, text.format("count(1)")).notes == ()
