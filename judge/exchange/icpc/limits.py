"""Deriving a time limit from a package's submissions, as the format lays down."""

import math
from collections.abc import Iterable

from judge.engine.timing import RunTime
from judge.exchange.draft import LONGEST_TIMING, Draft, in_folder
from judge.exchange.icpc.package import Package
from judge.languages import registry
from judge.model.judgement import Judgement, Verdict
from judge.model.limits import format_seconds
from judge.model.source import Source
from judge.problem.problem import Problem

_ROOM = 1.5
"""For a submission to fail in its own way, or to earn its points."""
_PATIENCE = 10
"""Times the limit, for one that has earned too little within it."""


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

    def rounded(*seconds: float) -> float:
        return min(600.0, max(1, math.ceil(max(seconds) / step)) * step)

    # With scores from the validator, less than full marks may be all that anyone can get.
    verdicts = (Verdict.AC, Verdict.WA) if "scoring" in package.kinds else (Verdict.AC,)
    times = [run_time.seconds for run_time in accepted if run_time.verdict in verdicts]
    if not times:
        package.notes.append("the time limit: no accepted submission ran here, so it is a guess")
        return 2.0
    slowest = max(times)
    others = draft.time(in_folder(samples, "wrong_answer", "run_time_error")).values()
    needed = [_ROOM * each.seconds for each in others if each.verdict is not Verdict.TLE]
    limit = rounded(slowest * above, *needed)

    partial = in_folder(samples, "partially_accepted")
    judged = draft.judge(partial, limit)
    name, earning = max(
        _times_to_earn(draft, partial, judged, limit).items(), key=lambda e: e[1], default=("", 0)
    )
    if _ROOM * earning > limit:
        package.notes.append(
            f"the time limit: the package's rule gives {format_seconds(limit)}, but {name} needs "
            f"{format_seconds(earning)} to earn its points, so it is raised"
        )
        judged = draft.judge(partial, limit := rounded(_ROOM * earning))
        slowest = max(slowest, earning)

    slow = draft.time(in_folder(samples, "time_limit_exceeded"), limit * below)
    too_slow = {name: each.seconds for name, each in slow.items() if each.finished}
    # One that should have only some points, and would get them all, was meant to be too slow.
    too_slow |= {n: _longest(each) for n, each in judged.items() if each.verdict is Verdict.AC}
    fastest, name = min(zip(too_slow.values(), too_slow, strict=True), default=(math.inf, ""))
    if fastest < limit * below:
        facts = (
            f"the time limit: on this machine the slowest that should pass takes "
            f"{format_seconds(slowest)} and {name}, which should be too slow, "
            f"{format_seconds(fastest)}"
        )
        if fastest > _ROOM * slowest:
            # The package's margins cannot both hold, so take the same one on each side.
            floor = max(slowest, earning if earning < fastest else 0, 0.01)
            limit = min(limit, float(f"{math.sqrt(floor * fastest):.2g}"))
        package.notes.append(f"{facts}: less room than the package asks for")
    return limit


def _times_to_earn(
    draft: Draft, samples: dict[str, Source], judged: dict[str, Judgement], limit: float
) -> dict[str, float]:
    """The least limit at which each gets the score that is claimed for it, or else any points."""
    problem = draft.load()
    times = {name: _time_to_earn(problem, name, each) for name, each in judged.items()}
    cut_short = {
        name: samples[name]
        for name, each in judged.items()
        if times[name] is None and any(case.verdict is Verdict.TLE for case in each.cases)
    }
    longer = max(limit, min(_PATIENCE * limit, LONGEST_TIMING))
    for name, each in draft.judge(cut_short, longer).items():
        times[name] = _time_to_earn(problem, name, each)
    return {name: seconds for name, seconds in times.items() if seconds is not None}


def _time_to_earn(problem: Problem, name: str, judgement: Judgement) -> float | None:
    wanted = next((claim.low for claim in problem.scores if claim.sample == name), None)
    if wanted == 0:
        return 0.0
    times: dict[str, float] = {}
    for group in problem.groups:
        needs = (times.get(each, 0.0) for each in group.requires)
        times[group.name] = max([_longest(judgement, group.name), *needs])
    earned = 0.0
    for result in sorted(judgement.groups, key=lambda each: times[each.name]):
        if (earned := earned + result.score) and earned >= (wanted or 0) - 1e-6:
            return times[result.name]
    return None


def _longest(judgement: Judgement, group: str = "") -> float:
    """In seconds, of the cases that it answered, less the allowance that its language gets."""
    cases = (case for case in judgement.cases if case.verdict in (Verdict.AC, Verdict.WA))
    longest = max((case.time_ms for case in cases if group in ("", case.group)), default=0.0)
    return longest / 1000 / registry.named(judgement.language).time_factor
