"""Other machines give the marks that this one does, and exactly one each, whatever is lost."""

import os
import random
import shutil
import signal
import subprocess
import time

import pytest
from msgspec.structs import replace
from samples import CONSTRAINED, FIRST_SUM, RIGHT, first_sum, json_lines
from waiting import family_of, wait_until

from judge.engine.custom_run import CustomRun
from judge.engine.job import Job
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.search.explained import ShrunkJob

PATIENT = FIRST_SUM.replace("time: 1s", "time: 60s")
SLOW = first_sum("open('running', 'w').close()", "time.sleep(3)", "return 9")
LINGERS = SLOW.replace("sleep(3)", "sleep(50)")


def job(problem, text=RIGHT, kind=Job):
    return kind(problem, Source("a.py", text, "python"))


def running_on(worker):
    return {folder for folder, _, files in os.walk(worker.home) if "running" in files}


def core_of(worker):
    """Its one process that judges, which is the one with children."""
    return next(pid for pid in family_of(worker.pid) if family_of(pid))


def test_a_class_gets_the_same_marks_as_it_does_locally(cluster, cli, write_problem, tmp_path):
    folder = write_problem(CONSTRAINED, solution_py=RIGHT)
    (tmp_path / "class").mkdir()
    for name, text in (("ada", RIGHT), ("bob", first_sum("return sum(numbers)")), ("cy", "if")):
        (tmp_path / "class" / f"{name}.py").write_text(text)
    cluster.worker(cores=2)

    def graded(out, *options):
        lines = json_lines(cli("grade", folder, "class", "--out", out, "--json", *options))
        results = [line["results"][0] for line in lines]
        return [(r["verdict"], r["score"], r["counterexample"]) for r in results], {
            r["machine"] for r in results
        }

    remote, local = graded("remote", "--broker", cluster.url), graded("local")
    assert remote == (local[0], {"one"})
    assert [verdict for verdict, *_ in local[0]] == ["AC", "WA", "CE"]
    assert (tmp_path / "remote/grades.csv").read_bytes() == (
        tmp_path / "local/grades.csv"
    ).read_bytes()


def test_with_no_worker_it_says_so_and_waits(cluster, pool, make_problem):
    problem = make_problem(CONSTRAINED, solution_py=RIGHT)
    futures = [pool.submit(job(problem, first_sum("return 9"), ShrunkJob))]
    futures.append(pool.submit(CustomRun(problem, job(problem).source, b"[[1,2],2]")))
    wait_until(lambda: pool.told)
    assert pool.told[0].startswith("waiting for a worker with python")
    assert "secret" not in pool.told[0]
    cluster.worker()
    assert futures[0].result(90).counterexample.args == {"numbers": [0], "k": 1}
    assert futures[1].result(90).answer == "3"
    java = pool.submit(Job(problem, Source("A.java", "", "java")))
    wait_until(lambda: "a worker with java" in pool.waiting_for)
    assert not java.done()


def test_a_worker_killed_in_mid_job_costs_no_judgement(cluster, pool, make_problem):
    first = cluster.worker("first")
    futures = [pool.submit(job(make_problem(PATIENT), text)) for text in (SLOW, RIGHT, RIGHT)]
    wait_until(lambda: running_on(first))
    cluster.kill(first)
    cluster.worker("second")
    assert [(f.result(90).verdict, f.result().machine) for f in futures] == [
        (Verdict.AC, "second")
    ] * 3


def test_redis_restarted_empty_costs_no_judgement(cluster, pool, make_problem):
    worker = cluster.worker()
    problems = make_problem(PATIENT), make_problem(CONSTRAINED, "other", solution_py=RIGHT)
    futures = [
        pool.submit(job(problems[0], SLOW)),
        *(pool.submit(job(problems[1])) for _ in range(4)),
    ]
    wait_until(lambda: running_on(worker))
    cluster.stop_redis()
    wait_until(lambda: pool.waiting_for.startswith("Redis at"))
    cluster.start_redis()
    assert [future.result(90).verdict for future in futures] == [Verdict.AC] * 5


def test_redis_killed_at_twenty_random_moments_costs_no_judgement(cluster, pool, make_problem):
    chance, problem, worker = random.Random(10), make_problem(), cluster.worker(cores=2)
    answers = {Verdict.AC: "return 9", Verdict.WA: "return 0", Verdict.RTE: "return 1 // 0"}
    futures, wanted = [], []
    for _ in range(20):
        for verdict in chance.choices(list(answers), k=4):
            text = first_sum(f"time.sleep({chance.uniform(0, 0.1):.2f})", answers[verdict])
            wanted.append((name := f"s{len(wanted)}.py", verdict))
            futures.append(pool.submit(Job(problem, Source(name, text, "python"))))
        # So the worker has taken a job since the last restart, and has more in hand.
        wait_until(lambda: any(future.done() for future in futures[-4:]))
        if chance.random() < 0.3:
            # It will come back as it was now, in this round and in later ones.
            pool._redis.save()
        time.sleep(chance.uniform(0, 0.15))
        cluster.stop_redis()
        time.sleep(chance.choice([0, 0.1, 0.5]))
        cluster.start_redis()
    assert [(f.result(90).source, f.result().verdict) for f in futures] == wanted
    assert "Traceback" not in (worker.home / "log").read_text()


