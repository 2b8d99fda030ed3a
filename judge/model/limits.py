"""What one case may use."""

from msgspec import Struct

KIB = 1 << 10
MIB = 1 << 20
GIB = 1 << 30


class Limits(Struct, frozen=True):
    time: float = 2.0
    """Seconds of CPU time."""
    memory: int = 256 * MIB
    output: int = 8 * MIB
    overtime: float = 0.0
    """Seconds for which it may run on past its time, so that a narrow miss can be told apart."""


def format_size(size: int) -> str:
    for unit, name in ((GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")):
        if size >= unit:
            return f"{round(size / unit, 1):g} {name}"
    return f"{size} bytes"


def format_seconds(seconds: float) -> str:
    return f"{round(seconds, 2):g} s" if seconds >= 1 else f"{float(f'{seconds * 1000:.3g}'):g} ms"
