"""A notebook that runs in Jupyter or Colab is judged on its solution."""

import json
import tracemalloc

import pytest
from downloads import notebook

from judge.engine.job import Job
from judge.model.errors import InputError
from judge.submission.picking import pick_solution

FUNCTION = """
format: 1
title: Doubling
signature: {method: twice, params: {n: int}, returns: int}
limits: {time: 300ms}
examples: [{args: {n: 4}, expected: 8}]
"""
METHOD = FUNCTION.replace("method:", "class: Solution, method:")
PROGRAM = 'format: 1\ntitle: Doubling\nkind: stdin\nexamples: [{input: "4", expected: "8"}]\n'
RIGHT = "def twice(n):\n    return 2 * n"
BY_K = "def twice(n):\n    return K * n"
CLASS = "class Solution:\n    def twice(self, n):\n        return 2 * n"

WORKING = {
    "line magics": (
        '%matplotlib inline\n!pip install "it\'s" (x \\\n  numpy\nif True:\n    %cd ..\nK = 2',
        BY_K,
    ),
    "captured commands": ("names = !ls\nhere, _ = 1, 2\nfolder = %pwd\nK = 2 + len(names)", BY_K),
    "help": ("len?\nstr.join??\n?print\nK = 2", BY_K),
    "what only looks like an escape": (
        "K = (7\n% 5)\nK = K \\\n% 9\ntext = '''\n%d?\n!'''\nK += (K\n!= 2) + (text != '\\n%d?\\n!')",
        BY_K,
    ),
    "timed statements": ("%time J = 1\nK = %time J + 1\n%timeit K = 0", BY_K),
    "cell magics that run their body": (f"\n%%capture out\n%%time\n{RIGHT}",),
    "cell magics that do not": ("K = 2", "%%bash\nK=3", "%%timeit\nK = 4", "%%html\n<p>", BY_K),
    "commands without a percent sign": (
        "pip install numpy",
        "ls -l",
        "pwd",
        "time = 2",
        "K = time",
        BY_K,
    ),
    "an indented cell": ("  K = 1\n  K += 1", BY_K),
    "a pasted session": (">>> def twice(n):\n...     return 2 * n",),
    "colab": (
        "from google.colab import drive, files\ndrive.mount('/content/drive')",
        "#@title Set up\n%%capture\nfor name in files.upload():\n    pass\nK = 2  #@param",
        BY_K,
    ),
    "display within the solution": (
        "from IPython.display import clear_output, HTML\nget_ipython().system('ls')",
        "def twice(n):\n    clear_output(wait=True)\n    display(HTML('<p>'))\n    return 2 * n",
    ),
    "trials": (
        RIGHT,
        "answer = twice(int(input())); x = 1\nassert answer == 99",
        "def check():\n    assert twice(1) == 3\ncheck()",
    ),
    "a trial's names, used again": (
        "def twice(n):\n    return 0",
        "for i in range(2):\n    n = 1 // twice(i)\nn += 1\nprint(n)",
        "n = 2\nSTEPS = []\nfor i in range(n):\n    STEPS.append(1)",
        "def twice(m):\n    return len(STEPS) * m",
    ),
    "a table made by an earlier version": (
        RIGHT,
        "TABLE = [twice(n) for n in range(9)]",
        "def twice(n):\n    return TABLE[n]",
    ),
    "a table filled by a function": (
        "TABLE = {}\ndef fill():\n    global K\n    for n in range(9):\n        TABLE[n] = K = n",
        "fill()",
        "def twice(n):\n    return TABLE[n] * K // 4",
    ),
    "slow work on another question": (
        "import time\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)",
        "%%time\nbig = fib(36)\nprint(big)\ntime.sleep(2)\nsum(range(10**8))",
        "big = [0] * 10**8",
        RIGHT,
    ),
    "redefinitions": (
        "def twice(n):\n    return 0",
        "def second(n):\n    return 2 * n",
        "twice = second",
    ),
    "names taken for other uses afterwards": (
        "def twice(n):\n    return sum([n, n])",
        "sum = 0\ntwice = 2 * 21",
    ),
    "broken cells": (
        "half a thought (",
        RIGHT,
        "def later(:\n    pass",
        "return 1",
    ),
    "what only the top of a cell allows": (
        "K = 2",
        "from __future__ import annotations\nglobal K\ndef twice(n: Unknown):\n    return K * n",
    ),
    "a cell too large to parse": (f"DATA = [{'2,' * 40_000}]\nK = DATA[0]", BY_K),
}
WORKING_CLASSES = {
    "another question's class": (CLASS, "class Solution:\n    def other(self):\n        pass"),
    "a class spread over cells": (
        "class Solution:\n    @classmethod\n    def fill(cls):\n        cls.steps = [1 for _ in 'ab']",
        "def twice(self, n):\n    return sum(self.steps) * n\nSolution.twice = twice",
        "Solution.fill()\ns = Solution()\nassert s.twice(1) == 3",
    ),
}
WORKING_PROGRAMS = {
    "imports that it never uses, and a later question": (
        "import absent as np\nimport matplotlib.pyplot as plt",
        "print(2 * int(input()))",
        "def later():\n    raise NotImplementedError\nlater()",
    ),
    "an answer that is written indirectly": (
        "import sys, threading\nsay = sys.stdout.write\nn = int(input())",
        "def main():\n    say(str(2 * n))\nthread = threading.Thread(target=main)",
        "thread.start()",
    ),
    "a program that awaits": ("async def main():\n    print(2 * int(input()))", "await main()"),
    "a program": (
        "import otter\ngrader = otter.Notebook()\nfrom google.colab import drive\ndrive.mount('x')",
        "ls",
        "n = int(input())\ndisplay(n)",
        "print(a thought",
        "print(2 * n)\ngrader.check('q1')",
    ),
}


