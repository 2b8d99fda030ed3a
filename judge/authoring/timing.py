"""Whether the time limit leaves a margin on both sides, and what limit would."""

from collections.abc import Iterator, Sequence

from judge.authoring.findings import Finding
from judge.engine.pool.local import Pool
from judge.engine.samples import Sample
from judge.engine.timing import Timing
from judge.languages import registry
from judge.model.judgement import Judgement, Verdict
from judge.model.limits import format_seconds
from judge.problem.problem import Problem

ACCEPTED_MARGIN = 2.0
TOO_SLOW_MARGIN = 1.5
_ROUND_LIMITS = [base * scale for scale in (0.01, 0.1, 1, 10, 100) for base in (1, 1.5, 2, 3, 5)]


def _longest(judgement: Judgement) -> float:
    seconds = max(case.time_ms for case in judgement.cases) / 1000
    return seconds / registry.named(judgement.language).time_factor


def check_time_limit(
    pool: Pool, problem: Problem, judged: Sequence[tuple[Sample, Judgement]]
) -> Iterator[Finding]:
    limit = problem.limits.time
    accepted = {
        sample.name: _longest(result)
        for sample, result in judged
        if result.verdict is Verdict.AC and Verdict.AC in sample.expected
    }
    if not accepted:
        return
    slowest = max(accepted, key=accepted.__getitem__)
    floor = accepted[slowest] * ACCEPTED_MARGIN
    most = TOO_SLOW_MARGIN * max(1.0, 2 * floor / limit)
    slow = {
        sample.name: Timing(problem, sample.source, most * limit)
        for sample, result in judged
        if sample.expected == (Verdict.TLE,) and result.verdict in (Verdict.TLE, Verdict.AC)
    }
    run_times = zip(slow, pool.map(slow.values()), strict=True)
    too_slow = {name: p.seconds if p.finished else float("inf") for name, p in run_times}
    fastest = min(too_slow, key=too_slow.__getitem__, default="")
    ceiling = too_slow.get(fastest, float("inf")) / TOO_SLOW_MARGIN
    facts = f"the slowest accepted, {slowest}, takes {format_seconds(accepted[slowest])}"
    if ceiling < float("inf"):
        facts += f"; the fastest too slow, {fastest}, takes {format_seconds(too_slow[fastest])}"
    elif fastest:
        facts += f"; the too slow need over {format_seconds(most * limit)}"
    if floor <= limit <= ceiling:
        yield Finding("time limit", "ok", f"{format_seconds(limit)}: {facts}")
        return
    fitting = [each for each in _ROUND_LIMITS if floor <= each <= ceiling]
    advice = "no limit parts them safely; add larger cases"
    if fitting:
        ideal = (floor * ceiling) ** 0.5 if ceiling < float("inf") else 1.3 * floor
        advice = (
            f"try a limit of {format_seconds(min(fitting, key=lambda each: abs(each - ideal)))}"
        )
    yield Finding(
        "time limit", "warning", f"{format_seconds(limit)} is too near: {facts}; {advice}"
    )
