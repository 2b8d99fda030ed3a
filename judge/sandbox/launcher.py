"""Starting guarded processes."""

import math
import os
import resource
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from judge.files.cache import cache_folder
from judge.model.errors import JudgeError
from judge.model.limits import Limits, format_size
from judge.sandbox import landlock, seccomp
from judge.sandbox.connection import ENVIRONMENT, ForkServer, within_hard_limit
from judge.sandbox.jail import SCRATCH_BYTES, Jail
from judge.sandbox.meter import FamilyMeter, Meter, best_meter
from judge.sandbox.policy import Launch, Policy, Warmup
from judge.sandbox.process import Pipes, Process
from judge.sandbox.spawner import Spawner
from judge.sandbox.users import admit, user_ids

EARLY_REQUEST_LIMIT = 8192
"""What even the smallest pipe that Linux gives can hold."""

_IDLE_JAILS = 8
_OPEN_FILES = 256
_LIFETIME_CPU_SECONDS = 3600
_MACHINES = ("x86_64", "aarch64")
UNSAFE_ADVICE = (
    "For sources that you trust, --unsafe judges with time, memory and output limits alone."
)


class _Closable(Protocol):
    def close(self) -> None: ...


_Resource = TypeVar("_Resource", bound=_Closable)


class Output(Enum):
    """Where standard output goes, unless a descriptor is given for it."""

    PRINTED = "with standard error"
    SINK = "to the process's sink"


def missing_guard() -> str | None:
    """Why this machine cannot confine a process, and what to do about it."""
    if sys.platform != "linux":
        return "the sandbox needs Linux 5.13 or later. Use a Linux machine, container or VM."
    if os.uname().machine not in _MACHINES or sys.maxsize < 1 << 32:
        return "the sandbox needs a 64-bit Python on x86-64 or arm64."
    if not landlock.abi():
        return (
            "Landlock is not available. It needs Linux 5.13 or later, with 'landlock' in the "
            "kernel's lsm= boot option; in a container, also Docker 23 or later."
        )
    if best_meter() is Meter:
        return "a process's time and memory cannot be read from /proc. Mount it."
    return None


