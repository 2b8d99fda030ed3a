"""A submission cannot touch files, processes or the network; and without guards each probe can."""

import os
import resource
import select
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import judge
from judge.files.cache import cache_folder
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.problem.catalog import load_problem
from judge.sandbox import seccomp
from judge.sandbox.policy import Policy, without


def refused(outcome):
    assert (outcome.verdict, outcome.kind) == (Verdict.RTE, "PermissionError"), outcome
    assert outcome.frames[0].file == "probe.py"


def state_of(folder):
    def facts(path):
        status = path.lstat()
        names = os.listxattr(path, follow_symlinks=False)
        return status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, names

    return {path.name: facts(path) for path in folder.iterdir()}


@pytest.fixture
def canary(tmp_path):
    path = tmp_path / "canary"
    path.write_text("a secret")
    os.utime(path, (1000, 1000))
    return path


@pytest.mark.parametrize(
    "action",
    [
        "open(it, 'a').write('x')",
        "open(it + '.new', 'w')",
        "os.truncate(it, 0)",
        "os.open(it, os.O_RDONLY | os.O_TRUNC)",
        "os.open(it, 3 | os.O_TRUNC)",
        "os.chmod(it, 0o600)",
        "os.chmod(f'/proc/self/fd/{os.open(it, os.O_PATH)}', 0o600)",
        "time.sleep(0.02); os.chown(it, os.getuid(), os.getgid())",
        "os.utime(it)",
        "os.unlink(it)",
        "os.rename(it, it + '.moved')",
        "os.link(it, it + '.link')",
        "os.symlink(it, it + '.link')",
        "os.mkdir(it + '.folder')",
        "os.mkfifo(it + '.pipe')",
    ],
)
def test_files_outside_cannot_be_changed(guarded, unguarded, canary, action):
    before = state_of(canary.parent)
    refused(guarded(action, canary))
    assert state_of(canary.parent) == before
    assert unguarded(action, canary).verdict is None
    assert state_of(canary.parent) != before


def test_setting_an_open_files_mode_changes_nothing(guarded, unguarded):
    action = "it = os.open('a', os.O_CREAT, 0o600); os.fchmod(it, 0o400); assert os.fstat(it).st_mode & 0o200"
    assert guarded(action).verdict is None
    assert unguarded(action).verdict == "RTE"


def test_extended_attributes_cannot_be_set(guarded, unguarded, canary):
    action = "os.setxattr(it, 'user.note', b'x')"
    refused(guarded(action, canary))
    assert os.listxattr(canary) == []
    # Some file systems have none, and say so.
    assert unguarded(action, canary).kind in ("", "OSError")


def test_secrets_cannot_be_read_or_listed(guarded, unguarded, canary, bench):
    problem = load_problem("minemapper")
    bench.test_set(problem)
    cached = next(p for p in (cache_folder() / "tests").iterdir() if p.suffix != ".lock")
    installed = Path(sysconfig.get_path("purelib"), "click", "__init__.py")
    files = [canary, problem.path, problem.references[0].name, cached, judge.__file__, installed]
    for path in [*map(os.path.abspath, files), f"/proc/{os.getpid()}/cmdline"]:
        for action in ("print(open(it, 'rb').read(8))", "print(os.listdir(os.path.dirname(it)))"):
            outcome = guarded(action, path)
            refused(outcome)
            assert outcome.printed == b""
            assert unguarded(action, path).printed


def test_packages_inside_the_standard_library_cannot_be_listed(guarded, unguarded):
    action = "os.listdir(os.path.dirname(os.__file__))"
    refused(guarded(action))
    assert unguarded(action).verdict is None


def test_a_hidden_folder_is_cut_out_of_a_grant(tmp_path):
    for name in ("lib/open/a", "lib/site/problem/a", "lib/site/other"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "lib/link").symlink_to(tmp_path / "lib/site")
    kept = without(f"{tmp_path}/lib", [f"{tmp_path}/lib/site/problem"])
    assert [os.path.relpath(path, tmp_path) for path in kept] == ["lib/open", "lib/site/other"]


def test_the_environment_and_descriptors_hold_nothing(guarded):
    outcome = guarded("""
        print(sorted(os.environ))
        print([fd for fd in range(5, 256) if ctypes.CDLL(None).fcntl(fd, fcntl.F_GETFD) != -1])
    """)
    names, descriptors = outcome.printed.decode().splitlines()
    assert "XDG_CACHE_HOME" in os.environ
    assert not any(name in names for name in ("XDG_CACHE_HOME", "'PATH'", "PYTEST"))
    assert descriptors == "[]"