@pytest.fixture
def judged(bench, make_problem):
    def judge(text, spec=FUNCTION):
        problem = make_problem(spec)
        return Job(problem, pick_solution({"lab.ipynb": text.encode()}, problem.target)).run(bench)

    return judge


@pytest.mark.parametrize("name", WORKING | WORKING_CLASSES | WORKING_PROGRAMS)
def test_it_is_judged_on_its_solution(judged, name):
    spec = FUNCTION if name in WORKING else METHOD if name in WORKING_CLASSES else PROGRAM
    judgement = judged(notebook(*(WORKING | WORKING_CLASSES | WORKING_PROGRAMS)[name]), spec)
    assert (judgement.verdict, judgement.message) == ("AC", "")
    dropped = "lab.ipynb: cell 3 has code that the output does not need, so that was left out"
    assert judgement.notes == (dropped,) * (
        name == "imports that it never uses, and a later question"
    )


@pytest.mark.parametrize(
    ("cells", "verdict", "note"),
    [
        ((RIGHT, "def twice(n)"), "AC", "cell 2 defines twice but is not valid Python"),
        (("K = 2", BY_K, "K = 5"), "WA", "cell 3 defines K again"),
        (
            ("def f(n): return 2 * n\ndef twice(n): return f(n)", "def f(n): return 0"),
            "WA",
            "cell 2 defines f again",
        ),
    ],
)
def test_a_cell_that_may_have_changed_the_verdict_is_named(judged, cells, verdict, note):
    judgement = judged(notebook(*cells))
    assert judgement.verdict == verdict
    assert [each.startswith(f"lab.ipynb: {note}") for each in judgement.notes] == [True]


def test_a_program_that_fails_before_its_last_output_is_not_excused(judged):
    assert judged(notebook("print(2 * int(input()))", "1 / 0", "print()"), PROGRAM).verdict == "RTE"


@pytest.mark.parametrize(
    ("spec", "cells", "line"),
    [
        (FUNCTION, ("x = (", "def twice(n)\n    return 2 * n"), "def twice(n)"),
        (FUNCTION, ("def f(n:\n    return 2 * n", "def twice(n):\n    return f(n)"), "def f(n:"),
        (PROGRAM, ("n = int(input())", "print 2 * n"), "print 2 * n"),
    ],
)
def test_a_broken_cell_that_the_solution_needs_is_its_error(judged, spec, cells, line):
    judgement = judged(notebook(*cells), spec)
    assert (judgement.verdict, judgement.frames[0].text) == ("CE", line)


@pytest.mark.parametrize(
    "lines", [["def twice(n):\n", "  return 2 * n"], ["def twice(n):", "  n *= 2", "  return n"]]
)
def test_old_formats_are_read(judged, lines):
    cells = [{"cell_type": "heading", "source": "x"}, {"cell_type": "code", "input": lines}]
    assert judged(json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]})).verdict == "AC"


def test_what_a_plot_left_in_the_outputs_does_no_harm(judged):
    saved = json.loads(notebook('def twice(n):\n    return n * len("NaN"[1:])'))
    saved["cells"][1]["outputs"] = [{"data": [float("nan"), float("-inf"), 'a \\" NaN']}]
    assert judged(json.dumps(saved, indent=1)).verdict == "AC"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not a notebook that can be read"),
        ("[" * 100_000, "not a notebook that can be read"),
        (
            '{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}',
            "a notebook in R, not Python",
        ),
        (notebook(f"x = [{'1,' * 1_500_000}]"), "holds more than 1 MiB"),
    ],
    ids=["cut short", "nested", "another language", "too large"],
)
def test_what_cannot_be_used_is_refused_before_it_is_parsed(make_problem, text, message):
    problem, data = make_problem(FUNCTION), text.encode()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"lab.ipynb: {message}"):
            pick_solution({"lab.ipynb": data}, problem.target)
        assert tracemalloc.get_traced_memory()[1] < 30 << 20
    finally:
        tracemalloc.stop()
