"""`judge run` of one compiled standard-input program, from start to exit, against a bare loop.

The loop is a shell's: it runs the program on each input in turn, with no sandbox, and throws the
output away. If BAPCtools' `bt` is on PATH, it runs the same program on the same cases too.

python benchmarks/contest_sized.py [integers] [decimals] [java] [javascript]
"""

import random
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measuring import JUDGE, report, seconds, side_by_side

ROUNDS = 5
rng = random.Random(1)

CPP = """\
#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        long long x;
        scanf("%lld", &x);
        printf(OUTPUT);
    }
}
"""
JAVA = """\
import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        while (n-- > 0) System.out.println(2 * in.nextLong());
    }
}
"""
JAVASCRIPT = """\
const [, ...numbers] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);
console.log(numbers.map((x) => 2 * x).join("\\n"));
"""


class Row(NamedTuple):
    title: str
    target: float
    file: str
    code: str
    compile: str
    run: str
    cases: int
    size: int
    answer: Callable[[int], str] = lambda x: str(2 * x)
    checker: str = ""


_GPP = "g++ -std=gnu++20 -O2 -static -w a.cpp -o a"
ROWS = {
    "integers": Row(
        "C++, 20 cases of 200,000 integers in and out, spaced differently from the answer",
        *(1, "a.cpp", CPP.replace("OUTPUT", '"%lld\\n", 2 * x'), _GPP, "./a", 20, 200_000),
    ),
    "decimals": Row(
        "The same with decimals and the `float` checker",
        *(1, "a.cpp", CPP.replace("OUTPUT", '"%.9f\\n", x / 7.0'), _GPP, "./a", 20, 200_000),
        answer=lambda x: f"{x / 7:.7f}",
        checker="checker: float\n",
    ),
    "java": Row(
        "Java, 100 small cases", 0.2, "Main.java", JAVA, "javac Main.java", "java Main", 100, 10
    ),
    "javascript": Row(
        "JavaScript, 100 small cases", 0.3, "a.js", JAVASCRIPT, "true", "node a.js", 100, 10
    ),
}


def write_problem(folder: Path, row: Row) -> None:
    """It is both a problem of ours and an ICPC package."""
    (data := folder / "data/secret").mkdir(parents=True)
    for case in range(row.cases):
        numbers = [rng.randrange(10**9) for _ in range(row.size)]
        (data / f"{case:03}.in").write_text(f"{row.size}\n{' '.join(map(str, numbers))}\n")
        (data / f"{case:03}.ans").write_text(" ".join(map(row.answer, numbers)) + "\n")
    (folder / "ours.yaml").write_text(
        f"format: 2\ntitle: Twice\nkind: stdin\nlimits: {{time: 2s}}\n{row.checker}"
        "groups: [{name: all, points: 100, files: data/secret}]\n"
    )
    (folder / "problem.yaml").write_text(
        f"problem_format_version: 2025-09\nname: Twice\nuuid: {uuid.uuid4()}\n"
        "limits: {time_limit: 2.0}\n"
    )
    (folder / "statement").mkdir()
    (folder / "statement/problem.en.tex").write_text("\\problemname{Twice}\n")
    if row.checker:
        (data / "test_group.yaml").write_text("output_validator_args: [float_tolerance, '1e-6']\n")
    (accepted := folder / "submissions/accepted").mkdir(parents=True)
    (accepted / row.file).write_text(row.code)


def measure(row: Row, folder: Path) -> None:
    write_problem(problem := folder / "twice", row)
    (folder / row.file).write_text(row.code)

    def timed(*command: str, cwd: Path = folder) -> Callable[[], float]:
        return lambda: seconds(
            lambda: subprocess.run(command, cwd=cwd, check=True, capture_output=True)
        )

    subprocess.run(row.compile, shell=True, cwd=folder, check=True)
    loop = f'for case in twice/data/secret/*.in; do {row.run} < "$case" > /dev/null; done'
    sides = {
        "ours": timed(*JUDGE, "run", "twice/ours.yaml", row.file),
        "loop": timed("sh", "-c", loop),
    }
    if shutil.which("bt"):
        (folder / "languages.yaml").write_text(
            "node: {name: Node, priority: 999, files: '*.js', run: 'node {mainfile}'}\n"
        )
        sides["peer"] = timed("bt", "run", "--no-generate", "--no-bar", "--jobs", "2", cwd=problem)
    taken = side_by_side(ROUNDS, **sides)
    ours, ratio = taken["ours"], taken["ours"] / taken["loop"]
    result = f"{ratio:.2f} times ({ours:.2f} s, {taken['loop']:.2f} s)"
    report(row.title, result, f"at most {row.target}", ratio <= row.target)
    if peer := taken.get("peer"):
        result = f"{peer / ours:.1f} times faster ({peer:.2f} s)"
        report("… against BAPCtools", result, "4", peer / ours >= 4)


if __name__ == "__main__":
    for name in sys.argv[1:] or ROWS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(ROWS[name], Path(scratch))