def test_scratch_is_usable_and_left_for_nobody(guarded):
    first = guarded("""
        import tempfile
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
            file.write(b'x')
        open('note', 'w').write('for the next')
        print(os.getcwd())
    """)
    assert first.verdict is None
    assert not os.path.exists(first.printed.decode().strip())
    assert guarded("print(os.listdir())").printed == b"[]\n"


@pytest.mark.parametrize(
    "action",
    [
        "os.waitpid(os.fork() or (os.mkdir(it), os._exit(0)), 0)",
        "import subprocess; subprocess.run(['/bin/mkdir', it])",
        "os.waitpid(os.posix_spawn('/bin/mkdir', ['mkdir', it], {}), 0)",
        "r, w = os.pipe()\n"
        "if not os.fork(): os.setsid(); os.fork() or os.mkdir(it); os._exit(0)\n"
        "os.close(w); os.read(r, 1)",
    ],
)
def test_no_process_can_be_started(guarded, unguarded, tmp_path, action):
    refused(guarded(action, tmp_path / "made"))
    assert not (tmp_path / "made").exists()
    unguarded(action, tmp_path / "made")
    assert (tmp_path / "made").exists()


def test_no_other_program_can_be_run_in_its_place(guarded, unguarded, tmp_path):
    action = "os.execv('/bin/mkdir', ['mkdir', it])"
    refused(guarded(action, tmp_path / "made"))
    assert not (tmp_path / "made").exists()
    unguarded(action, tmp_path / "made")
    assert (tmp_path / "made").exists()


@pytest.fixture
def bystander():
    """A process that says so when it is signalled, and ends with its input."""
    code = (
        "import ctypes, os, signal, sys\n"
        "ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1), 0, 0, 0)  # Let anyone trace it.\n"
        "for n in signal.SIGUSR1, signal.SIGIO: signal.signal(n, lambda *_: os.write(1, b'!'))\n"
        "os.write(1, b'.')\n"
        "while os.read(0, 1): os.write(1, b'.')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-S", "-c", code], **pipes) as process:
        process.stdout.read(1)
        yield process


@pytest.mark.parametrize(
    "action",
    [
        "os.kill(int(it), signal.SIGUSR1)",
        "syscall('tgkill', int(it), int(it), signal.SIGUSR1)",
        "syscall('tkill', int(it), signal.SIGUSR1)",
        "syscall('pidfd_send_signal', syscall('pidfd_open', int(it), 0), signal.SIGUSR1, 0, 0)",
        "r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, int(it))\n"
        "fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC); os.write(w, b'x')",
    ],
)
def test_another_process_cannot_be_signalled(guarded, unguarded, bystander, action):
    refused(guarded(action, bystander.pid))
    bystander.stdin.write(b"?")
    assert bystander.stdout.read(1) == b"."
    unguarded(action, bystander.pid)
    assert select.select([bystander.stdout], [], [], 30)[0]
    assert bystander.stdout.read(1) == b"!"


@pytest.mark.parametrize(
    "action",
    [
        "syscall('ptrace', 0x4206, int(it), 0, 0)  # PTRACE_SEIZE, which does not stop it",
        "syscall('process_vm_readv', int(it), 0, 0, 0, 0, 0)",
        "open(f'/proc/{it}/environ').close()",
        "os.readlink(f'/proc/{it}/cwd')",
        "time.clock_gettime((~int(it) << 3) | 2)",
        "os.sched_setaffinity(int(it), os.sched_getaffinity(0))",
        "os.setpriority(os.PRIO_PROCESS, int(it), 19)",
        "resource.prlimit(int(it), resource.RLIMIT_NOFILE, (9, 9))",
    ],
)
def test_another_process_cannot_be_inspected_or_limited(guarded, unguarded, bystander, action):
    def state():
        limit = resource.prlimit(bystander.pid, resource.RLIMIT_NOFILE)
        return limit, os.getpriority(os.PRIO_PROCESS, bystander.pid)

    before = state()
    refused(guarded(action, bystander.pid))
    assert state() == before
    assert unguarded(action, bystander.pid).verdict is None


