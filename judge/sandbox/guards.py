"""The guards that a process takes on itself, in the fork server and in its children."""

import os
import struct

from judge.sandbox import landlock, libc

OWN_PID = 0x7EED_1D00
"""Stands in a filter for the id of whichever process installs it. No real id is so large."""
OUTSIDE_SIGNALS = (1, 2, 9, 15)
"""SIGHUP, SIGINT, SIGKILL and SIGTERM, with which the kernel or an operator ends a process."""

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_SIGKILL = 9
_INSTRUCTION_SIZE = 8


def drop_privileges() -> None:
    """Give up all capabilities for good. Children inherit this, and root's `exec` regains none."""
    libc.call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    libc.call("capset", struct.pack("=Ii", _CAPABILITY_VERSION_3, 0), bytes(24))


def become(user: int) -> None:
    """Changing user clears the parent-death signal, so this comes before `die_with`."""
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    drop_privileges()


def die_with(parent: int) -> None:
    libc.call("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


def confine(ruleset: int, program: bytes) -> None:
    landlock.restrict_self(ruleset)
    install_filter(program)


def install_filter(program: bytes) -> None:
    program = program.replace(struct.pack("=I", OWN_PID), struct.pack("=I", os.getpid()))
    header = struct.pack("@HP", len(program) // _INSTRUCTION_SIZE, libc.address_of(program))
    libc.call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0)
