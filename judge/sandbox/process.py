"""A guarded process as the judge sees it: fed, drained, measured and stopped at its limits."""

import fcntl
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from msgspec import Struct

from judge.model.errors import JudgeError
from judge.model.limits import Limits
from judge.sandbox.connection import ForkServer
from judge.sandbox.guards import OUTSIDE_SIGNALS
from judge.sandbox.jail import Jail
from judge.sandbox.meter import Meter, ProcMeter, Reading
from judge.sandbox.server import kill_group

MAX_THREADS = 128
MAX_PRINTED_LINES = 1_000_000
PRINTED_KEPT = 64 * 1024
_CHUNK = 64 * 1024
_F_SETPIPE_SZ, _WIDE_PIPE = 1031, 512 * 1024
_LULL_MS = 2
_POSITION_SECONDS = 0.1
_SEARCH_INTERVAL = 0.1
_STARVED = 60
"""Times its allowance, for which a process may want a core and not get enough of one."""
_CRASHES = (-signal.SIGSEGV, -signal.SIGABRT)


class Breach(Enum):
    """Why the judge stopped a process."""

    CPU = auto()
    WAITING = auto()
    MEMORY = auto()
    OUTPUT = auto()
    REPLY = auto()
    SCRATCH = auto()
    THREADS = auto()


class Measurement(Struct, frozen=True):
    cpu: float
    peak_memory: int
    breach: Breach | None
    exit_status: int | None
    """Negative for a signal, and None while the process lives."""
    reply: bytes
    """All that it wrote on its reply channel."""
    printed: bytes
    """The start of what it printed."""
    shortage: str = ""
    """What the machine could not give it, if it may have been wanted."""


class Pipes(Struct, frozen=True):
    """The judge's ends."""

    status: int
    request: int
    reply: int
    printed: int
    output: int | None


def waiting_allowance(limits: Limits) -> float:
    """Seconds that a process may spend asleep or blocked. Waiting for a core does not count."""
    return limits.time + 0.5


