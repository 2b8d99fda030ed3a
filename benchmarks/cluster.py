"""Workers against the local pool, and what a job costs the broker. Needs redis-server.

    python benchmarks/cluster.py [STUDENTS]

The judge, Redis and the workers all share this machine's first two cores.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import redis
from grading import write_class
from measuring import JUDGE, report, watched


def started(stack: ExitStack, command: list, cores: list[int]) -> subprocess.Popen:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, preexec_fn=lambda: os.sched_setaffinity(0, cores), **quiet)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    return process


def main(folder: Path, students: int, stack: ExitStack) -> None:
    cores = sorted(os.sched_getaffinity(0))[:2]
    write_class(folder / "class", students)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"redis://127.0.0.1:{port}"
    started(
        stack, ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""], cores
    )
    time.sleep(0.5)
    broker = redis.Redis.from_url(url)

    def grade(name: str, *workers: list[int]) -> float:
        command = [*JUDGE, "grade", "minesweeper", folder / "class", "--out", folder / name]
        with ExitStack() as running:
            for its_cores in workers:
                started(running, [*JUDGE, "worker", "--broker", url, "-l", "python"], its_cores)
            while broker.hlen("judge:workers") < len(workers):
                time.sleep(0.1)
            broker.config_resetstat()
            return watched([*command, *(["--broker", url] if workers else [])], cores=2)[0]

    # The test set and the shrinker's stock are built before anything is timed.
    wrong = Path(__file__).parents[1] / "submissions/minesweeper/wrong_answer/no_eight.py"
    subprocess.run([*JUDGE, "run", "minesweeper", wrong], stdout=subprocess.DEVNULL, check=False)
    local, remote = grade("local"), grade("remote", cores)
    traffic = broker.info()
    one, two = grade("one", cores[:1]), grade("two", cores[:1], cores[1:])
    marks = {
        (folder / name / "grades.csv").read_bytes() for name in ("local", "remote", "one", "two")
    }
    report(
        f"{students} students' marks, local and on workers",
        "the same" if len(marks) == 1 else "different",
        "the same",
        len(marks) == 1,
    )
    result = f"{local / remote:.0%} of its throughput ({remote:.1f} s, {local:.1f} s)"
    report("One worker on two cores, against the local pool", result, "85%", local / remote >= 0.85)
    result = f"{one / two:.2f} times ({two:.1f} s, {one:.1f} s)"
    report("Two one-core workers, against one", result, "1.8", one / two >= 1.8)
    moved = (traffic["total_net_input_bytes"] + traffic["total_net_output_bytes"]) / students
    commands = traffic["total_commands_processed"] / students
    print(f"A job: {2 * remote / students:.2f} core-seconds")
    print(f"Through Redis, a job: {moved / 1000:.0f} kB, {commands:.0f} commands")
    print(f"Redis at its peak: {traffic['used_memory_peak'] / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as resources:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 120, resources)
