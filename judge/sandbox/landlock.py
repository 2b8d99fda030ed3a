"""Landlock, which decides what files a process may open. See landlock(7)."""

import errno
import os
import stat
import struct
import sys
from collections.abc import Iterable

from judge.sandbox import libc

# The same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_PATH_BENEATH = 1

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_REG = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}
_RIGHTS_KNOWN_LATER = 16

READ = _READ_FILE | _READ_DIR
EXECUTE = READ | _EXECUTE
# No links, pipes, sockets or devices: whoever cleans up meets only files and folders.
WRITE = READ | _WRITE_FILE | _TRUNCATE | _REFER | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG


def abi() -> int:
    """The kernel's version of Landlock, or 0 where there is none."""
    if sys.platform != "linux":
        return 0
    try:
        return libc.call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def ruleset(grants: Iterable[tuple[str, int]], version: int) -> int:
    """A descriptor for rules that refuse all but the given rights beneath the given paths."""
    handled = (1 << _RIGHTS_KNOWN.get(version, _RIGHTS_KNOWN_LATER)) - 1
    # Seccomp refuses these too, on every version: TCP, abstract sockets and signals.
    network = 0b11 if version >= 4 else 0
    scopes = 0b11 if version >= 6 else 0
    attributes = struct.pack("=QQQ", handled, network, scopes)
    rules = libc.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    try:
        for path, rights in grants:
            _grant(rules, path, rights & handled)
    except BaseException:
        os.close(rules)
        raise
    return rules


def _grant(rules: int, path: str, rights: int) -> None:
    try:
        target = os.open(path, os.O_PATH)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EACCES):
            return
        raise
    try:
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= _FILE_RIGHTS
        libc.call("syscall", _ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", rights, target), 0)
    finally:
        os.close(target)


def restrict_self(rules: int) -> None:
    libc.call("syscall", _RESTRICT_SELF, rules, 0)
