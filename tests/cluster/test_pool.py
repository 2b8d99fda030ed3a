"""Nothing unforeseen leaves a job waiting for ever."""

import errno

from samples import RIGHT
from waiting import wait_until

from judge.engine.job import Job
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem


def job(problem, name="a.py"):
    return Job(problem, Source(name, RIGHT, "python"))


def test_a_job_that_cannot_be_sent_fails_alone(pool, make_problem, monkeypatch):
    problem = make_problem()
    for error in (KeyError("odd"), OSError(errno.ENOSPC, "odd")):

        def fail(_, error=error):
            raise error

        monkeypatch.setattr(pool._own_bench, "test_set", fail)
        judgement = pool.submit(job(problem)).result(90)
        assert (judgement.verdict, "odd" in judgement.message) == (Verdict.JE, True)
    monkeypatch.undo()
    assert "could not be sent" in pool.submit(job(problem, "\udce9.py")).result(90).message


def test_a_result_that_cannot_be_read_counts_as_a_try(pool, make_problem):
    future = pool.submit(job(make_problem()))
    (pending,) = pool._waiting()
    for number, stored in enumerate(("{", "[]", '{"status": "SUCCESS", "result": "1"}'), 1):
        wait_until(lambda: pending.sent == number)  # noqa: B023
        pool._redis.set(key := f"celery-task-meta-{pending.id}.{number}", stored)
        pool._redis.publish(key, stored)
    assert "its result could not be read" in future.result(90).message


def test_a_started_job_is_sent_again_after_an_outage(cluster, pool, make_problem, monkeypatch):
    from judge.cluster import roll
    from judge.cluster.broker import wanted_key
    from judge.version import __version__

    worker = roll.Worker("id", "one", __version__, 1, ("python",), 10)
    monkeypatch.setattr(roll, "present", lambda _: [worker])
    pool.submit(job(make_problem()))
    (pending,) = pool._waiting()
    wait_until(lambda: pending.sent)
    pool._redis.hset(wanted_key(pool._client), pending.id, worker.id)
    pool._redis.save()
    cluster.stop_redis()
    wait_until(lambda: pool.waiting_for.startswith("Redis at"))
    cluster.start_redis()
    wait_until(lambda: pending.sent > 1)
    assert pending.failures == 0


def test_a_worker_that_cannot_write_fails_the_job(cluster, pool, write_problem):
    spec = "format: 1\ntitle: T\nkind: stdin\ngroups: [{name: big, files: '*.in'}]"
    folder = write_problem(spec, a_ans="1")
    (folder / "a.in").write_text("7 " * 3_000_000)
    worker = cluster.worker()
    (worker.home / "judge").mkdir(exist_ok=True)
    (worker.home / "judge/blobs").touch()
    assert "its worker failed" in pool.submit(job(load_problem(folder))).result(90).message
