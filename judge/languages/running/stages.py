"""Giving a harness one case, so that making the arguments and sending the answer are not charged.

A small case is one request and one reply. A large one goes in four stages, each measured from
outside and ended by the reply `next`:

    request         the harness then                  which is
    stages          runs the source's top level       the submission's
    [ARGUMENTS]     makes the arguments               ours
    go              calls the solution                the submission's
    go              replies with the answer           ours

The submission controls its harness, and could move work into our stages. So what they are let off
is bounded by the number of values that they handle, and the rest is charged.
"""

from msgspec.structs import replace

from judge.model.limits import Limits
from judge.sandbox.process import PRINTED_KEPT, Measurement, Process

LARGE_BYTES = 128 * 1024
_SECONDS_A_VALUE = 1e-6
_SECONDS_A_BYTE = 1e-8
_MEMORY_A_BYTE = 24
"""For the text and its parsed form, beside the arguments themselves."""
_SPELLING = 6
"""How many times longer a right answer may be: a character as an escape, or a longer decimal."""
_NEXT = b"next null\n"


def call(
    process: Process, arguments: bytes, limits: Limits, answer_size: int, *, to_its_end: bool
) -> Measurement:
    """With `to_its_end`, the process serves this case alone, and its whole life is measured."""
    if _SPELLING * answer_size > limits.output:
        limits = replace(limits, output=_SPELLING * answer_size)
    if max(len(arguments), answer_size) >= LARGE_BYTES:
        return _in_stages(process, arguments, limits, answer_size, to_its_end)
    send = process.wait if to_its_end else process.exchange
    return send(request=arguments + b"\n", limits=limits)


def _in_stages(
    process: Process, arguments: bytes, limits: Limits, answer_size: int, to_its_end: bool
) -> Measurement:
    cpu, allowance, peak, printed = 0.0, _Allowance(), 0, b""
    process.widen_channels()
    stages = (b"stages", None), (arguments, len(arguments)), (b"go", None), (b"go", answer_size)
    for request, size in stages:
        room = replace(limits, time=max(0.0, limits.time - cpu))
        if size is not None:
            # No value takes less than two bytes.
            most = allowance.at_most + size * (_SECONDS_A_VALUE / 2 + _SECONDS_A_BYTE)
            room = replace(room, time=room.time + most, memory=room.memory + _MEMORY_A_BYTE * size)
        run = process.exchange(request + b"\n", room)
        is_last = run.reply != _NEXT
        if is_last and to_its_end and process.alive:
            rest = process.wait(room)
            both = run.reply + rest.reply, run.printed + rest.printed
            run = replace(rest, cpu=run.cpu + rest.cpu, reply=both[0], printed=both[1])
        excused = 0.0
        if size is not None:
            excused = allowance.excuse(run.cpu, run.reply if is_last else request, size)
        cpu += run.cpu - excused
        if size is None or run.peak_memory > room.memory:
            peak = max(peak, run.peak_memory)
        printed = (printed + run.printed)[:PRINTED_KEPT]
        if is_last or run.breach or not process.alive:
            break
    return replace(run, cpu=cpu, peak_memory=peak, printed=printed)


class _Allowance:
    """Counting values takes as long as reading them, so they are counted only if that matters."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._uncounted: list[tuple[bytes, int]] = []

    @property
    def at_most(self) -> float:
        return self._seconds + sum(size for _, size in self._uncounted) * _SECONDS_A_VALUE / 2

    def excuse(self, cpu: float, text: bytes, size: int) -> float:
        """As much of that time as `size` bytes of this text allow, with what was left before."""
        self._seconds += (size := min(size, len(text))) * _SECONDS_A_BYTE
        self._uncounted.append((text, size))
        while self._uncounted and self._seconds < cpu:
            text, size = self._uncounted.pop()
            self._seconds += (
                text.count(b",", 0, size) + text.count(b"[", 0, size)
            ) * _SECONDS_A_VALUE
        self._seconds -= (excused := min(cpu, self._seconds))
        return excused
