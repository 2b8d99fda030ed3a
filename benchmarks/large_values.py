"""A function case with a million numbers, against the fastest plain way to read them.

Our side is the whole of one case in a harness that is up: sending, reading, calling and checking.
The other is a program that times its own reading of the same numbers from a file, by hand and with
no checks; for an answer, it also prints them.
"""

import random
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from measuring import report, seconds, side_by_side
from msgspec import json

from judge.engine.checking import attempt_once
from judge.engine.workbench import Workbench
from judge.model.case import Case
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.sandbox.launcher import Sandbox

NUMBERS = random.Random(1).choices(range(10**9), k=10**6)
PLAIN = {
    "python": (
        "a.py",
        f"{sys.executable} a.py",
        """import sys, time
start = time.perf_counter()
a = list(map(int, sys.stdin.buffer.read().split()))
if sys.argv[1:]: print(" ".join(map(str, a)), flush=True)
print(time.perf_counter() - start, file=sys.stderr)""",
    ),
    "cpp": (
        "a.cpp",
        "{ test -e a || g++ -O2 a.cpp -o a; } && ./a",
        """#include <bits/stdc++.h>
static char text[1 << 24];
int main(int count, char**) {
    auto start = std::chrono::steady_clock::now();
    char *at = text, *end = text + fread(text, 1, sizeof text, stdin);
    std::vector<int> a;
    for (int x; at < end; a.push_back(x)) at = (char*)std::from_chars(at, end, x).ptr + 1;
    if (count > 1) {
        at = text;
        for (int x : a) *(at = std::to_chars(at, at + 12, x).ptr) = ' ', at++;
        fwrite(text, 1, at - text, stdout), fflush(stdout);
    }
    std::cerr << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}""",
    ),
    "java": (
        "A.java",
        "{ test -e A.class || javac A.java; } && java A",
        """public class A { public static void main(String[] args) throws Exception {
    long start = System.nanoTime();
    byte[] text = System.in.readAllBytes();
    int[] a = new int[1000000];
    int n = 0;
    for (byte c : text) if (c > ' ') a[n] = a[n] * 10 + c - '0'; else n++;
    if (args.length > 0) {
        StringBuilder out = new StringBuilder();
        for (int x : a) out.append(x).append(' ');
        System.out.println(out);
    }
    System.err.println((System.nanoTime() - start) / 1e9);
} }""",
    ),
    "javascript": (
        "a.js",
        "node a.js",
        """const fs = require("fs"), start = performance.now(), text = fs.readFileSync(0), a = [];
for (let at = 0, x = 0; at < text.length; at++) {
  if (text[at] > 32) x = x * 10 + text[at] - 48; else a.push(x), (x = 0);
}
if (process.argv[2]) fs.writeSync(1, a.join(" "));
console.error((performance.now() - start) / 1000);""",
    ),
}
SOLUTIONS = {
    "python": ("def f(a): return a[0]", "def f(a): return a"),
    "cpp": (
        "int f(vector<int>& a) { return a[0]; }",
        "vector<int> f(vector<int>& a) { return a; }",
    ),
    "java": (
        "class S { int f(int[] a) { return a[0]; } }",
        "class S { int[] f(int[] a) { return a; } }",
    ),
    "javascript": ("function f(a) { return a[0]; }", "function f(a) { return a; }"),
}


def measure(bench: Workbench, folder: Path, language: str, echoes: bool) -> None:
    name, command, text = PLAIN[language]
    (folder / name).write_text(text)
    problem = load_problem(str(folder / f"{echoes}.yaml"))
    answer = NUMBERS if echoes else NUMBERS[0]
    case = Case("large", "all", json.encode([NUMBERS]), json.encode(answer))

    def plain() -> float:
        line = f"{command} {'print' * echoes} < numbers > /dev/null"
        return float(subprocess.run(line, shell=True, cwd=folder, capture_output=True).stderr)

    def ours() -> float:
        source, runs = Source(name, SOLUTIONS[language][echoes], language), []
        with closing(bench.program(problem, source)) as program:
            taken = seconds(lambda: runs.append(attempt_once(bench.jury(problem), program, case)))
        assert runs[0].verdict == "AC", runs[0].message
        return taken

    taken = side_by_side(7, ours=ours, plain=plain)
    ratio = taken["ours"] / taken["plain"]
    result = f"{ratio:.1f} times ({taken['ours'] * 1000:.0f} ms, {taken['plain'] * 1000:.0f} ms)"
    report(f"{language}: in{' and out' * echoes}", result, "at most 2", ratio <= 2)


def write_problems(folder: Path) -> None:
    (folder / "numbers").write_text(" ".join(map(str, NUMBERS)) + "\n")
    for echoes, small in ((False, "1"), (True, "[1]")):
        (folder / f"{echoes}.yaml").write_text(
            "format: 2\ntitle: Large\nlimits: {output: 32MiB}\n"
            f"signature: {{method: f, params: {{a: 'int[]'}}, returns: 'int{'[]' * echoes}'}}\n"
            "groups:\n"
            f"  - {{name: all, points: 100, cases: [{{args: {{a: [1]}}, expected: {small}}}]}}\n"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Workbench(Sandbox()) as workbench:
        write_problems(Path(scratch))
        for each in sys.argv[1:] or PLAIN:
            for with_answer in (False, True):
                measure(workbench, Path(scratch), each, with_answer)
