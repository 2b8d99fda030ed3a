"""What the benchmarks share: timing side by side, watching memory, and printing a table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

JUDGE = [sys.executable, "-m", "judge"]
# A user's Python keeps its bytecode, and buffers its output.
for _name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
    os.environ.pop(_name, None)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(rounds: int, **measures: Callable[[], float]) -> dict[str, float]:
    """The median of each. They take turns, so that a slow spell of the machine hits all alike."""
    taken = [{name: measure() for name, measure in measures.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(each[name] for each in taken[1:]) for name in measures}


def watched(command: Sequence[object], cores: int | None = None) -> tuple[float, float]:
    """Seconds, and the most megabytes that the command and all its descendants held at once."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    ) as process:
        while process.poll() is None:
            peak = max(peak, held(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    if process.returncode:
        raise SystemExit(f"{command[:5]} exited with {process.returncode}")
    return time.perf_counter() - start, peak / 1e6


def held(pid: int) -> int:
    """Proportional set size: a page that a fork shares is counted once."""
    try:
        own = Path(f"/proc/{pid}/smaps_rollup").read_text().partition("\nPss:")[2].split()[0]
        listings = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except (OSError, IndexError):
        return 0
    return int(own) * 1024 + sum(held(int(child)) for child in " ".join(listings).split())


def report(measure: str, result: str, target: str, met: bool) -> None:
    print(f"| {measure} | {result} | {target} | {'met' if met else 'missed'} |", flush=True)
