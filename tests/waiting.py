"""Waiting for, and looking at, the processes that a test has started."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def family_of(pid):
    """The descendants of a process that the test started, nearest first."""
    listing = subprocess.check_output(["ps", "-e", "-o", "pid=", "-o", "ppid="], text=True)
    pairs = [tuple(map(int, line.split())) for line in listing.splitlines()]
    family = [pid]
    for member in family:
        family += [child for child, parent in pairs if parent == member]
    return family[1:]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False
