"""Making large arguments and sending a large answer are the judge's work, up to a bound."""

import json

import pytest
from languages.polyglot import method, params, prepare
from msgspec.structs import replace

from judge.languages.running import stages
from judge.model.judgement import Verdict
from judge.model.limits import MIB, Limits
from judge.values.signature import Signature

SAME = {
    "python": "def f(a): return a",
    "java": "class S { TYPE f(TYPE a) { return a; } }",
    "cpp": "TYPE f(TYPE& a) { return std::move(a); }",
    "javascript": "const f = (a) => a;",
}
TYPES = {"cpp": {"ListNode": "ListNode*", "int[][]": "vector<vector<int>>"}}
VALUES = {"ListNode": [7] * 300_000, "int[][]": [[1, 2, 3]] * 100_000}
LIMITS = Limits(time=0.05, memory=256 * MIB)


@pytest.fixture
def generous(monkeypatch):
    """So that no test here depends on how fast the machine is."""
    monkeypatch.setattr(stages, "_SECONDS_A_VALUE", 1e-4)


@pytest.mark.parametrize("kind", VALUES)
@pytest.mark.parametrize("language", SAME)
def test_it_is_not_the_solutions_time(bench, generous, monkeypatch, language, kind):
    text = SAME[language].replace("TYPE", TYPES.get(language, {}).get(kind, kind))
    value = json.dumps(VALUES[kind], separators=(",", ":")).encode()
    signature = Signature(None, (method("f", kind, a=kind),))
    with prepare(bench.sandbox, language, text, signature, replace(LIMITS, time=20)) as program:
        staged = program.run(b"[%b]" % value, len(value))
        program.restart()
        monkeypatch.setattr(stages, "LARGE_BYTES", 1 << 30)
        whole = program.run(b"[%b]" % value, len(value))
    assert staged.answer == whole.answer == value
    assert staged.cpu < whole.cpu / 2


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "python",
            "class C:\n    def __init__(self, a): self.a = a\n    def at(self, i): return self.a[i]",
        ),
        ("java", "class C { int[] a; C(int[] a) { this.a = a; } int at(int i) { return a[i]; } }"),
        (
            "cpp",
            "struct C { vector<int> a; C(vector<int> a) : a(a) {} int at(int i) { return a[i]; } };",
        ),
        ("javascript", "class C { constructor(a) { this.a = a; } at(i) { return this.a[i]; } }"),
    ],
)
def test_a_large_run_of_calls_is_answered(bench, language, text):
    signature = Signature("C", (method("at", "int", i="int"),), params(a="int[]"))
    arguments = [list(range(30_000)), [["at", n] for n in range(0, 30_000, 3)]]
    with prepare(bench.sandbox, language, text, signature) as program:
        outcome = program.run(json.dumps(arguments).encode())
    assert json.loads(outcome.answer) == list(range(0, 30_000, 3))


SPIN = "while time.process_time() < 20: pass"
NEXT = "os.write(4, b'next null\\n'); os.read(3, 99)"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"def f(a):\n    {SPIN}", Verdict.TLE),
        (f"def f(a):\n    {NEXT}\n    {SPIN}", Verdict.TLE),
        (
            f"def f(a):\n    {NEXT}\n    while time.process_time() < 0.6: pass\n    os.write(4, b'ok 0\\n'); os.read(3, 1)",
            Verdict.TLE,
        ),
        (f"def f(a):\n    {NEXT}; {NEXT}", Verdict.RTE),
        ("def f(a): return len(b'x' * (300 << 20))", Verdict.MLE),
        (f"def f(a):\n    {NEXT}\n    return len(b'x' * (300 << 20))", Verdict.MLE),
        ("def f(a): return a[len(a)]", Verdict.RTE),
    ],
)
def test_the_solutions_own_work_counts_wherever_it_is_moved(bench, text, verdict):
    signature = Signature(None, (method("f", "int", a="int[]"),))
    limits = (
        replace(LIMITS, time=0.3, overtime=0.5)
        if verdict is Verdict.TLE
        else replace(LIMITS, time=20)
    )
    with prepare(bench.sandbox, "python", f"import os\n{text}", signature, limits) as program:
        assert program.run(json.dumps([[0] * 100_000]).encode(), 1).verdict is verdict


def test_a_crash_on_a_large_case_is_named(bench):
    signature = Signature(None, (method("f", "int", a="int[]"),))
    text = "int f(vector<int>& a) {\n  return *(volatile int*)(long)a[0]; }"
    with prepare(bench.sandbox, "cpp", text, signature) as program:
        outcome = program.run(json.dumps([[0] * 100_000]).encode(), 1)
    assert (outcome.kind, outcome.frames[-1].line) == ("SIGSEGV", 2)


@pytest.mark.parametrize(
    ("kind", "made", "right", "wrong"),
    [
        ('signature: {method: f, params: {input: "int[]"}, returns: "int[]"}', "[7] * 90_000", "def f(a): return a", "def f(a): return a[1:]"),
        ("kind: stdin", "'7 ' * 90_000", "print(input())", "print(input()[2:])"),
    ],
    ids=["function", "stdin"],
)  # fmt: skip
def test_a_problems_own_validator_and_checker_take_a_large_case(
    judged, make_problem, kind, made, right, wrong
):
    problem = make_problem(
        f"format: 1\ntitle: T\n{kind}\nlimits: {{time: 20s}}\nreference: s.py\ngenerator: g.py\n"
        "validator: v.py\nchecker: c.py\ngroups: [{name: large, generate: [large]}]",
        s_py=right,
        g_py=f"def large(rng): return {{'input': {made}}}",
        v_py="def validate(input): assert len(input) >= 90_000",
        c_py="def check(args, expected, got): return len(expected) == len(got)",
    )
    assert [judged(problem, text).verdict for text in (right, wrong)] == ["AC", "WA"]