def test_a_frozen_worker_is_not_listed_and_loses_its_job(cluster, pool, make_problem):
    first = cluster.worker("first")
    future = pool.submit(job(make_problem(PATIENT), SLOW))
    wait_until(lambda: running_on(first) and pool.workers)
    first.send_signal(signal.SIGSTOP)
    cluster.worker("second")
    assert (future.result(90).verdict, future.result().machine) == (Verdict.AC, "second")
    wait_until(lambda: [worker.name for worker in pool.workers] == ["second"])


def test_a_job_whose_process_hangs_goes_to_an_idle_core(cluster, pool, make_problem, monkeypatch):
    first = cluster.worker("first")
    wait_until(lambda: pool.workers)
    os.kill(family_of(first.pid)[0], signal.SIGSTOP)
    future = pool.submit(job(make_problem()))
    monkeypatch.setattr("judge.cluster.presence.OVERDUE_SECONDS", 0.5)
    wait_until(lambda: any("first has been on one job" in news for news in pool.told))
    cluster.worker("second")
    assert (future.result(90).verdict, future.result().machine) == (Verdict.AC, "second")


def test_a_worker_that_cannot_judge_hands_jobs_back_until_it_can(cluster, pool, make_problem):
    worker = cluster.worker()
    wait_until(lambda: pool.workers)
    worker.scratch.rename(moved := worker.home / "moved")
    future = pool.submit(job(make_problem()))
    wait_until(lambda: any(news.startswith("one takes no jobs") for news in pool.told))
    wait_until(lambda: pool.waiting_for.startswith("a worker with python"))
    assert not future.done()
    moved.rename(worker.scratch)
    assert future.result(90).verdict is Verdict.AC


def test_a_worker_whose_log_cannot_be_written_works_on(cluster, pool, make_problem):
    worker, problem = cluster.worker(stderr=subprocess.PIPE), make_problem()
    worker.stderr.close()
    wait_until(lambda: pool.workers)
    worker.scratch.rename(moved := worker.home / "moved")
    future = pool.submit(job(problem))
    wait_until(lambda: any(news.startswith("one takes no jobs") for news in pool.told))
    moved.rename(worker.scratch)
    assert future.result(90).verdict is Verdict.AC


def test_a_frozen_redis_is_named_and_its_workers_are_then_given_time(
    cluster, pool, make_problem, monkeypatch
):
    # However slow this machine is, the worker is back within its time.
    monkeypatch.setattr("judge.cluster.presence.LOST_SECONDS", 60)
    worker = cluster.worker()
    wait_until(lambda: pool.workers)
    future = pool.submit(job(make_problem(PATIENT), SLOW))
    wait_until(lambda: running_on(worker))
    worker.send_signal(signal.SIGSTOP)
    cluster.server.send_signal(signal.SIGSTOP)
    wait_until(lambda: pool.waiting_for.endswith("which does not answer"))
    assert pool.workers == []
    time.sleep(2)
    cluster.server.send_signal(signal.SIGCONT)
    time.sleep(1)
    worker.send_signal(signal.SIGCONT)
    assert future.result(90).verdict is Verdict.AC
    assert not [news for news in pool.told if "start one" in news]


def test_a_job_delivered_twice_is_counted_once(cluster, pool, make_problem):
    from judge.cluster.broker import Broker, queue_for

    redis, queue, counted = Broker(cluster.url).redis, queue_for(["python"]), []
    pool.submit(job(make_problem(PATIENT), SLOW)).add_done_callback(counted.append)
    redis.lpush(queue, *[wait_until(lambda: redis.lindex(queue, 0))] * 2)
    cluster.worker(cores=2)
    assert pool.submit(job(make_problem())).result(90).verdict is Verdict.AC
    wait_until(lambda: counted and not redis.llen(queue))
    assert pool.submit(job(make_problem())).result(90).verdict is Verdict.AC
    assert [future.result().verdict for future in counted] == [Verdict.AC]


def test_a_job_that_kills_its_workers_is_je_after_three_tries(cluster, pool, make_problem):
    worker, seen = cluster.worker(), set()
    future = pool.submit(job(make_problem(PATIENT), LINGERS))
    for _ in range(3):
        seen |= wait_until(lambda: running_on(worker) - seen)  # noqa: B023
        assert not future.done()
        os.kill(core_of(worker), signal.SIGKILL)
    judgement = future.result(90)
    assert (judgement.verdict, judgement.score) == (Verdict.JE, None)
    assert pool.submit(job(make_problem())).result(90).verdict is Verdict.AC


