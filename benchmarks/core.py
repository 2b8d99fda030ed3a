"""Judging Python: the cost of a case, of starting, and of more work. Every guard is on.

    python benchmarks/core.py [overhead] [start] [scaling]

The peer is bubblewrap, which must be installed. Each line is a row of docs/performance.md.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import JUDGE, report, seconds, side_by_side, watched
from msgspec.structs import replace

from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.problem.catalog import load_problem
from judge.sandbox.launcher import Sandbox

PROBLEM = load_problem("minesweeper")
REFERENCE = PROBLEM.references[0]
CALL = """
import json
print(json.dumps(Solution().updateBoard(*json.loads(input())), separators=(",", ":")))
"""
BUBBLEWRAP = ("bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/")
BARE_FORK = """
import os, time
start = time.perf_counter()
for _ in range(200):
    os.waitpid(os.fork() or os._exit(0), 0)
print((time.perf_counter() - start) / 200)
"""


def plain(inputs: list[bytes]) -> float:
    """The calls alone, in this process. Reading the arguments is not counted."""
    scope: dict = {}
    exec(REFERENCE.content, scope)
    total = 0.0
    for input in inputs:
        args = json.loads(input)
        start = time.perf_counter()
        scope["Solution"]().updateBoard(*args)
        total += time.perf_counter() - start
    return total


def a_process_a_case(inputs: list[bytes], folder: Path, *wrapper: str) -> float:
    (folder / "main.py").write_text(REFERENCE.content + CALL)
    command = [*wrapper, sys.executable, "-I", "-S", str(folder / "main.py")]
    options = {"stdout": subprocess.PIPE, "check": True}
    return sum(seconds(partial(subprocess.run, command, input=each, **options)) for each in inputs)


def overhead(bench: Workbench, folder: Path) -> None:
    inputs = [case.input for case in bench.test_set(PROBLEM).cases]

    def judged(problem: object, spare_cores: int = 0) -> None:
        assert Job(problem, REFERENCE, spare_cores=spare_cores).run(bench).score == 100

    isolated = replace(PROBLEM, isolate_cases=True)
    taken = side_by_side(
        21,
        plain=lambda: plain(inputs),
        shared=lambda: seconds(lambda: judged(PROBLEM)),
        helped=lambda: seconds(lambda: judged(PROBLEM, spare_cores=1)),
        isolated=lambda: seconds(lambda: judged(isolated)),
        fork=lambda: float(subprocess.check_output([sys.executable, "-c", BARE_FORK])),
    )
    taken |= side_by_side(3, peer=lambda: a_process_a_case(inputs, folder, *BUBBLEWRAP))
    extra = {name: 1000 * (taken[name] - taken["plain"]) / len(inputs) for name in taken}
    less, alike = extra["peer"] / extra["shared"], extra["peer"] / extra["isolated"]
    forks = extra["isolated"] / (1000 * taken["fork"])
    report(
        "Overhead a case, against bubblewrap",
        f"{less:.0f} times less ({extra['shared']:.2f} ms, {extra['peer']:.1f} ms)",
        "40 times less",
        less >= 40,
    )
    result = f"{alike:.1f} times less ({extra['isolated']:.2f} ms, {extra['peer']:.1f} ms)"
    print(f"| The same like for like, with `isolation: case` | {result} | | |")
    for name, cores in (("shared", "one core"), ("helped", "two cores")):
        whole = taken[name] / taken["plain"]
        report(
            f"Minesweeper's {len(inputs)} cases on {cores}, against one plain process",
            f"{whole:.2f} times ({1000 * taken[name]:.0f} ms, {1000 * taken['plain']:.0f} ms)",
            "at most 1.1",
            whole <= 1.1,
        )
    report(
        "Overhead a case with `isolation: case`, against a bare fork and wait",
        f"{forks:.1f} times ({extra['isolated']:.2f} ms, {1000 * taken['fork']:.2f} ms)",
        "at most 2.5",
        forks <= 2.5,
    )


def start(bench: Workbench, _: Path) -> None:
    inputs = [case.input for case in bench.test_set(PROBLEM).cases]

    def run(*command: str) -> float:
        return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))

    taken = side_by_side(
        21,
        plain=lambda: plain(inputs),
        python=lambda: run(sys.executable, "-c", "pass"),
        judge=lambda: run(*JUDGE, "run", "minesweeper", REFERENCE.name, "--jobs", "1"),
    )
    over = taken["judge"] - taken["plain"]
    starts = over / taken["python"]
    report(
        "`judge run` from start to exit, less the solution's own time",
        f"{starts:.1f} starts of Python ({1000 * over:.0f} ms, {1000 * taken['python']:.1f} ms)",
        "at most 20",
        starts <= 20,
    )


def scaling(bench: Workbench, folder: Path) -> None:
    sources = [folder / f"{number}.py" for number in range(200)]
    for source in sources:
        source.write_text(f"{REFERENCE.content}\nNUMBER = {source.stem}\n")
    bench.test_set(PROBLEM)
    one, _ = watched([*JUDGE, "run", "minesweeper", *sources], cores=1)
    two, memory = watched([*JUDGE, "run", "minesweeper", *sources], cores=2)
    tenth, _ = watched([*JUDGE, "run", "minesweeper", *sources[:20]], cores=2)
    result = f"{one / two:.2f} times faster ({two:.1f} s, {one:.1f} s)"
    report("200 submissions on two cores, against one", result, "1.8", one / two >= 1.8)
    result = f"{two / tenth:.1f} times the time; {memory:.0f} MB"
    report(
        "200 submissions, against 20",
        result,
        "at most 10; 150 MB",
        two / tenth <= 10 and memory < 150,
    )

    for part in ("problems", "reference", "submissions"):
        shutil.copytree(Path(PROBLEM.path).parents[2] / part, folder / part)
    spec = folder / "problems/minesweeper/problem.yaml"
    spec.write_text(re.sub(r"count: (\d+)", lambda n: f"count: {17 * int(n[1])}", spec.read_text()))
    more = len(bench.test_set(load_problem(spec)).cases) / len(bench.test_set(PROBLEM).cases)
    few, _ = watched([*JUDGE, "run", "minesweeper", *sources[:10]], cores=2)
    many, memory = watched([*JUDGE, "run", spec, *sources[:10]], cores=2)
    sizes = [
        sum(len(c.input) for c in bench.test_set(p).cases) for p in (load_problem(spec), PROBLEM)
    ]
    report(
        f"{more:.1f} times the cases ({sizes[0] / sizes[1]:.1f} times the bytes)",
        f"{many / few:.1f} times the time; {memory:.0f} MB",
        "no more than the bytes; 150 MB",
        many / few <= sizes[0] / sizes[1] and memory < 150,
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("overhead", "start", "scaling"):
        with Workbench(Sandbox()) as workbench, tempfile.TemporaryDirectory() as scratch:
            globals()[name](workbench, Path(scratch))
