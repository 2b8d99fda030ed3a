"""The judge's end of a fork server."""

import marshal
import os
import resource
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from judge.model.errors import JudgeError
from judge.model.limits import MIB
from judge.sandbox.policy import Warmup
from judge.sandbox.removal import remove_tree

_BOOT = (
    "import sys; sys.path.append(sys.argv.pop(1)); "
    "from judge.sandbox.server import main; main(*sys.argv[1:])"
)
_STACK = 512 * MIB
_STACK_LOCK = threading.Lock()

ENVIRONMENT = {"LC_ALL": "C.UTF-8", "TZ": "UTC", "MALLOC_ARENA_MAX": "1", "ONLINE_JUDGE": "true"}
_SERVER_ENVIRONMENT = ENVIRONMENT | {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # A child's working folder is its scratch.
    "TMPDIR": ".",
    "HOME": ".",
    "USER": "judge",
    # Threads do not survive a fork, and their time would count against the submission.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


def within_hard_limit(kind: int, wanted: int) -> int:
    hard = resource.getrlimit(kind)[1]
    return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)


class ForkServer:
    """Owns a server process and a private folder, `root`, which the server removes as it ends."""

    def __init__(self, warmup: Warmup | None, guarded: bool) -> None:
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="judge-"))
        self._lock = threading.Lock()
        self._control, theirs = socket.socketpair()
        command = self._command(str(theirs.fileno()), self.root, "guarded" if guarded else "")
        command += [warmup.module, *warmup.args] if warmup else []
        # Some builds of Python cannot start without these.
        needed = {k: os.environ[k] for k in ("LD_LIBRARY_PATH", "PYTHONHOME") if k in os.environ}
        # The room for the main stack is laid out at exec, from the limit in force then.
        with theirs, _STACK_LOCK:
            before = resource.getrlimit(resource.RLIMIT_STACK)
            with suppress(ValueError):
                wanted = within_hard_limit(resource.RLIMIT_STACK, _STACK)
                resource.setrlimit(resource.RLIMIT_STACK, (wanted, before[1]))
            try:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    pass_fds=[theirs.fileno()],
                    env=_SERVER_ENVIRONMENT | needed,
                    cwd="/",
                    start_new_session=True,
                )
            finally:
                with suppress(ValueError):
                    resource.setrlimit(resource.RLIMIT_STACK, before)

    def _command(self, *arguments: str) -> list[str]:
        package_parent = str(Path(__file__).parents[2])
        return [sys.executable, "-S", "-s", "-P", "-c", _BOOT, package_parent, *arguments]

    def _encode(self, order: int | tuple[Any, ...]) -> bytes:
        return marshal.dumps(order)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, order: int | tuple[Any, ...], descriptors: Sequence[int] = ()) -> None:
        body = self._encode(order)
        message = len(body).to_bytes(4) + body
        try:
            with self._lock:
                sent = socket.send_fds(self._control, [message], descriptors) if descriptors else 0
                if sent < len(message):
                    self._control.sendall(message[sent:])
        except OSError:
            raise self.death() from None

    def death(self) -> JudgeError:
        """The error to raise once the server is found to be gone."""
        self._process.kill()
        self._process.wait()
        output = b""
        if self._process.stdout and not self._process.stdout.closed:
            os.set_blocking(self._process.stdout.fileno(), False)
            output = self._process.stdout.read() or b""
        reason = output.decode(errors="replace").strip().rpartition("\n")[2]
        return JudgeError("the sandbox's fork server died" + (f": {reason}" if reason else ""))

    def close(self) -> None:
        # A forked copy of the judge may hold this socket too, so closing it would not be heard.
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        self._process.wait()
        if self._process.stdout:
            self._process.stdout.close()
        with suppress(FileNotFoundError):
            remove_tree(self.root)
