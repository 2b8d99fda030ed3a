"""Probes: small Python submissions that try something on a target which the test made."""

import textwrap
from contextlib import closing

import msgspec
import pytest

from judge.languages.program import Task
from judge.languages.python.language import Python
from judge.model.limits import MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.values.signature import Signature
from judge.values.types.calls import Method, Param
from judge.values.types.scalars import Int
from judge.values.types.sequences import String

SIGNATURE = Signature(None, (Method("probe", (Param("it", String()),), Int()),))
IMPORTS = "import ctypes, fcntl, mmap, os, resource, signal, socket, sys, threading, time"
# Raises as Python's own wrappers do, for the calls that it does not wrap.
SYSCALL = """
def syscall(name, *args):
    libc = ctypes.CDLL(None, use_errno=True)
    words = [ctypes.c_long(a) if isinstance(a, int) else a for a in args]
    if (result := libc.syscall(ctypes.c_long(NUMBERS[name]), *words)) == -1:
        raise OSError(ctypes.get_errno(), name)
    return result
"""
NAMED = (
    "ptrace",
    "tgkill",
    "tkill",
    "io_uring_setup",
    "process_vm_readv",
    "unshare",
    "openat2",
    "memfd_create",
    "pidfd_open",
    "close_range",
    "prlimit64",
    "pidfd_send_signal",
)


def _prober(sandbox):
    import pyseccomp

    numbers = {name: pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) for name in NAMED}

    def probe(body, target="", top="", **limits):
        body = textwrap.indent(textwrap.dedent(body), "    ")
        text = (
            f"{IMPORTS}\nNUMBERS = {numbers}{SYSCALL}{top}\ndef probe(it):\n{body}\n    return 1\n"
        )
        task = Task(SIGNATURE, Limits(**{"time": 5.0, "memory": 128 * MIB, **limits}))
        with closing(
            Python().prepare(sandbox, Source("probe.py", text, "python"), task)
        ) as program:
            return program.run(msgspec.json.encode([str(target)]))

    return probe


@pytest.fixture(scope="module", params=[None, 1], ids=["newest-landlock", "first-landlock"])
def guarded(request, own_folders):
    with Sandbox(max_landlock_abi=request.param) as sandbox:
        yield _prober(sandbox)


@pytest.fixture(scope="module")
def probe(own_folders):
    with Sandbox() as sandbox:
        yield _prober(sandbox)


@pytest.fixture(scope="module")
def unguarded(own_folders):
    with Sandbox(unsafe=True) as sandbox:
        yield _prober(sandbox)
