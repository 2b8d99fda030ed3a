"""Small cases of a whole program share a JVM or Node, which changes no verdict."""

import shutil
from contextlib import closing

import pytest

from judge.engine.checking import CaseRun
from judge.engine.job import Job
from judge.languages.java import language as java
from judge.languages.program import Outcome
from judge.languages.running.hosted import HostedScript
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.search.explained import ExplainedJob

CASES = ", ".join(f'{{input: "{n} 1\\n", expected: "{n + 1}\\n"}}' for n in range(1, 5))
PROBLEM = f"""\
format: 2
title: Add
kind: stdin
limits: {{time: 20s}}
groups: [{{name: all, points: 100, cases: [{CASES}]}}]
"""
JAVA = """\
import java.io.*;
import java.util.*;
public class Main {
    static int calls;
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        int a = in.nextInt(), sum = a + in.nextInt() + calls++;
        %s
    }
}
"""
SAY = "System.out.println(sum);"
READ = 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number), sum = a + b;\n'
LINES = 'const lines = require("readline").createInterface({ input: process.stdin });\n'
ADD = 'String(line).split(" ").reduce((a, b) => +a + +b)'
# Each: the program, its verdict, and whether its cases share. Only case 3 goes wrong.
PROGRAMS = {
    "java": [
        (f"{SAY} in.close(); System.out.close(); System.out.println(0);", "AC", True),
        (f"new Thread(() -> {{ for (long i = 0; i < 1e6;) i++; {SAY} }}).start();", "AC", True),
        (f"{SAY} if (a == 3) System.exit(3); if (a == 2) System.exit(0);", "RTE", False),
        (f"{SAY} if (a == 3) new Thread(() -> {{ throw new Error(); }}).start();", "RTE", True),
        ("if (a == 3) System.out.write('4'); else " + SAY, "WA", True),
        (
            f"{SAY} Runtime.getRuntime().addShutdownHook("
            'new Thread(() -> System.out.print(a == 3 ? 0 : "")));',
            "WA",
            False,
        ),
    ],
    "javascript": [
        (
            READ + "globalThis.calls = (globalThis.calls ?? 0) + 1; console.log(sum * calls)",
            "AC",
            True,
        ),
        (
            LINES + f'lines.on("line", (line) => {{ console.log({ADD}); process.exit(); }})',
            "AC",
            True,
        ),
        (f"for await (const line of process.stdin) process.stdout.write(`${{{ADD}}}`)", "AC", True),
        (READ + "try { console.log(sum); process.exit(0) } finally { console.log(0) }", "AC", True),
        (READ + "console.log(sum); if (a == 3) process.exitCode = 1", "RTE", True),
        (READ + "setTimeout(() => console.log(sum))", "AC", False),
        (
            READ + "console.log(sum); if (a == 3) setTimeout(() => Promise.reject(1), 5)",
            "RTE",
            True,
        ),
        (
            READ + 'console.log(sum); process.on("exit", () => a == 3 && console.log(0))',
            "WA",
            False,
        ),
        (READ + "if (a != 3) last = sum + 1; console.log(a == 3 ? last : sum)", "RTE", True),
    ],
}


@pytest.fixture
def shared(monkeypatch):
    """The inputs that a shared runtime answered."""
    answered, run = [], HostedScript._run_shared

    def noted(self, input):
        answered.extend([input] * bool(outcome := run(self, input)))
        return outcome

    monkeypatch.setattr(HostedScript, "_run_shared", noted)
    return answered


def judged(bench, problem, language, code):
    tool, name = ("javac", "Main.java") if language == "java" else ("node", "a.js")
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not on PATH")
    return Job(problem, Source(name, JAVA % code if language == "java" else code, language)).run(
        bench
    )


@pytest.mark.parametrize(
    ("language", "code", "verdict", "shares"),
    [(language, *each) for language, own in PROGRAMS.items() for each in own],
)
def test_the_verdict_is_that_of_a_process_for_each_case(
    bench, make_problem, shared, language, code, verdict, shares
):
    judgement = judged(bench, make_problem(PROBLEM), language, code)
    verdicts = [case.verdict for case in judgement.cases]
    assert verdicts == (["AC"] * 4 if verdict == "AC" else ["AC", "AC", verdict]), judgement.message
    assert bool(shared) == shares


def test_a_wrong_answer_in_a_shared_runtime_is_tried_again_alone(bench, make_problem, shared):
    code = READ + 'console.log(sum + (Reflect.get(Buffer, "n") ?? 0)); Reflect.set(Buffer, "n", 1)'
    assert judged(bench, make_problem(PROBLEM), "javascript", code).verdict == "AC"
    assert b"3 1\n" in shared


def test_isolation_gives_each_case_a_process(bench, make_problem, shared):
    problem = make_problem(PROBLEM + "isolation: case\n")
    assert judged(bench, problem, "javascript", READ + "console.log(sum)").verdict == "AC"
    assert not shared


@pytest.mark.parametrize(
    ("type", "by_identity"),
    [
        *((each, True) for each in ("Set<Node>", "HashMap<int[], Long>", "Set<Integer[]>")),
        *((each, False) for each in ("HashMap<>", "Map<String, Node>", "Set<List<Long>>")),
        ("LinkedHashSet<Node>", False),
    ],
)
def test_java_that_may_hash_by_identity_is_noticed(type, by_identity):
    assert bool(java._HASHES_OBJECTS.search(f"{type} seen;")) == by_identity


def test_a_program_that_is_always_wrong_seldom_shares(bench, make_problem, shared):
    problem = make_problem(PROBLEM.replace("points: 100", "points: 100, scoring: each"))
    assert len(judged(bench, problem, "javascript", "console.log(0)").cases) == 4
    assert shared == [b"2 1\n", b"4 1\n"]


def test_growth_is_timed_in_new_runtimes(bench, make_problem, monkeypatch):
    monkeypatch.setattr(ExplainedJob, "_can_search", True)
    monkeypatch.setattr("judge.search.endless.endless_input", lambda *_: None)
    monkeypatch.setattr("judge.search.growth.growth_of", lambda *given: given[2].may_share)
    problem, source = make_problem(PROBLEM), Source("a.py", "", "python")
    slow = CaseRun(Outcome(Verdict.TLE, finished=True), Verdict.TLE, 0, "")
    with closing(bench.program(problem, source, shares=True)) as program:
        assert ExplainedJob(problem, source).explain_slowness(bench, program, None, slow) is False
