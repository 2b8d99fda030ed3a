"""The seccomp allow-list. Any other system call fails with EPERM.

It also covers what Landlock's first version lacks: truncation, the network, signals and ioctls.
"""

import errno
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from judge.files.cache import cached
from judge.model.errors import JudgeError
from judge.sandbox.guards import OUTSIDE_SIGNALS, OWN_PID
from judge.sandbox.policy import Policy

# A name that this architecture lacks (arm64 has no `stat`) is skipped by libseccomp.
_ALWAYS = """
    brk munmap mremap mprotect madvise msync membarrier

    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 sendfile lseek
    creat close dup dup2 dup3 pipe pipe2 eventfd2 fsync fdatasync fadvise64 ftruncate
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 timerfd_create timerfd_settime timerfd_gettime
    sendto recvfrom shutdown getsockname getpeername getsockopt

    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2

    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending
    sigaltstack pause alarm setitimer getitimer restart_syscall

    futex set_robust_list set_tid_address rseq arch_prctl sched_yield getcpu exit exit_group
    gettimeofday time times nanosleep getrusage getrlimit getrandom uname sysinfo
    sched_get_priority_min sched_get_priority_max
    getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
"""
# Callers fall back on other calls when told that these do not exist. The first two have their
# arguments behind a pointer, out of a filter's sight.
_ABSENT = ("clone3", "openat2", "copy_file_range", "splice")
# Some file systems lack these, so callers do without. The first could reserve any amount of disk.
_UNSUPPORTED = ("fallocate", "listxattr", "llistxattr", "flistxattr")

_INT, _WORD = (1 << 32) - 1, (1 << 64) - 1
_O_ACCMODE, _O_TRUNC, _O_TMPFILE = 0o3, 0o1000, 0o20000000
_MAP_SHARED, _MAP_ANONYMOUS = 0x1, 0x20
_CLOSE_RANGE_UNSHARE = 0x2
_RLIMIT_CPU, _RLIMITS = 0, range(16)
_SIGNALS = range(65)
_CLONE_A_THREAD = 0x100 | 0x400 | 0x800 | 0x10000  # VM, FILES, SIGHAND, THREAD
_CLONE_ESCAPES = 0x7E02_0000 | 0x8000  # every namespace, and PARENT
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET = 1, 1, 5
# DUPFD, GETFD, SETFD, GETFL, SETFL, GETLK, OFD_GETLK, DUPFD_CLOEXEC and GETPIPE_SZ: no leases or
# SETOWN.
_FCNTLS = (0, 1, 2, 3, 4, 5, 36, 1030, 1032)
_SET_LOCKS = (6, 7, 37, 38)  # SETLK and SETLKW, and their OFD forms.
# TCGETS, TCGETS2 and TIOCGWINSZ, for isatty; FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
_IOCTLS = (0x5401, 0x802C542A, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
_PRCTLS = (15, 16)  # Setting and getting a thread's name.

Condition = tuple[int, int, int]
"""An argument's position, a mask, and the value that its masked bits must have."""


def _allowed(policy: Policy) -> Iterator[tuple[str, *tuple[Condition, ...]]]:
    yield from ((name,) for name in _ALWAYS.split())
    yield from (("fcntl", (1, _INT, command)) for command in _FCNTLS)
    yield from (("ioctl", (1, _INT, request)) for request in _IOCTLS)
    yield from (("prctl", (0, _INT, option)) for option in _PRCTLS)

    # Before its third version, Landlock lets O_RDONLY|O_TRUNC empty any file that can be read.
    # O_TMPFILE would make a file that the scratch folder's checks cannot see.
    for flags in (
        os.O_RDONLY,
        os.O_WRONLY,
        os.O_RDWR,
        os.O_WRONLY | _O_TRUNC,
        os.O_RDWR | _O_TRUNC,
    ):
        yield "open", (1, _O_ACCMODE | _O_TRUNC | _O_TMPFILE, flags)
        yield "openat", (2, _O_ACCMODE | _O_TRUNC | _O_TMPFILE, flags)

    # Shared pages live on when unmapped. A file's count as scratch, but nothing would count those
    # that have no file.
    yield "mmap", (3, _MAP_SHARED, 0)
    yield "mmap", (3, _MAP_ANONYMOUS, 0)
    # All its threads have the same descriptors, so that one listing shows every file it holds.
    yield "close_range", (2, _CLOSE_RANGE_UNSHARE, 0)

    # For asyncio. Unlike a datagram pair, a stream pair cannot send to any other address.
    yield "socketpair", (0, _INT, _AF_UNIX), (1, 0xF, _SOCK_STREAM)

    # A negative clock names another process, unless bit 2 makes it one of our own threads.
    for name in ("clock_gettime", "clock_getres", "clock_nanosleep"):
        yield name, (0, 1 << 31, 0)
        yield name, (0, 4, 4)

    # For abort() and raise(). It cannot feign a death from outside, by a signal or by lowering its
    # CPU limit, and so have a failure excused.
    for mask, value in _patterns(set(_SIGNALS) - set(OUTSIDE_SIGNALS)):
        yield "kill", (0, _INT, OWN_PID), (1, mask, value)
        yield "tgkill", (0, _INT, OWN_PID), (2, mask, value)
    for mask, value in _patterns(set(_RLIMITS) - {_RLIMIT_CPU}):
        yield "setrlimit", (0, mask, value)
        yield from (("prlimit64", (0, _INT, pid), (1, mask, value)) for pid in (0, OWN_PID))
    yield from (("prlimit64", (0, _INT, pid), (2, _WORD, 0)) for pid in (0, OWN_PID))

    # Questions about itself, which it names by 0.
    for name in ("getpgid", "getsid", "sched_getparam", "sched_getscheduler"):
        yield name, (0, _INT, 0)
    yield "getpriority", (0, _INT, os.PRIO_PROCESS), (1, _INT, 0)

    yield "clone", (0, _CLONE_A_THREAD | _CLONE_ESCAPES, _CLONE_A_THREAD)
    if policy.executable:
        yield ("execve",)
    if policy.processes:
        yield "clone", (0, _CLONE_ESCAPES, 0)
        yield from ((name,) for name in ("fork", "vfork", "wait4", "waitid"))
        # rustc learns over such a pair whether its linker started. It too is connected for good.
        yield "socketpair", (0, _INT, _AF_UNIX), (1, 0xF, _SOCK_SEQPACKET)


def _patterns(numbers: set[int]) -> Iterator[tuple[int, int]]:
    """A mask and a value for each aligned block of them, as a long filter is slow to install."""
    while numbers:
        start, size = min(numbers), 1
        while start % (2 * size) == 0 and numbers >= set(range(start, start + 2 * size)):
            size *= 2
        numbers = numbers - set(range(start, start + size))
        yield _INT & -size, start


def variant(policy: Policy) -> str:
    """Equal for policies that have the same filter."""
    return f"{policy.processes:d}{bool(policy.executable):d}"


def filter_for(policy: Policy) -> bytes:
    """The BPF program. Loading libseccomp takes as long as judging does, so it is cached."""
    rules = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:16]
    return cached(f"seccomp/{os.uname().machine}-{rules}-{variant(policy)}", lambda: build(policy))


