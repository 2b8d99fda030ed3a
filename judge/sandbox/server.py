"""The fork server. It holds no secret: it sees paths, limits and descriptors, never a case.

An order is a four-byte length, which carries any descriptors, and then a marshalled value: a
process id to kill, or a tuple that describes a process to start. On the status pipe that comes
with the latter, the server writes a line `started PID`, and later `ended STATUS CPU PEAK`; a child
that cannot take on its guards writes `failed WHY` and never runs anything.
"""

import _socket
import fcntl
import gc
import marshal
import os
import resource
import select
import signal
import struct
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from judge.sandbox import guards
from judge.sandbox.removal import remove_tree

STANDARD_DESCRIPTORS = 5
"""Input, output, errors, and a harness's requests and replies."""

_LINUX = sys.platform == "linux"
_HANDLED = signal.SIGTERM, signal.SIGINT
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
_DESCRIPTOR_CEILING = min(os.sysconf("SC_OPEN_MAX"), 1 << 20)


class _Server:
    def __init__(self, control: int, entry: Callable[[], None] | None) -> None:
        self._control = _socket.socket(fileno=control)
        self._entry = entry
        self._pid = os.getpid()
        self._statuses: dict[int, int] = {}

    def serve(self) -> None:
        woken, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        events = select.poll()
        events.register(woken, select.POLLIN)
        events.register(self._control, select.POLLIN)
        # Collecting would write to every object's page, and each child would have to copy it.
        gc.freeze()
        while True:
            for descriptor, _ in events.poll():
                if descriptor == woken:
                    os.read(woken, 4096)
                    self._reap(os.WNOHANG)
                elif not self._obey():
                    return

    def kill_all(self) -> None:
        for pid in self._statuses:
            kill_group(pid)
        self._reap(0)

    def _obey(self) -> bool:
        header, extras, _, _ = self._control.recvmsg(4, 256, _socket.MSG_WAITALL)
        if len(header) < 4:
            return False
        order = marshal.loads(self._control.recv(int.from_bytes(header), _socket.MSG_WAITALL))
        if isinstance(order, int):
            if order in self._statuses:
                kill_group(order)
            return True
        status, *descriptors = (number for (number,) in struct.iter_unpack("i", extras[0][2]))
        # Until a child has dropped our handlers, a signal would run our clean-up in it.
        signal.pthread_sigmask(signal.SIG_BLOCK, _HANDLED)
        try:
            pid = os.fork()
        except OSError as error:
            _tell(status, f"failed cannot fork: {error.strerror}")
            os.close(status)
        else:
            if pid == 0:
                self._become_child(status, descriptors, *order)
            self._statuses[pid] = status
            _tell(status, f"started {pid}")
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HANDLED)
        for descriptor in descriptors:
            os.close(descriptor)
        return True

    def _reap(self, options: int) -> None:
        while self._statuses:
            pid, status, usage = os.wait4(-1, options)
            if pid == 0:
                return
            kill_group(pid, leader_too=False)
            code, peak = os.waitstatus_to_exitcode(status), usage.ru_maxrss * _PEAK_UNIT
            _tell(self._statuses[pid], f"ended {code} {usage.ru_utime + usage.ru_stime} {peak}")
            os.close(self._statuses.pop(pid))

    def _become_child(
        self,
        status: int,
        descriptors: list[int],
        scratch: str,
        rlimits: list[tuple[int, int, int]],
        program: bytes,
        command: tuple[str, ...],
        environment: dict[str, str],
        user: int,
    ) -> NoReturn:
        try:
            os.setpgid(0, 0)
            if user:
                guards.become(user)
            if _LINUX:
                guards.die_with(self._pid)
            signal.set_wakeup_fd(-1)
            _restore_signals(*_HANDLED)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _HANDLED)
            _restore_signals(*((signal.SIGPIPE, signal.SIGXFSZ) if command else ()))
            os.chdir(scratch)
            for target in range(STANDARD_DESCRIPTORS):
                os.dup2(descriptors[target], target)
            _limit(rlimits)
            if user:
                guards.install_filter(program)
            elif program:
                guards.confine(descriptors[STANDARD_DESCRIPTORS], program)
            os.closerange(STANDARD_DESCRIPTORS, status)
            os.closerange(status + 1, _DESCRIPTOR_CEILING)
            if command:
                os.set_inheritable(status, False)
                os.execve(command[0], command, environment)
            os.close(status)
        except BaseException as error:
            _tell(status, f"failed {error!r}")
            os._exit(1)
        try:
            if self._entry:
                self._entry()
        finally:
            os._exit(1)


def _restore_signals(*numbers: int) -> None:
    for number in numbers:
        signal.signal(number, signal.SIG_DFL)


def _limit(rlimits: list[tuple[int, int, int]]) -> None:
    for kind, soft, hard in rlimits:
        try:
            resource.setrlimit(kind, (soft, hard))
        except ValueError:
            # macOS refuses some limits. The judge watches from outside all the same.
            if _LINUX:
                raise


def _tell(status: int, line: str) -> None:
    try:
        os.write(status, f"{line}\n".encode())
    except BrokenPipeError:
        return


def kill_group(pid: int, leader_too: bool = True) -> None:
    # A child that has only just been forked leads no group yet.
    for kill in (os.kill, os.killpg) if leader_too else (os.killpg,):
        try:
            kill(pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            continue


def main(control: str, root: str, guarded: str, module: str = "", *args: str) -> None:
    # Keep the low numbers taken, so that no received descriptor sits where another must go.
    moved = fcntl.fcntl(int(control), fcntl.F_DUPFD, STANDARD_DESCRIPTORS)
    os.close(int(control))
    for number in range(3, STANDARD_DESCRIPTORS):
        os.dup2(0, number)
    harness: Any = __import__(module, fromlist=["main"]) if module else None
    # The judge's package was put last on the path for these imports alone.
    sys.path_importer_cache.pop(sys.path.pop(), None)
    server = _Server(moved, harness and harness.main)
    try:
        if harness:
            harness.warm(*args)
        for name in [name for name in sys.modules if name.partition(".")[0] == "judge"]:
            del sys.modules[name]
        if guarded:
            guards.drop_privileges()
        server.serve()
    finally:
        server.kill_all()
        remove_tree(root)
    os._exit(0)
