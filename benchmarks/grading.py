"""Grading a class, beside a fresh unsandboxed interpreter for each case on the same cores.

    python benchmarks/grading.py [--students 300] [--large 3000]

The submissions to Minesweeper are all different, and a third of them are wrong. `judge grade` is
timed whole, with shrinking and every report. The other way only compares answers, and like the
judge it leaves a group at its first failure. It is timed on a sample of the class and scaled,
unless `--sample` is as large as the class. The third way, one unsandboxed process for each student,
is timed on the whole class.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from measuring import JUDGE, held

SUBMISSIONS = Path(__file__).parents[1] / "submissions" / "minesweeper"
CORES = len(os.sched_getaffinity(0))
ENDLESS = "class Solution:\n    def updateBoard(self, board, click):\n        while True: pass\n"
DRIVER = """
import json, sys, typing, collections, itertools
sys.setrecursionlimit(100_000)
scope = {**vars(typing), **vars(itertools), **vars(collections), "__name__": "solution"}
exec(open(sys.argv[1]).read(), scope)
print("\\n" + json.dumps(scope["Solution"]().updateBoard(*json.load(sys.stdin))))
"""
ONE_PROCESS = """
import json, sys, typing, collections, itertools
sys.setrecursionlimit(100_000)
scope = {**vars(typing), **vars(itertools), **vars(collections), "__name__": "solution"}
exec(open(sys.argv[1]).read(), scope)
failed = set()
for case in json.load(open(sys.argv[2])):
    try:
        if case["group"] not in failed:
            assert scope["Solution"]().updateBoard(*case["args"].values()) == case["expected"]
    except Exception:
        failed.add(case["group"])
sys.exit(bool(failed))
"""


def write_class(folder, size):
    """Each gets its own names and its own helper, so that no two are alike even to `similarity`."""
    rng = random.Random(529)
    right = sorted(SUBMISSIONS.glob("accepted/*.py"))
    wrong = sorted([*SUBMISSIONS.glob("wrong_answer/*.py"), *SUBMISSIONS.glob("run_time*/*.py")])
    folder.mkdir()
    for number in range(size):
        text = rng.choice(wrong if number % 3 == 2 else right).read_text()
        text = re.sub(r"\b(rows|cols|mines)\b", rf"\1_{number}", text)
        text += "\n\ndef scratch(a, b):\n"
        for _ in range(6):
            one, two = rng.choices("+-*%&|", k=2)
            text += f"    {rng.choice('ab')} = (a {one} {rng.randrange(99)}) {two} b\n"
        (folder / f"student-{number:04}.py").write_text(text)
    return folder


def grade(handins, out):
    """Seconds, the peak memory of all the judge's processes together, and each student's line."""
    command = [*JUDGE, "grade", "minesweeper", handins, "--out", out, "--json"]
    with tempfile.TemporaryFile() as lines, ThreadPoolExecutor(1) as watcher:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=lines, stderr=subprocess.DEVNULL)

        def watch():
            peak = 0
            while process.returncode is None:
                peak = max(peak, held(process.pid))
                time.sleep(0.25)
            return peak

        peak = watcher.submit(watch)
        if process.wait():
            sys.exit(f"judge grade exited with {process.returncode}")
        seconds = time.perf_counter() - start
        lines.seek(0)
        verdicts = {line["id"]: line["results"][0]["verdict"] for line in map(json.loads, lines)}
        return seconds, peak.result(), verdicts


def passes_in_fresh_interpreters(source, cases):
    failed = set()
    for case in cases:
        if case["group"] not in failed:
            given = json.dumps(list(case["args"].values()))
            command = [sys.executable, "-c", DRIVER, source]
            run = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
            if run.returncode or json.loads(run.stdout.splitlines()[-1]) != case["expected"]:
                failed.add(case["group"])
    return not failed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--large", type=int, default=3000, help="0 leaves the large class out")
    parser.add_argument("--sample", type=int, default=30)
    options = parser.parse_args()
    listed = subprocess.check_output([*JUDGE, "gen", "minesweeper", "--json"], text=True)
    cases = [json.loads(line) for line in listed.splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        handins = write_class(root / "class", options.students)
        first, peak, verdicts = grade(handins, root / "marks")
        again, _, _ = grade(handins, root / "marks")

        sample = sorted(handins.iterdir())[: options.sample]
        start = time.perf_counter()
        with ThreadPoolExecutor(CORES) as threads:
            passed = list(threads.map(lambda s: passes_in_fresh_interpreters(s, cases), sample))
        fresh = (time.perf_counter() - start) * options.students / len(sample)
        if passed != [verdicts[source.stem] == "AC" for source in sample]:
            sys.exit("the two ways disagree on who passes")

        (listing := root / "cases.json").write_text(json.dumps(cases))
        commands = [[sys.executable, "-c", ONE_PROCESS, s, listing] for s in handins.iterdir()]
        start = time.perf_counter()
        with ThreadPoolExecutor(CORES) as threads:
            list(threads.map(partial(subprocess.call, stdout=subprocess.DEVNULL), commands))
        bare = time.perf_counter() - start

        wrong = sum(verdict != "AC" for verdict in verdicts.values())
        print(f"{options.students} students, {wrong} wrong, {len(cases)} cases, {CORES} cores")
        print(f"judge grade               {first:7.1f} s  {peak / 1e6:.0f} MB")
        print(f"a fresh interpreter a case{fresh:7.1f} s  {fresh / first:.1f} times (target: 8)")
        print(f"a plain process a student {bare:7.1f} s  {bare / first:.2f} times")
        print(f"again, nothing changed    {again:7.2f} s  {again / first:.3f} of the first (0.1)")

        (handins / "endless.py").write_text(ENDLESS)
        looped, _, _ = grade(handins, root / "marks")
        print(f"again, one endless loop   {looped:7.1f} s  with a limit of 1 s a case")

        if options.large:
            seconds, peak, _ = grade(write_class(root / "large", options.large), root / "more")
            growth = (seconds / options.large) / (first / options.students)
            print(
                f"{options.large:<5} students            {seconds:7.1f} s  {growth:.2f} times",
                end="",
            )
            print(f" the time a student (1), {peak / 1e6:.0f} MB (500)")


if __name__ == "__main__":
    main()