def test_a_test_set_is_fetched_once_and_checked(cluster, pool, write_problem):
    from judge.cluster.broker import Broker

    spec = "format: 1\ntitle: T\nkind: stdin\ngroups: [{name: big, files: '*.in'}]"
    folder = write_problem(spec, a_ans="6000001")
    (folder / "a.in").write_text("7 " * 3_000_000 + "\n")
    counts = job(load_problem(folder), "print(len(sys.stdin.read()))")
    redis, future = Broker(cluster.url).redis, pool.submit(counts)
    wait_until(lambda: pool.told)
    (key,) = redis.keys("judge:blob:*:1")
    redis.set(key, redis.get(key[:-1] + b"0")[:1000])
    worker = cluster.worker()
    assert future.result(90).verdict is Verdict.AC
    assert len(list(worker.home.glob("judge/blobs/*[!k]"))) == 1
    redis.delete(*redis.keys("judge:blob:*"))
    assert pool.submit(counts).result(90).verdict is Verdict.AC
    assert redis.keys("judge:blob:*") == []
    (copy,) = worker.home.glob("judge/blobs/*[!k]")
    copy.write_text("7")
    assert pool.submit(counts).result(90).verdict is Verdict.AC


def test_a_submission_cannot_reach_the_broker_or_see_its_password(cluster, pool, make_problem):
    worker = cluster.worker()
    probes = (
        "import os; print(os.environ, sys.argv, sys.orig_argv); return 0",
        f"open('/proc/{worker.pid}/environ')",
        f"import socket; socket.socket().connect(('127.0.0.1', {cluster.port}))",
    )
    looked, *refused = pool.map(job(make_problem(), first_sum(probe)) for probe in probes)
    assert "LC_ALL" in looked.failure.printed
    assert "secret" not in looked.failure.printed + (worker.home / "log").read_text()
    assert [each.message.partition(":")[0] for each in refused] == ["PermissionError"] * 2


def test_another_version_gets_no_work_and_a_slow_worker_is_flagged(cluster, pool, make_problem):
    from judge.cluster import presence
    from judge.cluster.broker import Broker
    from judge.version import __version__

    redis, future = Broker(cluster.url).redis, pool.submit(job(make_problem()))
    old = presence.Worker("a", "old", "0.0.1", 8, ("python",), 10)
    others = [
        replace(old, id=n, name=n, version=__version__, languages=(), benchmark_ms=p)
        for n, p in (("b", 11), ("c", 30))
    ]

    def heard():
        for worker in (old, *others):
            presence.announce(redis, worker)
        return "old runs 0.0.1" in pool.waiting_for and any("times slower" in t for t in pool.told)

    wait_until(heard)
    assert [worker.name for worker in pool.workers if worker.is_slow] == ["c"]
    assert not future.done()


def test_a_worker_with_no_sandbox_refuses(cluster, monkeypatch):
    from judge.cluster.worker import prepare_worker
    from judge.sandbox import landlock

    monkeypatch.setattr(landlock, "abi", lambda: 0)
    with pytest.raises(JudgeError, match=r"cannot take work.*Landlock"):
        prepare_worker("one", 1, ())


def test_a_worker_finishes_its_job_on_a_signal_and_leaves(cluster, pool, make_problem):
    worker = cluster.worker()
    future = pool.submit(job(make_problem(PATIENT), SLOW))
    wait_until(lambda: running_on(worker))
    os.killpg(worker.pid, signal.SIGINT)
    assert (worker.wait(60), future.result(90).verdict) == (0, Verdict.AC)
    wait_until(lambda: not pool.workers)


def test_a_bad_broker_is_named_without_its_password(cluster, cli):
    for url, said in (
        (cluster.url.replace("secret", "wrong"), "refuses the password"),
        (cluster.url.replace("redis:", "amqp:"), "must be written redis://"),
    ):
        done = cli("worker", "--broker", url)
        assert (done.returncode, said in done.stderr, "made-up" in done.stderr) == (2, True, False)
    cluster.stop_redis()
    assert "cannot reach Redis" in cli("worker", "--broker", cluster.url).stderr


def test_tls_is_used_and_its_certificate_is_checked(bare_cluster, cli, make_problem, tmp_path):
    from judge.cluster.pool import RemotePool

    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    cluster, key, certificate = bare_cluster, tmp_path / "key.pem", tmp_path / "cert.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=judge -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    files = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    cluster.start_redis("--port", 0, "--tls-port", cluster.port, *files)
    url = cluster.url.replace("redis:", "rediss:")
    assert "certificate verify failed" in cli("worker", "--broker", url).stderr
    cluster.worker(url=(url := f"{url}?ssl_ca_certs={certificate}"))
    with RemotePool(url, print) as pool:
        assert pool.submit(job(make_problem())).result(90).verdict is Verdict.AC
