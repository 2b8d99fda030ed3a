"""Deriving a time limit from a package's submissions, as the format lays down."""

import math
from collections.abc import Iterable

from judge.engine.timing import RunTime
from judge.exchange.draft import Draft, in_folder
from judge.exchange.icpc.package import Package
from judge.model.judgement import Verdict
from judge.model.limits import format_seconds
from judge.model.source import Source

_ROOM_TO_FAIL = 1.5


def derive_time_limit(
    draft: Draft, package: Package, accepted: Iterable[RunTime], samples: dict[str, Source]
) -> float:
    if package.legacy:
        above, below = (
            package.limit("time_multiplier") or 5,
            package.limit("time_safety_margin") or 2,
        )
    else:
        above = package.limit("time_multipliers", "ac_to_time_limit") or 2
        below = package.limit("time_multipliers", "time_limit_to_tle") or 1.5
    step = package.limit("time_resolution") or 1.0
    # With scores from the validator, less than full marks may be all that anyone can get.
    verdicts = (Verdict.AC, Verdict.WA) if "scoring" in package.kinds else (Verdict.AC,)
    times = [run_time.seconds for run_time in accepted if run_time.verdict in verdicts]
    if not times:
        package.notes.append("the time limit: no accepted submission ran here, so it is a guess")
        return 2.0
    slowest = max(times)
    # One that should fail in another way must have the time to do so.
    others = draft.time(in_folder(samples, "wrong_answer", "run_time_error")).values()
    needed = [
        _ROOM_TO_FAIL * run_time.seconds
        for run_time in others
        if run_time.verdict is not Verdict.TLE
    ]
    limit = min(600.0, max(1, math.ceil(max(slowest * above, *needed, 0) / step)) * step)
    slow = draft.time(in_folder(samples, "time_limit_exceeded"), limit * below)
    too_slow = {name: each.seconds for name, each in slow.items() if each.finished}
    # One that should have only some points, and would get them all, was meant to be too slow.
    partial = draft.time(in_folder(samples, "partially_accepted"), limit)
    too_slow |= {name: each.seconds for name, each in partial.items() if each.verdict is Verdict.AC}
    fastest, name = min(zip(too_slow.values(), too_slow, strict=True), default=(math.inf, ""))
    if fastest < limit * below:
        facts = (
            f"the time limit: on this machine the slowest accepted takes {format_seconds(slowest)} "
            f"and {name}, which should be too slow, {format_seconds(fastest)}"
        )
        if fastest > 1.5 * slowest:
            # The package's margins cannot both hold, so take the same one on each side.
            limit = min(limit, float(f"{math.sqrt(max(slowest, 0.01) * fastest):.2g}"))
        package.notes.append(f"{facts}: less room than the package asks for")
    return limit
