"""Python sources, as students write them, are judged on their merit."""

import os
import sys

import pytest
from msgspec.structs import replace
from samples import FIRST_SUM, RIGHT, first_sum

import judge
from judge.engine.job import Job
from judge.languages.python.starter import starter
from judge.languages.sources import read_source
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.source import Source

ANSWER = "return sum(numbers[:k])"
DOWN = "def down(n): return 0 if n == 0 else 1 + down(n - 1)"
STDIN = "format: 1\ntitle: Add\nkind: stdin\nexamples: [{input: 4 5, expected: 9}]\n"


@pytest.fixture
def problem(make_problem):
    return make_problem(FIRST_SUM.replace("time: 1s", "time: 10s"))


@pytest.mark.parametrize(
    "text",
    [
        "class Solution:\n def firstSum(self, numbers: List[int], k: Optional[int]) -> int:\n"
        "  q = deque(numbers); heapq.heapify(h := []); heappush(h, inf); Counter(q).most_common()\n"
        "  collections.defaultdict(int); bisect.bisect_left([], 0); bisect_left([], 0); pow(2, 2, 3)\n"
        "  return cache(lambda: reduce(add, islice(q, k)) * math.gcd(1, randint(1, 1)))()",
        first_sum("print('debug', numbers, '\\0\\x1b[2J\\udc80')", ANSWER),
        RIGHT + "if __name__ == '__main__':\n    print(Solution().firstSum(input(), 1))\n",
        first_sum("assert down(100_000)", ANSWER, before=DOWN),
        first_sum("assert down(100_000)", ANSWER, before=f"@cache\n{DOWN}"),
        first_sum(
            "assert down(8000)",
            ANSWER,
            before="def down(n): return n == 0 or any(down(m) for m in [n - 1])",
        ),
        first_sum(
            "assert down(5000)", ANSWER, before=f"import sys\nsys.setrecursionlimit(50)\n{DOWN}"
        ),
        first_sum(
            "import threading; threading.stack_size(512 << 20); sys.setrecursionlimit(10**6); out = []",
            "t = threading.Thread(target=lambda: out.append(down(100_000) and sum(numbers[:k])))",
            "t.start(); t.join(); return out[0]",
            before=f"@cache\n{DOWN}",
        ),
        first_sum(
            ANSWER,
            before="import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 29, resource.getrlimit(resource.RLIMIT_STACK)[1]))",
        ),
        first_sum(
            "return Total(sum(numbers[:k])).value",
            before="from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\nclass Total:\n    value: int",
        ),
        first_sum("import asyncio", "return asyncio.run(asyncio.sleep(0, sum(numbers[:k])))"),
        first_sum(
            "print('hi')",
            ANSWER,
            before="import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
        ),
        "class Solution:\n @staticmethod\n def firstSum(a, b): return sum(a[:b])",
        "class Base:\n def firstSum(self, a, b, c=0): return sum(a[:b])\nclass Solution(Base): pass",
    ],
)
def test_accepted(judged, problem, text):
    judgement = judged(problem, text)
    assert judgement.verdict is Verdict.AC, judgement.message


def test_every_module_of_the_standard_library_imports(bench, problem):
    """Those that import here at all. Some open a browser or a window when they are imported."""
    names = sorted(sys.stdlib_module_names - {"antigravity", "this", "idlelib", "turtledemo"})
    text = first_sum(
        f"for name in {names}:",
        "    try: __import__(name)",
        "    except Exception: print(name)",
        ANSWER,
        before="import warnings; warnings.simplefilter('ignore')",
    )
    guarded, unguarded = (judge.judge_source(problem, text, unsafe=each) for each in (False, True))
    assert (guarded.verdict, guarded.printed) == (Verdict.AC, unguarded.printed)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("bom.py", RIGHT.encode("utf-8-sig")),
        ("crlf.py", RIGHT.replace("\n", "\r\n").encode()),
        ("mac.py", RIGHT.replace("\n", "\r").encode()),
        ("wide.py", RIGHT.replace("\n", "\r\n").encode("utf-16")),
        ("wide-unmarked.py", RIGHT.encode("utf-16-be")),
        ("windows.py", f"# café – naïve\n{RIGHT}".encode("cp1252")),
        ("declared.py", ("# coding: gbk\n" + first_sum("return 8 + len('中')")).encode("gbk")),
        ("Zoë's solution (1).PY", RIGHT.encode()),
        ("random.py", first_sum("import random", "return random.choice([9])").encode()),
    ],
)
def test_files_as_they_are_saved(bench, problem, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert Job(problem, read_source(tmp_path / name)).run(bench).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.py", b"\x7fELF\x02\x01\x00\x00\x00\x01" * 9, "binary"),
        ("a.py", b"%PDF-1.7\n", "binary"),
        ("a.py", b"#" * (2 << 20), "larger than"),
        ("a.cobol", b"x", "unknown language"),
    ],
    ids=["program", "document", "oversized", "language"],
)
def test_what_is_no_source_is_refused(tmp_path, name, data, said):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}: .*{said}"):
        read_source(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "expected a class Solution, but found no class"),
        (RIGHT.replace("Solution", "solution"), "found solution; rename it to Solution"),
        (RIGHT.replace("firstSum", "first_sum"), "found first_sum; rename it to firstSum"),
        (RIGHT.replace("firstSum", "solve"), "found only solve"),
        (RIGHT.replace("self, ", ""), "found firstSum(numbers, k); a method needs self"),
        (RIGHT.replace(", k)", ")"), "expected firstSum(self, numbers, k), but found"),
        ("def firstSum(numbers, k): pass", "put the function inside the class"),
        ("class Solution: pass\ndef firstSum(self, numbers, k): pass", "found it outside; indent"),
        (RIGHT + "    def __init__(self, numbers): pass", "expected __init__(self), but found"),
        ("x = " + "(" * 5000 + ")" * 5000, "SyntaxError"),
        ("x = " + "-" * 200_000 + "1", "Error"),
    ],
    ids=range(11),
)
def test_compile_errors_say_what_was_expected_and_found(judged, problem, text, said):
    judgement = judged(problem, text)
    assert (judgement.verdict, judgement.score, judgement.cases) == (Verdict.CE, 0, ())
    assert said in judgement.message


