"""Choosing between this machine's cores and other machines."""

from judge.cli import terminal
from judge.engine.pool.local import Pool


def open_pool(jobs: int | None, unsafe: bool, broker: str | None) -> Pool:
    if not broker:
        return Pool(jobs, unsafe=unsafe)
    from judge.cluster.pool import RemotePool

    return RemotePool(broker, lambda news: terminal.complain(news, "note"), unsafe=unsafe)