class Process:
    def __init__(
        self,
        server: ForkServer,
        jail: Jail,
        pipes: Pipes,
        meter: type[Meter],
        release: Callable[[], None],
        footprint: int,
        short_rlimit: str,
        interrupted: threading.Event,
    ) -> None:
        self._server, self._jail, self._pipes, self._release = server, jail, pipes, release
        self._events = select.poll()
        # Replies first: poll looks in this order, so what was printed before one is seen with it.
        self._open = [pipes.reply, pipes.printed, pipes.status, pipes.request]
        self._open += [] if pipes.output is None else [pipes.output]
        for descriptor in self._open:
            if descriptor != pipes.request:
                self._events.register(descriptor, select.POLLIN)
        os.set_blocking(pipes.request, False)
        self.pid = 0
        self.sink: Callable[[bytes], object] = len
        """Takes its standard output, if that was asked for apart from what it prints."""
        self.reports_position = False
        """Whether its harness answers SIGUSR1 by saying where the program was."""
        self.partner: Process | None = None
        """A process that it talks to. Time spent waiting on a busy partner does not count."""
        self.footprint = footprint
        """Memory that it may use beyond the limit, and that is then left out of the measure."""
        self._short_rlimit, self._interrupted = short_rlimit, interrupted
        self._is_killed = False
        self._status_text = b""
        self._exit_status: int | None = None
        self._last = Reading(0.0, 0)
        self._charged = 0.0
        self._received = 0
        self._sizes: dict[int, int] = {}
        self._dirty = False
        self._next_search = 0.0
        self._threads_at_start = 0
        self._begin(Limits())
        try:
            while not self.pid:
                self._read_status()
        except BaseException:
            self._close_pipes()
            raise
        self._meter = meter(self.pid)

    @property
    def alive(self) -> bool:
        return self._exit_status is None

    @property
    def scratch(self) -> str:
        """Its folder, which lasts until it is closed."""
        return self._jail.scratch

    @property
    def is_reusable(self) -> bool:
        """Whether it can take another case: alive, with no new thread or file left behind."""
        return self.alive and self._last.threads <= self._threads_at_start and not self._dirty

    @property
    def busy(self) -> bool:
        return self.alive and self._meter.wants_cpu()

    @property
    def precise(self) -> bool:
        return self._meter.precise

    def exchange(self, request: bytes, limits: Limits) -> Measurement:
        """Send a request, and measure until a line comes back or the process is at an end."""
        if not self.alive:
            raise JudgeError("a process was lost before it could be given its work")
        if self._last.peak_memory:
            self._meter.reset_peak()
        return self._supervise(request, limits, until_reply=True)

    def wait(self, limits: Limits, request: bytes = b"") -> Measurement:
        """Send a last request, and measure until the process ends or is stopped."""
        return self._supervise(request, limits, until_reply=False)

    def widen_channels(self) -> None:
        """For long requests and replies."""
        for pipe in {self._pipes.request, self._pipes.reply}.intersection(self._open):
            self._widen(pipe)

    def _widen(self, pipe: int) -> int:
        if pipe not in self._sizes:
            self._sizes[pipe] = _CHUNK
            with suppress(OSError):
                if sys.platform == "linux":
                    self._sizes[pipe] = fcntl.fcntl(pipe, _F_SETPIPE_SZ, _WIDE_PIPE)
        return self._sizes[pipe]

    def kill(self) -> None:
        """Start to end it. Safe to call while another thread waits for it."""
        self._is_killed = True
        with suppress(JudgeError):
            self._server.send(self.pid)

    def close(self) -> None:
        if not self._open:
            return
        try:
            with suppress(JudgeError):
                self._stop()
        finally:
            self._close_pipes()
            self._meter.close()
        self._release()

    def _begin(self, limits: Limits) -> None:
        self._limits = limits
        self._breach: Breach | None = None
        self._reply = bytearray()
        self._replied = False
        self._printed = b""
        self._output_size = self._printed_lines = 0

    def _supervise(self, request: bytes, limits: Limits, until_reply: bool) -> Measurement:
        self._begin(limits)
        self._unsent = memoryview(request)
        self._is_last_request = not until_reply
        if not self._send():
            self._events.register(self._pipes.request, select.POLLOUT)
        interval, may_wait = self._meter.interval, waiting_allowance(limits)
        looked, waited, elapsed, received = time.monotonic(), 0.0, 0.0, self._received
        while self.alive and not self._breach and not (until_reply and self._replied):
            self._pump(interval)
            if (now := time.monotonic()) - looked >= interval and self.alive:
                # A long gap means that the judge was suspended or starved, not the process.
                step, looked = min(now - looked, 5 * interval), now
                elapsed += step
                # One that is filling our pipes is held up by us.
                held_up, received = self._received - received >= _CHUNK // 2, self._received
                working = held_up or self.busy or (self.partner and self.partner.busy)
                waited += 0 if working else step
                self._inspect()
                if self._breach or (until_reply and self._replied):
                    break
                if self._interrupted.is_set():
                    raise JudgeError("this run is no longer needed")
                if waited > may_wait:
                    self._breach = Breach.WAITING
                elif elapsed > _STARVED * may_wait:
                    raise JudgeError("this machine is too busy to run a program within its limits")
        if self.alive and not self._breach and isinstance(self._meter, ProcMeter):
            self._inspect(must_read=True)
        if self._breach in (Breach.CPU, Breach.WAITING) and self.reports_position:
            self._ask_position()
        if self._breach or not self.alive:
            self._stop()
            self._check_scratch()
        cpu, self._charged = max(0.0, self._last.cpu - self._charged), self._last.cpu
        self._threads_at_start = self._threads_at_start or self._last.threads
        peak = self._last.peak_memory
        self._require_own_ending(cpu <= limits.time and peak <= limits.memory + self.footprint)
        return Measurement(
            cpu,
            peak if peak > limits.memory + self.footprint else min(peak, limits.memory),
            self._breach,
            self._exit_status,
            bytes(self._reply),
            self._printed,
            self._shortage(),
        )

    def _require_own_ending(self, within_limits: bool) -> None:
        number = -(self._exit_status or 0)
        if number in OUTSIDE_SIGNALS and within_limits and not (self._is_killed or self._breach):
            raise JudgeError(
                f"a process was ended from outside, by {signal.Signals(number).name}; "
                "is the machine short of memory?"
            )

    def _shortage(self) -> str:
        if self._dirty and not self._breach and self._jail.is_cramped:
            return f"the disk under {os.path.dirname(self._server.root)} is full; free some space"
        lacked_memory = self._exit_status in _CRASHES or self._reply.startswith(b"memory ")
        return self._short_rlimit if lacked_memory else ""

    def _inspect(self, must_read: bool = False) -> None:
        reading = self._meter.read()
        if reading is None:
            # It is ending, and the server's account will have the figures.
            if must_read:
                self._stop()
            return
        self._last = reading
        if reading.peak_memory > self._limits.memory + self.footprint:
            self._breach = self._breach or Breach.MEMORY
        elif reading.cpu - self._charged > self._limits.time + self._limits.overtime:
            self._breach = self._breach or Breach.CPU
        elif reading.threads > MAX_THREADS:
            self._breach = self._breach or Breach.THREADS
        # The search for deleted files costs more than a quick case does.
        self._check_scratch(not must_read or time.monotonic() > self._next_search)

    def _check_scratch(self, finds_deleted: bool = True) -> None:
        self._dirty = self._jail.touched
        if self._dirty and not self._breach:
            deleted = []
            if finds_deleted:
                deleted = self._meter.deleted_files(self._jail.scratch)
                self._next_search = time.monotonic() + _SEARCH_INTERVAL
            if self._jail.overfull(deleted):
                self._breach = Breach.SCRATCH

    def _pump(self, seconds: float | None) -> bool:
        ready = self._events.poll(None if seconds is None else seconds * 1000)
        for descriptor, _ in ready:
            if descriptor == self._pipes.status:
                self._read_status()
            elif descriptor == self._pipes.request:
                self._events.unregister(descriptor)
                if not self._send():
                    self._events.register(descriptor, select.POLLOUT)
            elif chunk := os.read(descriptor, self._sizes.get(descriptor, _CHUNK)):
                self._take(descriptor, chunk)
                if descriptor == self._pipes.output and seconds and self._output_size > _CHUNK:
                    self._let_output_gather(descriptor, len(chunk))
            else:
                self._events.unregister(descriptor)
        return bool(ready)

    def _let_output_gather(self, pipe: int, just_read: int) -> None:
        """A program writes 4 KiB at a time, and waking for each would cost more than it does."""
        if self._widen(pipe) > max(_CHUNK, 2 * just_read) and self.alive:
            (ending := select.poll()).register(self._pipes.status, select.POLLIN)
            ending.poll(_LULL_MS)

    def _send(self) -> bool:
        """Write what fits of the request. True once there is no more to write."""
        try:
            if self._unsent:
                self._unsent = self._unsent[os.write(self._pipes.request, self._unsent) :]
        except BlockingIOError:
            return False
        except BrokenPipeError:
            return True
        if self._is_last_request and not self._unsent:
            # A harness that waits for more takes this as its cue to end.
            self._open.remove(self._pipes.request)
            os.close(self._pipes.request)
        return not self._unsent

    def _take(self, descriptor: int, chunk: bytes) -> None:
        self._received += len(chunk)
        if descriptor == self._pipes.reply:
            if len(self._reply) + len(chunk) > self._limits.output:
                self._breach = self._breach or Breach.REPLY
            else:
                self._reply += chunk
                self._replied = self._replied or b"\n" in chunk
            return
        self._output_size += len(chunk)
        if descriptor == self._pipes.printed:
            self._printed += chunk[: PRINTED_KEPT - len(self._printed)]
            self._printed_lines += chunk.count(b"\n")
        if self._output_size > self._limits.output or self._printed_lines > MAX_PRINTED_LINES:
            self._breach = self._breach or Breach.OUTPUT
        elif descriptor == self._pipes.output:
            self.sink(chunk)

    def _read_status(self) -> None:
        text = os.read(self._pipes.status, 4096)
        if not text:
            if self.pid:
                kill_group(self.pid, leader_too=False)
            self._exit_status = -signal.SIGKILL
            raise self._server.death()
        *lines, self._status_text = (self._status_text + text).split(b"\n")
        for line in lines:
            word, _, rest = line.decode(errors="replace").partition(" ")
            if word == "failed":
                self._exit_status = 1
                raise JudgeError(f"the sandbox could not start a process: {rest}")
            if word == "started":
                self.pid = int(rest)
            else:
                status, cpu, peak = rest.split()
                self._exit_status = int(status)
                self._last = Reading(float(cpu), max(int(peak), self._last.peak_memory))
                self._events.unregister(self._pipes.status)

    def _ask_position(self) -> None:
        with suppress(ProcessLookupError):
            if self.alive:
                os.kill(self.pid, signal.SIGUSR1)
        # By its own clock, or by ours while it is idle: waiting for a core does not count.
        start, idle, deadline = self._last.cpu, 0.0, time.monotonic() + 20 * _POSITION_SECONDS
        while self.alive and not self._replied and time.monotonic() < deadline:
            if not self._pump(self._meter.interval):
                idle += 0 if self.busy else self._meter.interval
            reading = self._meter.read() or self._last
            if idle + reading.cpu - start >= _POSITION_SECONDS:
                return

    def _stop(self) -> None:
        if self.alive:
            self.kill()
        while self.alive:
            self._pump(None)
        # Bounded, since without guards a stray child could keep a pipe full for ever.
        for _ in range(32):
            if not self._pump(0):
                break

    def _close_pipes(self) -> None:
        while self._open:
            os.close(self._open.pop())