def test_a_syntax_error_shows_its_line(judged, problem):
    (frame,) = judged(problem, first_sum("x = 1", "if x"), name="mine.py").frames
    assert (frame.file, frame.line, frame.text) == ("mine.py", 4, "if x")


def test_a_crash_shows_the_students_frames_and_no_others(judged, problem):
    text = first_sum(
        "print('here')",
        "return helper()",
        before="import json\ndef helper(): return json.loads('{')",
    )
    failure = judged(problem, text, name="dir/mine.py").failure
    assert [(f.file, f.line, f.function, f.text) for f in failure.frames] == [
        ("mine.py", 6, "firstSum", "return helper()"),
        ("mine.py", 2, "helper", "def helper(): return json.loads('{')"),
    ]
    assert (failure.message.partition(":")[0], failure.printed) == ("JSONDecodeError", "here\n")


def test_a_crash_in_a_thread_is_the_cause_that_is_shown(judged, problem):
    text = first_sum("t = threading.Thread(target=lambda: 1 // 0)", "t.start(); t.join()")
    assert judged(problem, text).message.startswith("ZeroDivisionError")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sum(numbers[:k])", "did you forget to return?"),
        ("return 9.0", "9.0, a floating-point number, but should be of type int"),
        ("return '9'", '"9", a string, but should be of type int'),
        ("return True", "true, a boolean"),
        ("return {9}", "returned a value of type set"),
        ("return inf", "returned inf"),
        ("return 8", "expected 9, got 8"),
    ],
)
def test_wrong_answers_are_explained(judged, problem, line, said):
    judgement = judged(problem, first_sum(line))
    assert judgement.verdict is Verdict.WA
    assert said in judgement.message


def test_hashes_and_lots_are_the_same_each_time(problem):
    text = first_sum("print(hash('a'), random.random())", ANSWER)
    assert len({judge.judge_source(problem, text).printed for _ in range(2)}) == 1


def test_a_solution_may_span_files(bench, problem):
    files = (
        ("helper.py", "from deep.part import total"),
        ("deep/part.py", "total = sum"),
        ("broken.py", "if"),
    )
    source = Source(
        "main.py",
        first_sum("return helper.total(numbers[:k])", before="import helper"),
        "python",
        files,
    )
    assert Job(problem, source).run(bench).verdict is Verdict.AC
    assert Job(problem, replace(source, companions=())).run(bench).verdict is Verdict.RTE


@pytest.mark.parametrize(
    "text",
    [
        "print(sum(map(int, input().split())))",
        "import sys\nsys.stdout.buffer.write(b'%d' % sum(map(int, sys.stdin.buffer.read().split())))",
        "print(sum(map(int, open(0).read().split())), file=open(1, 'w'))",
        "out = open(1, 'w', closefd=False)\nout.write(str(sum(map(int, input().split()))))",
        "import os\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())))",
        "if __name__ == '__main__':\n    print(9, end='')\n    exit()\nprint(1)",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print(9))).start()",
        "import atexit, sys\natexit.register(print, 9)\nprint('debug', file=sys.stderr)",
    ],
)
def test_scripts_read_and_write_in_the_usual_ways(judged, make_problem, text):
    judgement = judged(make_problem(STDIN), text)
    assert judgement.verdict is Verdict.AC, judgement.message


def test_a_script_that_fails_after_a_right_answer_has_failed(judged, make_problem):
    problem = make_problem(STDIN)
    assert judged(problem, "print(9)\nraise SystemExit(3)").message == "exited with status 3"
    assert judged(problem, "print(9)\n1 // 0").failure.frames[0].line == 2


def test_a_package_needs_the_problems_leave(judged, make_problem):
    pytest.importorskip("numpy")
    text = first_sum(
        "assert 'numpy' in sys.modules",
        "import numpy.linalg, numpy.fft",
        "return numpy.sum(numbers[:k])",
    )
    assert judged(make_problem(FIRST_SUM + "packages: [numpy]\n"), text).verdict is Verdict.AC
    assert "No module" in judged(make_problem(), first_sum("import numpy")).message
    other = judged(make_problem(FIRST_SUM + "packages: [numpy]\n"), first_sum("import click"))
    assert other.message.startswith("ModuleNotFoundError: No module named 'click'")
    missing = judged(make_problem(FIRST_SUM + "packages: [not_installed_here]\n"), RIGHT)
    assert (missing.verdict, "pip install" in missing.message) == (Verdict.JE, True)


def test_starter_code_is_no_compile_error(judged, problem):
    assert "forget to return" in judged(problem, starter(problem.kind.signature)).message


def test_a_python_without_memfd_can_judge(make_problem, monkeypatch, tmp_path):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    assert (
        judge.judge_source(make_problem(STDIN), "print(eval(input().replace(' ', '+')))").score
        == 100
    )
