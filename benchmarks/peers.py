"""The cost of a case here and with other ways of judging, as docs/images/peers.svg.

    python benchmarks/peers.py

All run Minesweeper's reference on its test set, on this Python. bubblewrap must be installed, and
DMOJ is measured if `dmoj-cli` is on PATH. What is plotted is the time beyond the calls themselves.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import yaml
from core import BUBBLEWRAP, CALL, PROBLEM, REFERENCE, a_process_a_case, plain
from measuring import seconds, side_by_side
from msgspec.structs import replace

from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.sandbox.launcher import Sandbox


def dmoj(cases: tuple, folder: Path) -> float:
    """Its own start and its compiling are taken off, by also timing a problem of one case."""
    (folder / "main.py").write_text(REFERENCE.content + CALL)
    for name, some in (("one", cases[:1]), ("all", cases)):
        (home := folder / "problems" / name).mkdir(parents=True, exist_ok=True)
        for number, case in enumerate(some):
            (home / f"{number}.in").write_bytes(case.input + b"\n")
            (home / f"{number}.out").write_bytes(case.expected + b"\n")
        listed = [{"in": f"{n}.in", "out": f"{n}.out", "points": 1} for n in range(len(some))]
        (home / "init.yml").write_text(yaml.safe_dump({"test_cases": listed}))
    settings = {
        "problem_storage_globs": [f"{folder}/problems/*"],
        "runtime": {"python3": str(Path(sys.executable).resolve())},
        "extra_fs": {"PY3": [{"recursive_dir": sys.base_prefix}]},
    }
    (folder / "judge.yml").write_text(yaml.safe_dump(settings))

    def submit(name: str, count: int) -> None:
        command = ["dmoj-cli", "-c", folder / "judge.yml", "--no-ansi", "--", "submit", name, "PY3"]
        said = subprocess.check_output([*command, folder / "main.py"], text=True)
        assert said.count(" AC ") == count, said[-2000:]

    return seconds(lambda: submit("all", len(cases))) - seconds(lambda: submit("one", 1))


def draw(costs: dict[str, float]) -> None:
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 11}
    figure, axes = plt.subplots(figsize=(8, 2.8), layout="constrained")
    colours = ["#2458c5" if name.startswith("judge") else "#9aa4b2" for name in costs]
    bars = axes.barh(list(costs), list(costs.values()), color=colours)
    axes.bar_label(
        bars,
        [f"{cost:.2g} ms" if cost < 10 else f"{cost:.0f} ms" for cost in costs.values()],
        padding=4,
    )
    axes.set(xlabel="Overhead a case, in milliseconds", xmargin=0.1)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(Path(__file__).parents[1] / "docs/images/peers.svg", metadata={"Date": None})


def main(bench: Workbench, folder: Path) -> None:
    cases, isolated = bench.test_set(PROBLEM).cases, replace(PROBLEM, isolate_cases=True)
    inputs = [case.input for case in cases]
    taken = side_by_side(
        15,
        plain=lambda: plain(inputs),
        judge=lambda: seconds(lambda: Job(PROBLEM, REFERENCE).run(bench)),
        **{"judge, isolation: case": lambda: seconds(lambda: Job(isolated, REFERENCE).run(bench))},
    )
    others = {
        "a new Python, no sandbox": lambda: a_process_a_case(inputs, folder),
        "bubblewrap": lambda: a_process_a_case(inputs, folder, *BUBBLEWRAP),
    }
    others |= {"DMOJ": lambda: dmoj(cases, folder)} if shutil.which("dmoj-cli") else {}
    taken |= side_by_side(1, **others)
    alone = taken.pop("plain")
    costs = {name: 1000 * (whole - alone) / len(cases) for name, whole in taken.items()}
    for name, cost in costs.items():
        print(f"| {name} | {cost:.2f} ms |")
    draw(costs)


if __name__ == "__main__":
    with Workbench(Sandbox()) as workbench, tempfile.TemporaryDirectory() as scratch:
        main(workbench, Path(scratch))
