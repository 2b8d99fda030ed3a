"""System calls that the standard library does not wrap."""

import ctypes
import os

MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *args: int | bytes | None) -> int:
    """Call a C function. Numbers go as whole words, since `syscall` and `prctl` are variadic."""
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result: int = getattr(_libc, name)(*words)
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, os.strerror(code))
    return result


def address_of(data: bytes) -> int:
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0


def keep_freed_memory(most: int) -> None:
    """glibc gives each large block back at once, and the next must be faulted in page by page."""
    if mallopt := getattr(_libc, "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, most // 4)
        mallopt(_M_TRIM_THRESHOLD, most)
