"""The `limits` key."""

import re
from collections.abc import Mapping

from judge.files.yaml import Node
from judge.model.limits import GIB, KIB, MIB, Limits
from judge.problem.spec import LimitsSpec

_SECONDS = {"": 1, "s": 1, "sec": 1, "second": 1, "seconds": 1, "ms": 0.001}
# Judges have always said MB for 2^20 bytes.
_BYTES = {
    prefix + ending: size
    for prefix, size in (("k", KIB), ("m", MIB), ("g", GIB))
    for ending in ("", "b", "ib")
}


def read_limits(spec: LimitsSpec | None, node: Node, default: Limits) -> Limits:
    if spec is None:
        return default
    time, memory, output = default.time, default.memory, default.output
    if spec.time is not None:
        time = _amount(node.at("time"), _SECONDS, 0.001, 600, "from 1ms to 600s, such as 1.5s")
    if spec.memory is not None:
        wanted = "from 16MiB to 64GiB, such as 256MiB"
        memory = int(_amount(node.at("memory"), _BYTES, 16 * MIB, 64 * GIB, wanted))
    if spec.output is not None:
        output = int(
            _amount(node.at("output"), _BYTES, KIB, GIB, "from 1KiB to 1GiB, such as 8MiB")
        )
    return Limits(float(time), memory, output)


def _amount(
    node: Node, units: Mapping[str, float], least: float, most: float, wanted: str
) -> float:
    written = re.fullmatch(
        r"([0-9]+\.?[0-9]*|\.[0-9]+)\s*([a-z]*)", str(node.value).strip().lower()
    )
    amount = float(written[1]) * units.get(written[2], 0) if written else 0
    if not least <= amount <= most:
        raise node.error(f"this limit must be {wanted}, not {node.describe()}")
    return amount