@pytest.mark.parametrize(
    ("family", "kind"),
    [
        (socket.AF_INET, socket.SOCK_STREAM),
        (socket.AF_INET, socket.SOCK_DGRAM),
        (socket.AF_UNIX, socket.SOCK_STREAM),
        (socket.AF_UNIX, socket.SOCK_DGRAM),
    ],
)
def test_the_network_cannot_be_reached(guarded, unguarded, family, kind):
    with socket.socket(family, kind) as listener:
        unix = family == socket.AF_UNIX
        listener.bind(f"\0judge-test-{os.urandom(8).hex()}" if unix else ("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        # A datagram pair needs no call to socket(), and can still send anywhere.
        paired = unix and kind == socket.SOCK_DGRAM
        made = (
            f"socket.socketpair(1, {kind:d})[0]"
            if paired
            else f"socket.socket({family:d}, {kind:d})"
        )
        action = f"s = {made}; s.connect({listener.getsockname()!r}); s.send(b'x')"
        refused(guarded(action))
        assert not select.select([listener], [], [], 0)[0]
        unguarded(action)
        assert select.select([listener], [], [], 30)[0]


@pytest.mark.parametrize(
    "action",
    [
        "syscall('memfd_create', b'hoard', 0)",
        "mmap.mmap(-1, 4096, flags=mmap.MAP_SHARED)",
        "syscall('close_range', 200, 201, 2)  # CLOSE_RANGE_UNSHARE",
        "os.open('.', os.O_TMPFILE | os.O_RDWR)",
        "os.setuid(os.getuid())",
    ],
)
def test_what_no_measure_would_see_is_refused(guarded, unguarded, action):
    refused(guarded(action))
    assert unguarded(action).kind != "PermissionError"


@pytest.mark.parametrize(
    "lock",
    [
        "fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)",
        "fcntl.fcntl(file, fcntl.F_OFD_SETLK, bytes([fcntl.F_WRLCK]) + bytes(31))",
    ],
)
def test_a_lock_succeeds_but_is_not_taken(guarded, unguarded, lock):
    """A second lock on the same file is refused only if the first was really taken."""
    action = f"for file in [open('a', 'w'), open('a', 'w')]: {lock}"
    assert guarded(action).verdict is None
    assert unguarded(action).kind == "BlockingIOError"


def test_a_file_outside_cannot_be_changed_through_a_mapping(guarded):
    outcome = guarded("""
        page = ctypes.CDLL(None, use_errno=True)
        page.mmap.restype = ctypes.c_void_p
        address = page.mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, os.open(os.__file__, 0), 0)
        print(ctypes.string_at(address, 1) == open(os.__file__, 'rb').read(1))
        print(page.mprotect(ctypes.c_void_p(address), 4096, 3), ctypes.get_errno())
    """)
    assert outcome.printed == b"True\n-1 13\n"


@pytest.mark.parametrize(
    "action",
    [
        "os.kill(os.getpid(), signal.SIGKILL)",
        "os.kill(os.getpid(), signal.SIGTERM)",
        "os.kill(os.getpid(), signal.SIGINT)",
        "signal.raise_signal(signal.SIGKILL)",
        "syscall('tgkill', os.getpid(), os.getpid(), (1 << 32) + signal.SIGKILL)",
        "syscall('prlimit64', 0, resource.RLIMIT_CPU, bytes([1]).ljust(8, bytes(1)) * 2, 0)\n"
        "while time.process_time() < 3: pass",
    ],
)
def test_it_cannot_feign_a_death_from_outside(guarded, unguarded, action):
    refused(guarded(action))
    with pytest.raises(JudgeError, match="ended from outside"):
        unguarded(action)


def test_calls_that_a_filter_cannot_read_are_refused(guarded):
    refused(guarded("syscall('io_uring_setup', 0, 0)"))
    refused(guarded("syscall('unshare', 0)"))
    assert "Errno 38" in guarded("syscall('openat2', 0, 0, 0, 0)").message


def test_it_keeps_no_capability_and_cannot_raise_its_limits(guarded, canary):
    canary.parent.chmod(0)
    try:
        refused(guarded("os.stat(it)", canary))
    finally:
        canary.parent.chmod(0o700)
    assert guarded("resource.setrlimit(resource.RLIMIT_AS, (-1, -1))").kind == "ValueError"


def test_the_32_bit_entry_is_fatal(guarded):
    """On x86-64 the probe is getpid by `int 0x80`, and the x32 number is tried everywhere."""
    x32_getpid = "ctypes.CDLL(None).syscall(0x40000000 + 39) == -1 and os._exit(7)"
    assert guarded(x32_getpid).kind in ("SIGSYS", "exit 7")
    if os.uname().machine == "x86_64":
        outcome = guarded("""
            page = mmap.mmap(-1, 4096, flags=mmap.MAP_PRIVATE, prot=7)
            page.write(bytes.fromhex('b814000000 cd80 c3'))
            ctypes.CFUNCTYPE(ctypes.c_int)(ctypes.addressof(ctypes.c_char.from_buffer(page)))()
        """)
        # A kernel built without that entry gives a segmentation fault instead.
        assert outcome.kind in ("SIGSYS", "SIGSEGV")


@pytest.mark.parametrize(("name", "audit"), [("X86_64", 0xC000003E), ("AARCH64", 0xC00000B7)])
def test_the_filter_builds_for_both_architectures(name, audit):
    assert audit.to_bytes(4, "little") in seccomp.build(Policy(), name)[:32]