def build(policy: Policy, architecture: str | None = None) -> bytes:
    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError, OSError) as error:
        raise JudgeError(
            f"libseccomp cannot be loaded ({error}). Install your system's package: "
            "libseccomp2 on Debian and Ubuntu, libseccomp elsewhere."
        ) from None

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    if architecture and not rules.exist_arch(foreign := getattr(seccomp.Arch, architecture)):
        rules.add_arch(foreign)
        rules.remove_arch(seccomp.Arch.NATIVE)
    # The 32-bit entries number their calls differently.
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    # A binary search: the kernel runs the filter on every call number when it is installed.
    rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)
    for name, *conditions in _allowed(policy):
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            args = (
                seccomp.Arg(at, seccomp.MASKED_EQ, mask, value) for at, mask, value in conditions
            )
            rules.add_rule(seccomp.ALLOW, name, *args)
    for name in _ABSENT:
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), name)
    for name in _UNSUPPORTED:
        rules.add_rule(seccomp.ERRNO(errno.EOPNOTSUPP), name)
    # A lock succeeds, and is not taken: no other process has a use for its files, and a real lock
    # on a file that all may read would be a way to talk to another submission.
    rules.add_rule(seccomp.ERRNO(0), "flock")
    for command in _SET_LOCKS:
        rules.add_rule(seccomp.ERRNO(0), "fcntl", seccomp.Arg(1, seccomp.MASKED_EQ, _INT, command))
    # C++ and Node copy a mode with a file. Landlock cannot confine that, so none is changed.
    rules.add_rule(seccomp.ERRNO(0), "fchmod")
    # glibc asks for a thread's affinity by its id, and forgives ENOSYS alone.
    rules.add_rule(seccomp.ALLOW, "sched_getaffinity", seccomp.Arg(0, seccomp.EQ, 0))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "sched_getaffinity", seccomp.Arg(0, seccomp.NE, 0))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
