"""Saying why jobs are waiting, in words that stay the same for as long as the cause does."""

from collections.abc import Iterator, Mapping, Sequence

from judge.cluster.broker import Broker
from judge.cluster.presence import Worker
from judge.version import __version__


def able_to_take(languages: set[str], workers: Sequence[Worker]) -> list[Worker]:
    return [each for each in workers if each.takes_work and languages <= set(each.languages)]


def warnings_about(worker: Worker) -> Iterator[tuple[str, str]]:
    """Each with its kind, so that it is given once."""
    if not worker.is_our_version:
        return
    if worker.fault:
        yield worker.fault, f"{worker.name} takes no jobs: {worker.fault}"
    if worker.is_overdue:
        yield "overdue", f"{worker.name} has been on one job for over a minute"
    if worker.is_slow:
        yield "slow", f"{worker.name} is {worker.slowness:.1f} times slower than the other workers"


def worker_with(languages: Sequence[str], workers: Sequence[Worker], broker: Broker) -> str:
    wanted = f"a worker with {' and '.join(languages)}"
    if others := [
        f"{each.name} runs {each.version}" for each in workers if not each.is_our_version
    ]:
        return f"{wanted} and judge {__version__} ({', '.join(others)})"
    return f"{wanted}; start one with 'judge worker --broker {broker.shown}'"


def cause_of_quiet(needs: Mapping[str, set[str]], workers: Sequence[Worker]) -> str:
    """`needs` has the languages of each job that is waited for. Some worker can take each."""
    if ours := [each.name for each in workers if any(job in needs for job, _ in each.jobs)]:
        return f"a job that is still running on {', '.join(ours)}"
    able = [each for need in needs.values() for each in able_to_take(need, workers)]
    if idle := sorted({each.name for each in able if len(each.jobs) < each.cores}):
        return (
            f"a job to reach {', '.join(idle)}; either its test set is still on the way, "
            "or Redis is short of memory and drops it"
        )
    return "a free core: the workers are busy with another judge's jobs"