class Sandbox:
    """Owns fork servers and jails. Start processes from one thread at a time."""

    def __init__(
        self,
        *,
        unsafe: bool = False,
        max_landlock_abi: int | None = None,
        separate_users: bool = False,
    ) -> None:
        """With `separate_users`, a user for each process takes Landlock's place (users.py)."""
        if separate_users and (sys.platform != "linux" or os.geteuid() != 0):
            raise JudgeError("only root, on Linux, can run a submission as another user")
        if not (unsafe or separate_users) and (reason := missing_guard()):
            raise JudgeError(f"refusing to run untrusted code: {reason} {UNSAFE_ADVICE}")
        self.unsafe = unsafe
        self.twin = partial(
            Sandbox, unsafe=unsafe, max_landlock_abi=max_landlock_abi, separate_users=separate_users
        )
        """Makes another with the same guards."""
        self.interrupted = threading.Event()
        """While any thread has this set, waiting for a process raises JudgeError."""
        self._users = user_ids() if separate_users else None
        self._abi = (
            0 if unsafe or separate_users else min(landlock.abi(), max_landlock_abi or sys.maxsize)
        )
        self._meter = best_meter()
        self._servers: dict[Warmup | None, ForkServer] = {}
        self._idle: list[tuple[Policy, ForkServer, Jail]] = []
        self._filters: dict[str, bytes] = {}
        self._owned: dict[object, Any] = {}
        self._hidden: tuple[str, ...] = ()
        self.hide(Path(__file__).parents[1])
        self.hide(cache_folder())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def hidden(self) -> tuple[str, ...]:
        return self._hidden

    def hide(self, folder: Path | str) -> None:
        """Keep a folder unreadable even if it lies beneath a path that a policy grants."""
        if (real := os.path.realpath(folder)) not in self._hidden:
            self._hidden += (real,)
            self._discard_jails(keep=0)

    def server(self, warmup: Warmup | None) -> ForkServer:
        """A live server. Ask early, and it starts while the judge does something else."""
        server = self._servers.get(warmup)
        if server is None or not server.alive:
            if server:
                server.close()
            # To change its children's user, and then to stop them, a server must stay root.
            guarded = not (self.unsafe or self._users)
            try:
                kind = ForkServer if warmup or self._users else Spawner
                server = self._servers[warmup] = kind(warmup, guarded)
            except OSError as error:
                raise JudgeError(f"the sandbox could not start: {error}") from None
        return server

    def owned(self, make: Callable[["Sandbox"], _Resource]) -> _Resource:
        """What `make` gave when first asked, such as a warm compiler. Closed with the sandbox."""
        if make not in self._owned:
            self._owned[make] = make(self)
        made: _Resource = self._owned[make]
        return made

    def private_path(self) -> Path:
        """A new name that no guarded process can reach, removed when the sandbox closes."""
        server = self.server(next(iter(self._servers), None))
        return Path(server.root, os.urandom(8).hex())

    def spawn(
        self,
        launch: Launch,
        limits: Limits,
        stdin: int | None = None,
        stdout: int | Output = Output.PRINTED,
    ) -> Process:
        """Start a process. It reads requests on descriptor 3 and writes replies on 4."""
        return self.order(launch, limits, stdin, stdout)()

    def order(
        self,
        launch: Launch,
        limits: Limits,
        stdin: int | None = None,
        stdout: int | Output = Output.PRINTED,
        first_request: bytes = b"",
    ) -> Callable[[], Process]:
        """`spawn`, without waiting for the fork. The caller must call what it gives, once.

        A first request, of at most EARLY_REQUEST_LIMIT bytes, is there as soon as it starts.
        """
        try:
            return self._order(launch, limits, stdin, stdout, first_request)
        except OSError as error:
            raise JudgeError(f"the sandbox could not start a process: {error}") from None

    def _order(
        self, launch: Launch, limits: Limits, stdin: int | None, stdout: int | Output, first: bytes
    ) -> Callable[[], Process]:
        policy = launch.policy
        warm = isinstance(launch.command, Warmup)
        server = self.server(launch.command if isinstance(launch.command, Warmup) else None)
        jail = self._jail(policy, server)
        if self._users:
            jail.user = jail.user or next(self._users)
            admit(jail.user, jail.scratch, policy, (each.root for each in self._servers.values()))
        if launch.files:
            jail.lay(launch.files)
        environment = {**ENVIRONMENT, "HOME": jail.scratch, "TMPDIR": jail.scratch}
        order = (
            launch.directory or jail.scratch,
            _rlimits(policy, limits, warm, launch.footprint),
            self._filter(policy),
            () if warm else launch.command,
            {} if warm else environment | dict(launch.environment),
            jail.user,
        )
        with ExitStack() as ours, ExitStack() as theirs:

            def pipe(*, we_write: bool = False) -> tuple[int, int]:
                our_end, their_end = reversed(os.pipe()) if we_write else os.pipe()
                ours.callback(os.close, our_end)
                theirs.callback(os.close, their_end)
                if jail.user and not we_write:
                    # So that it can open /dev/stdout.
                    os.fchmod(their_end, 0o622)
                return our_end, their_end

            status, request, reply, printed = pipe(), pipe(we_write=True), pipe(), pipe()
            os.write(request[0], first)
            output = pipe() if stdout is Output.SINK else (None, printed[1])
            if stdin is None:
                stdin = os.open(os.devnull, os.O_RDONLY)
                theirs.callback(os.close, stdin)
            stdout = stdout if isinstance(stdout, int) else output[1]
            descriptors = [status[1], stdin, stdout, printed[1], request[1], reply[1]]
            server.send(order, descriptors + ([] if jail.ruleset is None else [jail.ruleset]))
            ours.pop_all()
        pipes = Pipes(status[0], request[0], reply[0], printed[0], output[0])
        meter = FamilyMeter if policy.processes and self._meter is not Meter else self._meter
        release = partial(self._release, policy, server, jail)
        short = _short_rlimit(limits, launch.footprint)
        return partial(
            Process, server, jail, pipes, meter, release, launch.footprint, short, self.interrupted
        )

    def _filter(self, policy: Policy) -> bytes:
        variant = seccomp.variant(policy)
        if variant not in self._filters:
            self._filters[variant] = b"" if self.unsafe else seccomp.filter_for(policy)
        return self._filters[variant]

    def _jail(self, policy: Policy, server: ForkServer) -> Jail:
        for index, (its_policy, its_server, _) in enumerate(self._idle):
            if its_server is server and its_policy == policy:
                return self._idle.pop(index)[2]
        return Jail(server.root, policy, self._hidden, self._abi)

    def _release(self, policy: Policy, server: ForkServer, jail: Jail) -> None:
        if jail.hidden != self._hidden or not jail.renewed():
            jail.close()
        else:
            self._idle.insert(0, (policy, server, jail))
            self._discard_jails(keep=_IDLE_JAILS)

    def _discard_jails(self, keep: int) -> None:
        while len(self._idle) > keep:
            self._idle.pop()[2].close()

    def close(self) -> None:
        while self._owned:
            self._owned.popitem()[1].close()
        self._discard_jails(keep=0)
        while self._servers:
            self._servers.popitem()[1].close()


def _rlimits(
    policy: Policy, limits: Limits, warm: bool, footprint: int
) -> list[tuple[int, int, int]]:
    """Backstops. The limits that decide a verdict are watched from outside, and bite sooner."""
    wanted = {
        resource.RLIMIT_AS: 2 * limits.memory + policy.spare_addresses,
        # A harness serves many cases, but a compiler and its children serve one.
        resource.RLIMIT_CPU: math.ceil(limits.time)
        + (1 if policy.processes else _LIFETIME_CPU_SECONDS),
        resource.RLIMIT_FSIZE: 4 * SCRATCH_BYTES if policy.processes else SCRATCH_BYTES + 1,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    allowed = {kind: within_hard_limit(kind, value) for kind, value in wanted.items()}
    rlimits = [(kind, value, value) for kind, value in allowed.items()]
    if not warm:
        # The hard limit stays, since solutions often raise their own stack.
        stack = within_hard_limit(resource.RLIMIT_STACK, limits.memory + footprint)
        rlimits.append((resource.RLIMIT_STACK, stack, resource.getrlimit(resource.RLIMIT_STACK)[1]))
    return rlimits


def _short_rlimit(limits: Limits, footprint: int) -> str:
    """A hard limit of the judge's own that keeps a process from the memory that it is allowed."""
    for kind, option, wanted in (
        (resource.RLIMIT_AS, "-v", 2 * limits.memory + footprint),
        (resource.RLIMIT_DATA, "-d", 2 * limits.memory + footprint),
        (resource.RLIMIT_STACK, "-s", limits.memory // 2),
    ):
        if (hard := within_hard_limit(kind, wanted)) < wanted:
            return f"'ulimit -H {option}' is only {format_size(hard)}; start the judge without it"
    return ""
