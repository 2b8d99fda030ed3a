"""What a worker does on one of its cores."""

from functools import cache, lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.cluster import bundles
from judge.cluster.broker import Broker, RedisError
from judge.cluster.wire import Order, Reply
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.selftest import self_test
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Judgement

_BUNDLES_KEPT = 12


class RemoteJob(Struct, frozen=True):
    url: str
    machine: str
    order: bytes

    def run(self, bench: Workbench) -> tuple[Reply, str]:
        """With a line for the worker's log."""
        try:
            order = msgspec.json.decode(self.order, type=Order)
            if not (bundle := _bundle(self.url, order.bundle)).is_intact:
                _bundle.cache_clear()
                bundle = _bundle(self.url, order.bundle)
            bench.adopt(bundle.problem, bundle.test_set)
            result = order.work(bundle.problem).run(bench)
        except (bundles.Missing, RedisError):
            return Reply(bundle_missing=True), ""
        except InputError as error:
            return Reply(bad_input=str(error)), ""
        except Exception as error:
            return self.crashed(f"its worker failed: {error}")
        line = f"{result.verdict or 'ran':<3}  {bundle.problem.id}  {order.source.file_name}"
        if isinstance(result, Judgement):
            return Reply(judgement=replace(result, machine=self.machine)), line
        return Reply(custom=result), line

    def crashed(self, reason: str) -> tuple[Reply, str]:
        return Reply(failure=f"on {self.machine}, {reason}"), f"a job failed: {reason}"


class HealthCheck(Struct, frozen=True):
    """Gives what keeps this machine from judging, if anything does."""

    languages: tuple[str, ...]

    def run(self, bench: Workbench) -> str:
        try:
            for language in self.languages:
                self_test(bench.sandbox, registry.named(language))
        except (InputError, JudgeError, OSError) as error:
            bench.reset()
            return str(error)
        return ""

    def crashed(self, reason: str) -> str:
        return reason


@lru_cache(_BUNDLES_KEPT)
def _bundle(url: str, digest: str) -> bundles.Bundle:
    return bundles.fetch(_broker(url).redis, digest)


_broker = cache(Broker)
