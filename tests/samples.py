"""A small problem and its solutions, for the tests that need any problem at all."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[1]

FIRST_SUM = """\
format: 1
title: Sum of the first k
signature:
  class: Solution
  method: firstSum
  params: {numbers: "int[]", k: int}
  returns: int
limits: {time: 1s, memory: 256MiB}
examples:
  - args: {numbers: [4, 5, 6], k: 2}
    expected: 9
"""
CONSTRAINED = (
    FIRST_SUM
    + """\
reference: solution.py
constraints:
  numbers: {length: 1..1000, each: -100..100}
  k: 1..len(numbers)
"""
)


def first_sum(*lines, before=""):
    """A solution whose method has these lines."""
    body = "".join(f"        {line}\n" for line in lines)
    return f"{before}\nclass Solution:\n    def firstSum(self, numbers, k):\n{body}".lstrip("\n")


RIGHT = first_sum("return sum(numbers[:k])")


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def shaped(params, constraints, validator=None, count=None):
    """`write_problem`'s arguments for a function `f` whose answer is its arguments' length."""
    spec = (
        f"format: 1\ntitle: Shapes\nreference: solution.py\nconstraints: {constraints}\n"
        f"signature: {{method: f, params: {json.dumps(params)}, returns: int}}\n"
    )
    if count:
        spec += f"groups: [{{name: tests, generate: [{{call: constraints, count: {count}}}]}}]\n"
    files = {
        "solution_py": "def f(*args): return sum(len(a) for a in args if type(a) in (list, str))"
    }
    if validator:
        return {"spec": spec + "validator: validator.py\n", "validator_py": validator, **files}
    return {"spec": spec, **files}
