"""The setter's tools: how small the counterexamples are, and the speed of stress and mutate.

    python benchmarks/setting.py [shrinking] [stress] [mutation] [generality]

Each line is a row of docs/performance.md.
"""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import product
from pathlib import Path

from measuring import JUDGE, report, seconds

from judge.engine.checking import attempt_once
from judge.engine.job import Job
from judge.engine.samples import samples_of
from judge.engine.workbench import Workbench
from judge.model.case import Case
from judge.model.judgement import Verdict
from judge.problem.catalog import load_problem
from judge.sandbox.launcher import Sandbox
from judge.search.corpus import corpus_of
from judge.search.explained import ShrunkJob
from judge.search.space import Space
from judge.values import rng

# Every size that is searched in full, and the next size that there is.
SIZES = {"minesweeper": (range(1, 9), 9), "minemapper": ((4, 9, 16), 25)}


def every_board(cells: int, revealed_click: bool) -> Iterator[dict]:
    for rows in (rows for rows in range(1, cells + 1) if cells % rows == 0):
        places = list(product(range(rows), range(cells // rows)))
        for states in product("EM?X" if revealed_click else "EM?", repeat=cells):
            mines = [place for place, state in zip(places, states, strict=True) if state in "MX"]
            board = [[] for _ in range(rows)]
            for (r, c), state in zip(places, states, strict=True):
                near = sum(max(abs(r - i), abs(c - j)) == 1 for i, j in mines)
                board[r].append("B12345678"[near] if state == "?" else state)
            for r, c in places:
                if (board[r][c] not in "EM") == revealed_click:
                    yield {"board": board, "click": [r, c]}


def every_field(cells: int) -> Iterator[dict]:
    side = round(cells**0.5)
    for rest in product("-M", repeat=cells - 1):
        text = "-" + "".join(rest)
        yield {"layout": [text[start : start + side] for start in range(0, cells, side)]}


@cache
def every_case(space: Space, cells: int, revealed_click: bool) -> list[Case]:
    inputs = every_board(cells, revealed_click) if space.problem.point else every_field(cells)
    group = "revealed-clicks" if revealed_click else "examples"
    return [space.answered(input, group) for *_, input in space.valid((group, a) for a in inputs)]


def shrinking(bench: Workbench, _: Path) -> None:
    for name, (searched, beyond) in SIZES.items():
        problem = load_problem(name)
        space = Space.of(bench, problem)
        bench.test_set(problem)
        corpus_of(bench, problem)
        ratios, times, repeated = [], [], 0
        for sample in samples_of(problem):
            if sample.expected != (Verdict.WA,) or sample.source.language != "python":
                continue
            judging = seconds(lambda: Job(problem, sample.source).run(bench))  # noqa: B023
            times.append(seconds(lambda: ShrunkJob(problem, sample.source).run(bench)) - judging)  # noqa: B023
            judgement = ShrunkJob(problem, sample.source).run(bench)
            with Workbench(Sandbox()) as other:
                again = ShrunkJob(problem, sample.source).run(other)
            repeated += again.counterexample == judgement.counterexample
            shown = sum(map(len, judgement.counterexample.args[problem.grids[0]]))
            revealed = judgement.failure.case.startswith("revealed-clicks")
            with closing(bench.program(problem, sample.source)) as program:
                failing = (
                    cells
                    for cells in searched
                    for case in (every_case(space, cells, revealed) if cells < shown else ())
                    if attempt_once(space.jury, program, case).verdict is Verdict.WA
                )
                # Where the search is not complete, the minimum is taken to be the least it can be.
                least = next(failing, min(shown, beyond))
            ratios.append(shown / least)
            if shown > least:
                print(f"{sample.name}: {shown} cells, at least {least} needed", file=sys.stderr)
        near = sum(ratio <= 1.5 for ratio in ratios)
        report(
            f"{name}: wrong samples shown on at most 1.5 times the fewest cells",
            f"{near} of {len(ratios)} proved, {ratios.count(1)} exactly; {repeated} repeat",
            "90%",
            near >= 0.9 * len(ratios) and repeated == len(ratios),
        )
        result = f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s"
        report(f"{name}: time to shrink", result, "about 2 s", max(times) <= 2.5)


def stress(_: Workbench, folder: Path) -> None:
    problem = load_problem("minesweeper")
    solution = Path(problem.submissions, "accepted/bfs.py")
    command = [
        *JUDGE,
        "stress",
        "minesweeper",
        solution,
        "--seconds",
        "10",
        "--seed",
        "1",
        "--json",
    ]
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    ours = json.loads(subprocess.check_output(command, **one_core))["tried"] / 10

    shutil.copytree(Path(problem.path).parent, folder, dirs_exist_ok=True)
    shutil.copy(rng.__file__, folder)
    (folder / "make.py").write_text(
        "import json, sys, generator, rng\n"
        "case = generator.random_board(rng.Rng(int(sys.argv[1])), max_side=6)\n"
        "print(json.dumps([[list(row) for row in case['board']], case['click']]))\n"
    )
    call = "\nimport json\nprint(json.dumps(Solution().updateBoard(*json.loads(input()))))\n"
    (folder / "right.py").write_text(problem.references[0].content + call)
    (folder / "tried.py").write_text(solution.read_text() + call)
    python = shlex.quote(sys.executable)
    loop = (
        f"for seed in $(seq 100); do {python} make.py $seed > in && {python} right.py < in > a && "
        f"{python} tried.py < in > b && cmp a b || exit 1; done"
    )
    theirs = 100 / seconds(
        lambda: subprocess.run(loop, shell=True, cwd=folder, check=True, **one_core)
    )
    report(
        "`judge stress` on Minesweeper, on one core",
        f"{ours:,.0f} cases a second, {ours / theirs:.0f} times a shell loop",
        "1,000; 30 times",
        ours >= 1000 and ours / theirs >= 30,
    )


def mutation(_: Workbench, folder: Path) -> None:
    for name in SIZES:
        start = os.times().elapsed
        cold = os.environ | {"XDG_CACHE_HOME": str(folder)}
        line = json.loads(subprocess.check_output([*JUDGE, "mutate", name, "--json"], env=cold))
        taken = os.times().elapsed - start
        result = f"{taken:.0f} s; {line['killed']} of {line['mutants']} killed"
        report(f"`judge mutate {name}`, from an empty cache", result, "30 s", taken < 30)


def generality(bench: Workbench, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("generality"), folder, dirs_exist_ok=True)
    problems = sorted(path.parent for path in folder.glob("*/problem.yaml"))

    def count(measure: str, wanted: float) -> None:
        caught = total = 0
        for problem in map(load_problem, problems):
            for sample in samples_of(problem):
                if Verdict.AC not in sample.expected:
                    passes = Job(problem, sample.source).run(bench).verdict is Verdict.AC
                    caught, total = caught + (not passes), total + 1
                    if passes:
                        print(f"{problem.id}/{sample.name} passes", file=sys.stderr)
        report(measure, f"{caught} of {total}", f"{wanted:.0%}", caught >= wanted * total)

    count("Wrong solutions caught from constraints alone", 0.95)
    for problem in problems:
        subprocess.run([*JUDGE, "harden", problem], stdout=subprocess.DEVNULL, check=False)
    count("The same after `judge harden`", 1)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("shrinking", "stress", "mutation", "generality"):
        with Workbench(Sandbox()) as workbench, tempfile.TemporaryDirectory() as scratch:
            globals()[part](workbench, Path(scratch))
