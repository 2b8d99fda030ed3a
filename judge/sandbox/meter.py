"""Measuring a live process from outside, where it cannot forge the figures."""

import os
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

# In /proc/PID/stat, counted from the state: its own CPU time and its dead children's; its pages.
_TIMES, _RESIDENT = slice(11, 15), 21
_MEMORY, _PEAK, _THREADS = b"\nVmRSS:", b"\nVmHWM:", b"\nThreads:"
_GONE = b" (deleted)"
_PAGE_TABLES = b"\nVmPTE:"


class Reading(NamedTuple):
    cpu: float
    peak_memory: int
    threads: int = 1


class Meter:
    """For any POSIX system. Too coarse to tell one case from the next, so each needs a process."""

    precise = False
    interval = 0.1

    def __init__(self, pid: int) -> None:
        self._pid = pid

    def read(self) -> Reading | None:
        """None once the process has gone."""
        fields = self._ps("time=", "rss=")
        if len(fields) != 2:
            return None
        parts = reversed(re.split("[-:]", fields[0]))
        cpu = sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600), strict=False))
        return Reading(cpu, int(fields[1]) * 1024)

    def wants_cpu(self) -> bool:
        return any(state.startswith("R") for state in self._ps("state="))

    def deleted_files(self, folder: str) -> list[int | None]:
        """The size of each file of the folder's that it keeps with no name.

        None for one that is only mapped: its size cannot be asked.
        """
        return []

    def reset_peak(self) -> None:
        return

    def close(self) -> None:
        return

    def _ps(self, *columns: str) -> list[str]:
        command = ["ps", *(word for column in columns for word in ("-o", column))]
        try:
            listing = subprocess.run([*command, "-p", str(self._pid)], capture_output=True)
        except OSError:
            return []
        return listing.stdout.decode().split()


class ProcMeter(Meter):
    """For Linux. See proc(5) and clock_getcpuclockid(3)."""

    precise = True
    interval = 0.01

    def __init__(self, pid: int) -> None:
        super().__init__(pid)
        # MAKE_PROCESS_CPUCLOCK(pid, CPUCLOCK_SCHED): the sum over all its threads, dead ones too.
        self._clock = (~pid << 3) | 2
        self._opened: dict[str, int] = {}

    def _file(self, name: str, mode: int) -> int:
        if name not in self._opened:
            self._opened[name] = os.open(f"/proc/{self._pid}/{name}", mode)
        return self._opened[name]

    def read(self) -> Reading | None:
        try:
            cpu = time.clock_gettime(self._clock)
            status = os.pread(self._file("status", os.O_RDONLY), 65536, 0)
        except OSError:
            return None
        if _MEMORY not in status:
            # The main thread has left, and only the others still show the memory.
            status = next((text for text in self._threads("status") if _MEMORY in text), b"")
        if not status:
            return None
        peak = _field(status, _PEAK if _PEAK in status else _MEMORY) * 1024
        if _PAGE_TABLES in status:
            # With addresses to spare, reading untouched pages would grow these and nothing else.
            peak = max(peak, _field(status, _PAGE_TABLES) * 1024)
        return Reading(cpu, peak, _field(status, _THREADS) if _THREADS in status else 1)

    def wants_cpu(self) -> bool:
        """Whether a thread is running, or would be if a core or the disk were free."""
        states = (text.rpartition(b") ")[2][:1] for text in self._threads("stat"))
        return any(state in (b"R", b"D") for state in states)

    def deleted_files(self, folder: str) -> list[int | None]:
        sizes: dict[int, int | None] = {}
        # The threads share these, but the first may have left.
        for task in self._tasks():
            with suppress(OSError):
                if not (mappings := (task / "maps").read_bytes()):
                    continue
                rows = (row.split(None, 5) for row in mappings.split(b"\n") if row.endswith(_GONE))
                inside = os.fsencode(f"{folder}/")
                sizes = dict.fromkeys(int(row[4]) for row in rows if row[5].startswith(inside))
                for link in (task / "fd").iterdir():
                    with suppress(OSError):
                        if not (file := link.stat()).st_nlink and os.readlink(link).startswith(
                            folder
                        ):
                            sizes[file.st_ino] = file.st_size
                break
        return list(sizes.values())

    def keeps_peaks(self) -> bool:
        with suppress(OSError):
            self._file("clear_refs", os.O_WRONLY)
            return _PEAK in os.pread(self._file("status", os.O_RDONLY), 65536, 0)
        return False

    def reset_peak(self) -> None:
        # If this fails the peak stays too high, and a case that fails by it is run afresh.
        with suppress(OSError):
            os.write(self._file("clear_refs", os.O_WRONLY), b"5")

    def close(self) -> None:
        while self._opened:
            os.close(self._opened.popitem()[1])

    def _threads(self, name: str) -> list[bytes]:
        texts = []
        for task in self._tasks():
            with suppress(OSError):
                texts.append((task / name).read_bytes())
        return texts

    def _tasks(self) -> list[Path]:
        with suppress(OSError):
            return list(Path(f"/proc/{self._pid}/task").iterdir())
        return []


class PeaklessMeter(ProcMeter):
    """For a /proc that keeps no peak of memory or cannot reset it, such as gVisor's.

    It stops a process that is seen to be too large, and the kernel's account gives the true peak.
    """

    precise = False


class FamilyMeter(ProcMeter):
    """For a compiler, whose children do the work while it waits. They share its process group."""

    interval = 0.05

    def read(self) -> Reading | None:
        members = self._members()
        ticks = sum(int(field) for member in members for field in member[_TIMES])
        pages = sum(int(member[_RESIDENT]) for member in members)
        reading = Reading(ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE"))
        return reading if members else None

    def wants_cpu(self) -> bool:
        return any(ProcMeter(int(member[-1])).wants_cpu() for member in self._members())

    def _members(self) -> list[list[bytes]]:
        """For each, the fields of its `stat` that follow its name, and then its id."""
        members = []
        for name in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                if os.getpgid(int(name)) == self._pid:
                    text = Path(f"/proc/{name}/stat").read_bytes()
                    members.append([*text.rpartition(b") ")[2].split(), name.encode()])
        return members


def _field(text: bytes, label: bytes) -> int:
    start = text.index(label) + len(label)
    return int(text[start : start + 32].split(None, 1)[0])


def best_meter() -> type[Meter]:
    """Found by measuring this process."""
    if sys.platform != "linux":
        return Meter
    with closing(ProcMeter(os.getpid())) as trial:
        if trial.read() is None:
            return Meter
        return ProcMeter if trial.keeps_peaks() else PeaklessMeter
