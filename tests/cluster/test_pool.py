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
    from judge.cluster.broker import client_of, queue_for, replies_key

    future = pool.submit(job(make_problem()))
    for reply in (b"{", b"[]", b'{"judgement": 1}'):
        _, taken = pool._redis.brpop([queue_for(["python"])], 15)
        assert not future.done()
        pool._redis.rpush(replies_key(client_of(taken.decode())), taken + b" " + reply)
    assert "its result could not be read" in future.result(90).message


def test_a_job_that_vanishes_is_sent_again_and_that_is_no_try(pool, make_problem, monkeypatch):
    from judge.cluster.broker import queue_for

    monkeypatch.setattr("judge.cluster.presence.LOST_SECONDS", 0)
    future = pool.submit(job(make_problem()))
    taken = {wait_until(lambda: pool._redis.rpop(queue_for(["python"]))) for _ in range(5)}
    assert (len(taken), future.done()) == (1, False)


def test_a_job_that_a_live_worker_keeps_dropping_is_je(pool, make_problem, monkeypatch):
    from judge.cluster import presence
    from judge.cluster.broker import queue_for
    from judge.version import __version__

    def present(_):
        taken = pool._redis.rpop(queue_for(["python"]))
        jobs = [(taken.decode(), 0)] if taken and wait_until(is_sent) else []
        held[:] = [jobs] * 3 if jobs else held[1:]
        return [
            presence.Worker("id", "lab", __version__, 1, ("python",), 10, jobs=(held or [[]])[0])
        ]

    def is_sent():
        return all(each.is_sent for each in pool._pending.values())

    held = []
    monkeypatch.setattr("judge.cluster.presence.LOST_SECONDS", 0)
    monkeypatch.setattr(presence, "present", present)
    judgement = pool.submit(job(make_problem())).result(90)
    assert judgement.verdict is Verdict.JE
    assert "lab took it and gave no result" in judgement.message


def test_no_wait_is_silent(pool, make_problem, monkeypatch):
    from judge.cluster import presence
    from judge.cluster.broker import queue_for
    from judge.version import __version__

    def said_of(**state):
        worker = presence.Worker("id", "lab", __version__, 1, ("python",), 10, **state)
        before = pool.waiting_for
        monkeypatch.setattr(presence, "present", lambda _: [worker])
        wait_until(lambda: pool.waiting_for != before)
        assert f"waiting for {pool.waiting_for}" == pool.told[-1]
        return pool.waiting_for

    monkeypatch.setattr("judge.cluster.status._QUIET_SECONDS", 0)
    pool.submit(job(make_problem()))
    ours = wait_until(lambda: pool._redis.lindex(queue_for(["python"]), 0)).decode()
    wait_until(lambda: pool.waiting_for)
    assert said_of().startswith("a job to reach lab")
    assert said_of(jobs=[("other-1", 2)]).startswith("a free core")
    assert said_of(jobs=[(ours, 2)]) == "a job that is still running on lab"
    assert said_of(fault="its disk is full").startswith("a worker with python")
    assert "lab takes no jobs: its disk is full" in pool.told


def test_a_redis_that_is_full_is_named(cluster, pool, make_problem):
    pool._redis.config_set("maxmemory", 1)
    future = pool.submit(job(make_problem()))
    wait_until(lambda: "maxmemory" in pool.waiting_for)
    pool._redis.config_set("maxmemory", 0)
    cluster.worker()
    assert future.result(90).verdict is Verdict.AC


def test_a_worker_that_cannot_write_fails_the_job(cluster, pool, write_problem):
    spec = "format: 1\ntitle: T\nkind: stdin\ngroups: [{name: big, files: '*.in'}]"
    folder = write_problem(spec, a_ans="1")
    (folder / "a.in").write_text("7 " * 3_000_000)
    worker = cluster.worker()
    (worker.home / "judge").mkdir(exist_ok=True)
    (worker.home / "judge/blobs").touch()
    judgement = pool.submit(job(load_problem(folder))).result(90)
    assert judgement.verdict is Verdict.JE
    assert judgement.message.startswith("on one, its worker failed")
    assert "cannot store a large case" in judgement.message
