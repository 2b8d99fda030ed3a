"""Java, C++ and compiled standard-input programs, beside the plain way of running each.

    python benchmarks/languages.py [--rounds N] [java] [batch] [cpp] [spawn]

All on the bundled minesweeper problem's test set, with every guard on and one job. The two sides
take turns, and the figures are medians of wall time.

- java, cpp: the whole of `judge run`, Python's start included, on a source that it has never seen.
  The plain way compiles the same solution with a small `main` (`javac`; `g++ -O2`), and starts a
  process for each case, with no sandbox.
- batch: one `judge run` of 20 different sources, against 20 times the plain way's one.
- spawn: a case of a compiled standard-input program, against `subprocess.run` of the same binary.

What is made once for a machine is in the cache beforehand: the test set, the harnesses and the
precompiled header.
"""

import argparse
import json
import os
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from measuring import JUDGE, seconds

from judge.languages import registry
from judge.languages.program import Task
from judge.model.limits import Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox

ACCEPTED = Path(__file__).parents[1] / "submissions/minesweeper/accepted"
MAINS = Path(__file__).with_name("plain")
BATCH = 20


def text_cases():
    def rows(board):
        return "".join("".join(row) + "\n" for row in board)

    listing = subprocess.check_output([*JUDGE, "gen", "minesweeper", "--json"])
    cases = []
    for case in map(json.loads, listing.splitlines()):
        board, (row, column) = case["args"]["board"], case["args"]["click"]
        text = f"{len(board)} {row} {column}\n{rows(board)}"
        cases.append((text.encode(), rows(case["expected"]).encode()))
    return cases


def run_each(command, cases):
    for text, expected in cases:
        assert subprocess.run(command, input=text, stdout=subprocess.PIPE).stdout == expected


def judged(folder, solution, count=1):
    """Each copy differs in its code, so that no cache can help."""
    paths = [folder / f"{number}{solution.suffix}" for number in range(count)]
    for path in paths:
        path.write_text(f"{solution.read_text()}\nclass Unused{os.urandom(6).hex()} {{}};\n")
    command = [*JUDGE, "run", "minesweeper", "--jobs", "1", *paths]
    return seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))


def plain_java(folder, cases):
    path = folder / "Main.java"
    solution = (ACCEPTED / "BreadthFirst.java").read_text()
    path.write_text((MAINS / "Main.java").read_text() + solution)
    compiling = seconds(lambda: subprocess.run(["javac", path], check=True))
    return compiling + seconds(lambda: run_each(["java", "-cp", folder, "Main"], cases))


def whole_cpp():
    solution = (ACCEPTED / "depth_first.cpp").read_text()
    return (MAINS / "main.cpp").read_text().replace("// The solution goes here.", solution)


def plain_cpp(folder, cases):
    (folder / "main.cpp").write_text(whole_cpp())
    command = ["g++", "-O2", "-o", folder / "main", folder / "main.cpp"]
    compiling = seconds(lambda: subprocess.run(command, check=True))
    return compiling + seconds(lambda: run_each([folder / "main"], cases))


def spawns(cases, rounds):
    source, task = Source("main.cpp", whole_cpp(), "cpp"), Task(None, Limits())
    with (
        Sandbox() as sandbox,
        closing(registry.named("cpp").prepare(sandbox, source, task)) as program,
    ):

        def ours():
            for text, expected in cases:
                assert program.run(text).answer == expected

        def bare():
            run_each(program.launch.command, cases)

        pairs = [(seconds(ours), seconds(bare)) for _ in range(5 * rounds)]
    return [1000 * median(side) / len(cases) for side in zip(*pairs, strict=True)]


def report(name, ours, plain, target):
    print(f"{name:<6}{ours:7.2f} s  against {plain:7.2f} s  {plain / ours:5.1f}× as fast", end="")
    print(f"  (target: at least {target})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("parts", nargs="*", default=["java", "batch", "cpp", "spawn"])
    options = parser.parse_args()
    cases, rounds = text_cases(), range(options.rounds)
    print(f"{len(cases)} cases")
    java, cpp = ACCEPTED / "BreadthFirst.java", ACCEPTED / "depth_first.cpp"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if {"java", "batch"} & set(options.parts):
            judged(folder, java)
            trials = [
                (judged(folder, java), judged(folder, java, BATCH), plain_java(folder, cases))
                for _ in rounds
            ]
            one, batch, plain = map(median, zip(*trials, strict=True))
            report("java", one, plain, 5)
            report("batch", batch, BATCH * plain, 20)
        if "cpp" in options.parts:
            judged(folder, cpp)
            trials = [(judged(folder, cpp), plain_cpp(folder, cases)) for _ in rounds]
            report("cpp", *map(median, zip(*trials, strict=True)), 3)
    if "spawn" in options.parts:
        ours, bare = spawns(cases, options.rounds)
        print(f"spawn {ours:7.2f} ms against {bare:7.2f} ms {ours / bare:5.1f}× as long", end="")
        print("  (target: at most 2)")


if __name__ == "__main__":
    main()
